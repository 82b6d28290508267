import type { Table as NativeTable } from "#engine/engine.js";
import { native } from "../engine.ts";

export type ColumnType = "number" | "category" | "date" | "text";
export type Role = "input" | "target" | "ignored";
export type Task = "regression" | "classification";

/** What a model remembers of a column, to find it in another file. */
export interface ColumnSpec {
  name: string;
  type: ColumnType;
  unit: string;
}

export interface Schema {
  inputs: ColumnSpec[];
  targets: ColumnSpec[];
}

/** Typed columns, held in the engine's memory until `dispose`. */
export class Table {
  readonly handle: NativeTable;

  constructor(handle: NativeTable) {
    this.handle = handle;
  }

  /** A table of numbers from two row-major arrays. For classification, `y` holds one class index a row. */
  static fromArrays(x: Float32Array, y: Float32Array, rows: number, task: Task = "regression"): Table {
    return new Table(native((engine) => engine.tableFromArrays(x, y, rows, task === "classification")));
  }

  /** A run that uses the table keeps it alive. */
  dispose(): void {
    this.handle.delete();
  }
}
