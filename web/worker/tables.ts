// The open file, the table that was read from it, and the test file.

import * as Api from "../../bindings/api/index.ts";
import { type Sample, sampleFormat, samples } from "../../data/samples.ts";
import { held } from "./held.ts";
import { type PixelGrid, pixelGrid } from "./pixel-grid.ts";
import { cancelReading, withSheet } from "./read-file.ts";
import { active, installFirst, install as installNext } from "./session.ts";
import { waiting } from "./waiting-model.ts";

export interface TableInfo {
  name: string;
  /** The sample's id, if it is one. */
  sample: string | null;
  generated: Api.GeneratedSet | null;
  format: Api.SheetFormat;
  options: Api.TableOptions;
  summary: Api.TableSummary;
  fileColumns: string[];
  image: PixelGrid | null;
  test: { name: string; rows: number; notes: Api.Note[] } | null;
}

export interface PreviewRow {
  /** In the file, from 1. */
  number: number;
  cells: string[];
}

interface Source {
  name: string;
  sheet: Api.Sheet;
  options: Api.TableOptions;
  sample?: Sample;
  generated?: Api.GeneratedSet;
  test?: { name: string; sheet: Api.Sheet };
}

interface Started {
  table: Api.Table;
  run: Api.Run;
  test?: Api.Table;
}

/** Enough units for the spiral, and few enough for each to show its own map. */
const roomForMaps: Api.ConfigPatch = { hidden: [{ units: 12 }, { units: 12 }] };

let open: { source: Source; table: Api.Table } | undefined;

function current(): NonNullable<typeof open> {
  if (!open) throw new Error("No table is open.");
  return open;
}

function schemaOf(table: Api.Table): Api.Schema {
  const specs = table.summary().columns.map(({ levels, counts, ...spec }) => spec);
  return {
    inputs: specs.filter(({ role }) => role === "input"),
    targets: specs.filter(({ role }) => role === "target"),
  };
}

/** Starts a run on a table and the source's test file, or frees both tables if it is refused. */
function started(source: Source, table: Api.Table, start: (options: Api.RunOptions) => Api.Run): Started {
  let test: Api.Table | undefined;
  try {
    const { decimal, dateOrder } = source.options;
    test = source.test?.sheet.readFor(schemaOf(table), { targets: "required", decimal, dateOrder });
    return { table, test, run: start({ test }) };
  } catch (error) {
    test?.dispose();
    table.dispose();
    throw error;
  }
}

function resumed(source: Source, model: Api.Model): Started {
  const { headerRow, decimal, dateOrder } = source.options;
  const table = source.sheet.readFor(model.summary().schema, { targets: "required", headerRow, decimal, dateOrder });
  return started(source, table, (options) => Api.Run.resume(model, table, options));
}

/** Goes on with the waiting model if the sheet fits it, and otherwise starts afresh. */
function firstRun(source: Source): Started {
  if (waiting.model) {
    try {
      const going = resumed(source, waiting.model);
      waiting.forget();
      return going;
    } catch (error) {
      if (!(error instanceof Api.Refusal)) throw error;
    }
  }
  const table = source.sheet.read(source.options);
  // The user's settings outlive a change of columns or of noise, as long as the task is the same.
  const isAlike = source.generated ? open?.source.generated : open?.source.sheet === source.sheet;
  const keepsSettings = isAlike && open?.table.summary().task === table.summary().task;
  const config = () =>
    keepsSettings
      ? active().run.config()
      : Api.configure(Api.preset("default", table), source.generated ? roomForMaps : {});
  return started(source, table, (options) => Api.Run.start(table, config(), options));
}

/** Frees what is open, but for the sheets that `source` goes on using. */
function replaceOpen(source: Source, { table, test }: Started): void {
  open?.table.dispose();
  held.test?.dispose();
  if (open?.source.sheet !== source.sheet) open?.source.sheet.dispose();
  if (open?.source.test !== source.test) open?.source.test?.sheet.dispose();
  open = { source, table };
  held.test = test;
}

/** The open table and its run are replaced only once the new ones stand. */
function adopt(source: Source, put = installFirst): { info: TableInfo; modelWaits: boolean } {
  const next = firstRun(source);
  put(next.run, next.table);
  replaceOpen(source, next);
  const summary = next.table.summary();
  const tested = next.test?.summary();
  const info: TableInfo = {
    name: source.name,
    sample: source.sample?.id ?? null,
    generated: source.generated ?? null,
    format: source.sheet.format,
    options: source.options,
    summary,
    fileColumns: next.table.fileColumns(),
    image: pixelGrid(summary, source.sample?.image),
    test: source.test && tested ? { name: source.test.name, rows: tested.rows, notes: tested.notes } : null,
  };
  return { info, modelWaits: waiting.model !== undefined };
}

/** Reads the open file by a model's own columns, and hands the resumed run to `install`. */
export function resumeOnOpenFile(model: Api.Model, install: (run: Api.Run, table: Api.Table) => void): void {
  const { source } = current();
  const next = resumed(source, model);
  install(next.run, next.table);
  replaceOpen(source, next);
}

export const tables = {
  openFile(file: File, format: Api.SheetOptions, options: Api.TableOptions, onProgress: (share: number) => void) {
    return withSheet(file, format, onProgress, (sheet) => adopt({ name: file.name, sheet, options }));
  },

  async openSample(id: string) {
    const sample = samples.find((other) => other.id === id) ?? samples[0];
    const response = await fetch(sample.url);
    if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
    const file = new File([await response.arrayBuffer()], sample.file);
    return withSheet(
      file,
      sampleFormat,
      () => {},
      (sheet) => adopt({ name: file.name, sheet, options: sample.options, sample }),
    );
  },

  openGenerated(generated: Api.GeneratedSet) {
    const { sheet, options } = Api.generateSheet(generated);
    try {
      return adopt({ name: generated.pattern, sheet, options, generated });
    } catch (error) {
      sheet.dispose();
      throw error;
    }
  },

  reread: (options: Api.TableOptions, keepRuns: boolean) =>
    adopt({ ...current().source, options }, keepRuns ? installNext : installFirst),

  openTestFile(file: File, onProgress: (share: number) => void) {
    return withSheet(file, {}, onProgress, (sheet) => adopt({ ...current().source, test: { name: file.name, sheet } }));
  },

  closeTestFile: () => adopt({ ...current().source, test: undefined }),

  cancelReading,

  previewRows(first: number, count: number, fromColumn: number, toColumn: number): PreviewRow[] {
    const { source, table } = current();
    return source.sheet.rows(table, first, count).map((cells, i) => ({
      number: table.fileRow(first + i),
      cells: cells.slice(fromColumn, toColumn).map((cell) => cell.slice(0, 200)),
    }));
  },
};
