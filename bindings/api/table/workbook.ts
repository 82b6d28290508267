import { unzipSync } from "fflate";
import readWorkbook, { type Sheet } from "read-excel-file/universal";
import { Refusal } from "../refusal.ts";
import { withoutSeparators } from "./chunks.ts";
import { spellPercentCells } from "./percent-cells.ts";
import { fileLimitBytes, type Source } from "./source.ts";

type Worksheet = Sheet<number | string>;

const batchRows = 2000;

/** From the zip's directory, without unpacking anything. */
function unzippedSize(bytes: Uint8Array): number {
  let size = 0;
  const count = ({ originalSize }: { originalSize: number }) => {
    size += originalSize;
    return false;
  };
  unzipSync(bytes, { filter: count });
  return size;
}

async function worksheetsOf(bytes: Uint8Array): Promise<Worksheet[]> {
  try {
    const size = unzippedSize(bytes);
    if (size > fileLimitBytes) {
      throw new Refusal({ code: "workbook-too-large", details: { bytes: size, limit: fileLimitBytes } });
    }
    const parseNumber = (value: string) => (value.endsWith("%") ? value : Number(value));
    return await readWorkbook(new Uint8Array(spellPercentCells(bytes)).buffer, { trim: false, parseNumber });
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal({ code: "not-a-workbook", details: {} });
  }
}

function asText(cell: unknown): string {
  if (!(cell instanceof Date)) return withoutSeparators(String(cell ?? ""));
  // A workbook keeps time as a fraction of a day, which falls a little short of the second.
  const rounded = new Date(Math.round(cell.getTime() / 1000) * 1000);
  // A time without a date falls on the workbook's day zero.
  if (rounded.toJSON()?.startsWith("1899-12-30")) return rounded.toJSON().slice(11, 19);
  return rounded.toJSON()?.replace(/(T00:00:00)?\.000Z$/, "") ?? "";
}

function* batchesOf({ data }: Worksheet): Source["batches"] {
  for (let first = 0; first < data.length; first += batchRows) {
    const rows = data.slice(first, first + batchRows).map((row) => row.map(asText));
    yield { rows, share: (first + rows.length) / data.length };
  }
}

/** One sheet of an .xlsx workbook: the `wanted` one, else the first that is not just a cover or a few remarks. */
export async function openWorkbook(bytes: Uint8Array, wanted?: string): Promise<Source> {
  const worksheets = await worksheetsOf(bytes);
  const sheets = worksheets.map(({ sheet }) => sheet);
  const size = ({ data }: Worksheet) => data.length * (data[0]?.length ?? 0);
  const largest = Math.max(...worksheets.map(size));
  const chosen =
    wanted === undefined
      ? worksheets.find((worksheet) => size(worksheet) * 4 >= largest)
      : (worksheets.find(({ sheet }) => sheet.toLowerCase() === wanted.toLowerCase()) ??
        worksheets[Number(wanted) - 1]);
  if (!chosen) throw new Refusal({ code: "no-such-sheet", details: { sheet: wanted ?? "1", sheets } });

  const others = worksheets.filter((other) => other !== chosen && size(other) > 0).map(({ sheet }) => sheet);
  const guessed = wanted === undefined && others.length > 0;
  return {
    origin: "workbook",
    format: { sheet: chosen.sheet, sheets },
    notes: guessed ? [{ code: "sheet-chosen", details: { sheet: chosen.sheet, others } }] : [],
    batches: batchesOf(chosen),
  };
}
