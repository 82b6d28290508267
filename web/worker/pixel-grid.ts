import type { TableSummary } from "../../bindings/api/index.ts";

/** Input columns that are the pixels of a picture, row by row. */
export interface PixelGrid {
  width: number;
  height: number;
  columns: string[];
}

const leastSide = 8;

/** For drawing only. Without a given size, a square number of columns that mostly span one range are taken as pixels. */
export function pixelGrid({ columns }: TableSummary, size?: { width: number; height: number }): PixelGrid | null {
  const pixels = columns.filter(({ role, reason }) => role === "input" || reason === "constant");
  const names = pixels.map(({ name }) => name);
  if (size) return size.width * size.height === names.length ? { ...size, columns: names } : null;

  const side = Math.sqrt(names.length);
  if (!Number.isInteger(side) || side < leastSide || pixels.some(({ type }) => type !== "number")) return null;
  const darkest = Math.min(...pixels.map(({ min = 0 }) => min));
  const brightest = Math.max(...pixels.map(({ max = 0 }) => max));
  const spanning = pixels.filter(({ min, max = 0 }) => min === darkest && max - darkest >= 0.8 * (brightest - darkest));
  return 2 * spanning.length >= pixels.length ? { width: side, height: side, columns: names } : null;
}
