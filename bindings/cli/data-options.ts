import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import { type Command, Option } from "commander";
import {
  type ColumnType,
  catalogues,
  checkFileSize,
  delimiters,
  type Language,
  Refusal,
  readSheet,
  type Sheet,
  type SheetOptions,
  type SpellingOptions,
  type TableOptions,
  type Task,
} from "../api/index.ts";

/** What commander makes of the data options. */
export interface DataOptions extends SheetOptions, SpellingOptions {
  target?: string[];
  task?: Task;
  ignore?: string[];
  input?: string[];
  type?: string[];
}

const collect = (value: string, earlier: string[] = []) => [...earlier, value];

/** The options that say how a file is written. They are all that a file for a trained model needs. */
export function addFileOptions(command: Command, language: Language = "en"): Command {
  const help = catalogues[language].inspect.options;
  return command
    .option("--header-row <number>", help.headerRow, (value) => (/^\d+$/.test(value) ? Number(value) : value))
    .option("--sheet <name>", help.sheet)
    .option("--encoding <name>", help.encoding)
    .addOption(new Option("--delimiter <name>", help.delimiter).choices(delimiters))
    .addOption(new Option("--decimal <mark>", help.decimal).choices(["point", "comma"]))
    .addOption(new Option("--date-order <order>", help.dateOrder).choices(["day-first", "month-first"]));
}

export function addDataOptions(command: Command, language: Language = "en"): Command {
  const help = catalogues[language].inspect.options;
  command
    .option("--target <column>", help.target, collect)
    .addOption(new Option("--task <task>", help.task).choices(["regression", "classification"]))
    .option("--ignore <column>", help.ignore, collect)
    .option("--input <column>", help.input, collect)
    .option("--type <column=type>", help.type, collect);
  return addFileOptions(command, language);
}

export function spellingOptions({ headerRow, decimal, dateOrder }: DataOptions): SpellingOptions {
  return { headerRow, decimal, dateOrder };
}

export function tableOptions(options: DataOptions): TableOptions {
  const columns = new Map<string, NonNullable<TableOptions["columns"]>[string]>();
  for (const name of options.input ?? []) columns.set(name, { role: "input" });
  for (const pair of options.type ?? []) {
    const [, name, type] = /^(.*)=([^=]*)$/s.exec(pair) ?? [];
    if (!name) throw new Refusal({ code: "bad-table-option", details: { option: "type", value: pair } });
    columns.set(name, { ...columns.get(name), type: type as ColumnType });
  }
  const { target, task, ignore } = options;
  return { ...spellingOptions(options), target, task, ignore, columns: Object.fromEntries(columns) };
}

/** Runs `read`, and puts the file's name on a refusal. */
export async function namingFile<Result>(path: string, read: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof Refusal) || error.note.details.file) throw error;
    throw new Refusal({ code: error.note.code, details: { ...error.note.details, file: path } });
  }
}

async function bytesOf(path: string): Promise<Uint8Array> {
  try {
    checkFileSize((await stat(path)).size);
    return await readFile(path);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal({ code: "table-file-unreadable", details: { cause: (error as NodeJS.ErrnoException).code } });
  }
}

export function openSheet(path: string, { encoding, delimiter, sheet }: DataOptions = {}): Promise<Sheet> {
  return namingFile(path, async () =>
    readSheet({ name: basename(path), bytes: await bytesOf(path) }, { encoding, delimiter, sheet }),
  );
}
