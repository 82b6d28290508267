// The open file, and the table that was read from it.

import * as Api from "../../bindings/api/index.ts";
import { type Sample, sampleFormat, samples } from "../../data/samples.ts";
import { type PixelGrid, pixelGrid } from "./pixel-grid.ts";
import { installFirst } from "./session.ts";
import { waiting } from "./waiting-model.ts";

export interface TableInfo {
  name: string;
  /** The sample's id, if it is one. */
  sample: string | null;
  summary: Api.TableSummary;
  image: PixelGrid | null;
}

let open: { sheet: Api.Sheet; table: Api.Table; info: TableInfo } | undefined;

/** Gives a table and a run on it, or frees the table if the run is refused. */
function withRun(table: Api.Table, start: (table: Api.Table) => Api.Run): [Api.Table, Api.Run] {
  try {
    return [table, start(table)];
  } catch (error) {
    table.dispose();
    throw error;
  }
}

function resumed(sheet: Api.Sheet, model: Api.Model): [Api.Table, Api.Run] {
  const table = sheet.readFor(model.summary().schema, { targets: "required" });
  return withRun(table, () => Api.Run.resume(model, table));
}

/** Goes on with the waiting model if the sheet fits it, and otherwise starts afresh. */
function firstRun(sheet: Api.Sheet, options?: Api.TableOptions): [Api.Table, Api.Run] {
  if (waiting.model) {
    try {
      const pair = resumed(sheet, waiting.model);
      waiting.forget();
      return pair;
    } catch (error) {
      if (!(error instanceof Api.Refusal)) throw error;
    }
  }
  return withRun(sheet.read(options), (table) => Api.Run.start(table, Api.preset("default", table)));
}

/** The open table and its run are replaced only once the new ones stand. */
function adopt(sheet: Api.Sheet, name: string, sample?: Sample): { info: TableInfo; modelWaits: boolean } {
  let table: Api.Table;
  let run: Api.Run;
  try {
    [table, run] = firstRun(sheet, sample?.options);
  } catch (error) {
    sheet.dispose();
    throw error;
  }
  installFirst(run, table);
  open?.table.dispose();
  open?.sheet.dispose();
  const summary = table.summary();
  open = {
    sheet,
    table,
    info: { name, sample: sample?.id ?? null, summary, image: pixelGrid(summary, sample?.image) },
  };
  return { info: open.info, modelWaits: waiting.model !== undefined };
}

/** Reads the open file by a model's own columns, and hands the resumed run to `install`. */
export function resumeOnOpenFile(model: Api.Model, install: (run: Api.Run, table: Api.Table) => void): void {
  if (!open) throw new Error("No table is open.");
  const [table, run] = resumed(open.sheet, model);
  install(run, table);
  open.table.dispose();
  open.table = table;
}

export const tables = {
  async openFile(file: File, onProgress: (share: number) => void) {
    Api.checkFileSize(file.size);
    const bytes = new Uint8Array(await file.arrayBuffer());
    let reported = 0;
    const report = (share: number) => {
      if (share - reported < 0.02) return;
      reported = share;
      onProgress(share);
    };
    return adopt(await Api.readSheet({ name: file.name, bytes }, {}, { onProgress: report }), file.name);
  },

  async openSample(id: string) {
    const sample = samples.find((other) => other.id === id) ?? samples[0];
    const response = await fetch(sample.url);
    if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
    const bytes = new Uint8Array(await response.arrayBuffer());
    return adopt(await Api.readSheet({ name: sample.file, bytes }, sampleFormat), sample.file, sample);
  },
};
