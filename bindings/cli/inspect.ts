import { Command } from "commander";
import {
  catalogues,
  describe,
  describeValues,
  type Language,
  type SheetFormat,
  type TableSummary,
} from "../api/index.ts";
import { addDataOptions, type DataOptions, namingFile, openSheet, tableOptions } from "./data-options.ts";

/** A file's text must not steer the terminal. */
const printable = (text: string) => text.replace(/\p{Cc}/gu, " ");

/** Chinese characters take two places in a terminal. */
const widthOf = (text: string) => text.length + (text.match(/[\u2e80-\ud7af\uff01-\uff60]/g)?.length ?? 0);

function aligned(rows: string[][]): string[] {
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => widthOf(row[column] ?? "")))) ?? [];
  const pad = (cell: string, column: number) => cell + " ".repeat((widths[column] ?? 0) - widthOf(cell));
  return rows.map((row) => row.map(pad).join("  ").trimEnd());
}

function asText(summary: TableSummary, format: SheetFormat, language: Language): string {
  const words = catalogues[language].inspect;
  const facts = [
    words.size(summary.rows, summary.columns.length),
    format.sheet ?? format.encoding,
    format.delimiter && words.delimiters[format.delimiter],
    summary.target && `${words.tasks[summary.task]} → ${summary.target}`,
  ];
  const columns = summary.columns.map((column) => [
    column.name,
    words.types[column.type],
    words.roles[column.role],
    column.unit,
    String(column.missing || ""),
    describeValues(column, language),
  ]);
  const notes = summary.notes.map((note) => describe(note, language));
  const table = aligned([Object.values(words.headings), ...columns]);
  return [facts.filter(Boolean).join(" · "), "", ...table, "", ...notes].map(printable).join("\n").trimEnd();
}

export function inspectCommand(language: Language = "en"): Command {
  const words = catalogues[language].inspect;
  const command = new Command("inspect").description(words.description).argument("<file>", words.file);
  return addDataOptions(command, language)
    .option("--json", words.json)
    .action(async (path: string, options: DataOptions & { json?: boolean }) => {
      const sheet = await openSheet(path, options);
      const summary = await namingFile(path, () => sheet.read(tableOptions(options)).summary());
      const notes = summary.notes.map((note) => ({ ...note, message: describe(note, language) }));
      const { format } = sheet;
      console.log(options.json ? JSON.stringify({ ...summary, format, notes }) : asText(summary, format, language));
    });
}
