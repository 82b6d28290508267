import { Command } from "commander";
import {
  catalogues,
  describe,
  describeValues,
  type Language,
  type SheetFormat,
  type TableSummary,
} from "../api/index.ts";
import { addDataOptions, type DataOptions, openSheet, tableOptions } from "./data-options.ts";
import { namingFile } from "./files.ts";
import { aligned, printJson, printLines, worded } from "./output.ts";

function asText(summary: TableSummary, format: SheetFormat, language: Language): string[] {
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
  return [facts.filter(Boolean).join(" · "), "", ...table, "", ...notes];
}

export function inspectCommand(language: Language = "en"): Command {
  const words = catalogues[language].inspect;
  const command = new Command("inspect").description(words.description).argument("<file>", words.file);
  return addDataOptions(command)
    .option("--json", words.json)
    .action(async (path: string, options: DataOptions & { json?: boolean }) => {
      const sheet = await openSheet(path, options);
      const summary = await namingFile(path, () => sheet.read(tableOptions(options)).summary());
      const { format } = sheet;
      if (options.json) printJson({ ...summary, format, notes: worded(summary.notes) });
      else printLines(asText(summary, format, language));
    });
}
