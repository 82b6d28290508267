import Papa from "papaparse";
import type { Cells } from "#engine/engine.js";
import { native } from "../engine.ts";
import type { Note } from "../refusal.ts";
import { joinRows, splitRows, withoutSeparators } from "./chunks.ts";
import { type Schema, type SpellingOptions, Table, type TableOptions } from "./table.ts";

export type Delimiter = "comma" | "semicolon" | "tab" | "pipe" | "gaps" | "spaces";

/** How bytes became cells. A text file has an encoding and a delimiter; a workbook has sheets. */
export interface SheetFormat {
  encoding?: string;
  delimiter?: Delimiter;
  sheet?: string;
  sheets?: string[];
}

export interface AddedColumn {
  name: string;
  cells: ArrayLike<string | number>;
}

/** What a spreadsheet would run: a cell that starts like a formula, unless it is a signed number or a lone dash. */
const formula = /^(?!-+$|[-+][$€£¥]?[\d.,][\d.,' ]*(?:[eE][-+]?\d+)?[\p{L}%°²€ ]*$)(?:[\t\r]|\s*[=+\-@])/u;

/** The cells of one file or one sheet of a workbook, held in the engine's memory until `dispose`. */
export class Sheet {
  readonly format: SheetFormat;
  readonly #notes: Note[];
  readonly #cells: Cells;

  constructor(cells: Cells, format: SheetFormat = {}, notes: Note[] = []) {
    this.#cells = cells;
    this.format = format;
    this.#notes = notes;
  }

  /** Decides what the cells mean, for training. */
  read(options: TableOptions = {}): Table {
    return new Table(
      native(() => this.#cells.read(options)),
      this.#notes,
    );
  }

  /** Reads a model's columns as they were read in training: inputs, then the targets that the file has. */
  readFor(schema: Schema, { targets, ...spelling }: { targets: "required" | "optional" } & SpellingOptions): Table {
    return new Table(
      native(() => this.#cells.readFor(schema, targets === "required", spelling)),
      this.#notes,
    );
  }

  /** The file's own cells for some rows of a table that was read from it. */
  rows(table: Table, first: number, count: number): string[][] {
    return splitRows(native(() => this.#cells.cellsOfRows(table.handle, first, count)));
  }

  /** The file's own rows as CSV, with columns added, a few thousand rows at a time. */
  *csvChunks(table: Table, added: AddedColumn[]): Generator<string> {
    const write = (rows: string[][]) => `${Papa.unparse(rows, { newline: "\n", escapeFormulae: formula })}\n`;
    const names = table.fileColumns();
    for (const { name } of added) {
      let free = name;
      for (let copy = 2; names.includes(free); copy++) free = `${name}_${copy}`;
      names.push(free);
    }
    yield write([names]);

    const step = Math.ceil(50_000 / names.length);
    for (let first = 0; ; first += step) {
      const rows = this.rows(table, first, step);
      if (rows.length === 0) return;
      for (const [i, row] of rows.entries()) {
        for (const { cells } of added) row.push(Number.isNaN(cells[first + i]) ? "" : String(cells[first + i] ?? ""));
      }
      yield write(rows);
    }
  }

  toCsv(table: Table, added: AddedColumn[]): string {
    return [...this.csvChunks(table, added)].join("");
  }

  /** Tables that were read from it live on. */
  dispose(): void {
    this.#cells.delete();
  }
}

/** A sheet from a form: the first row has the names, and every other row is data, even a blank one. */
export function sheetFromCells(rows: string[][]): Sheet {
  const cells = native((engine) => new engine.Cells("form"));
  try {
    native(() => cells.append(joinRows(rows.map((row) => row.map(withoutSeparators)))));
  } catch (error) {
    cells.delete();
    throw error;
  }
  return new Sheet(cells);
}
