import type { Note } from "../refusal.ts";
import type { SheetFormat } from "./sheet.ts";

/** The largest file that is read, also once it is unzipped. */
export const fileLimitBytes = 250_000_000;

/** A file on its way to becoming cells. */
export interface Source {
  /** As the engine names it. */
  origin: "commas" | "semicolons" | "text" | "workbook";
  format: SheetFormat;
  /** Complete once `batches` has run out. */
  notes: Note[];
  /** Some rows at a time, with the share of the file that has been read. */
  batches: Iterable<{ rows: string[][]; share: number }>;
}
