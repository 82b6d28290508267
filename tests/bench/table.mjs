export const rounded = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

export const times = (ratio) => `${ratio.toFixed(ratio < 100 ? 1 : 0)}×`;

/** A list of records as a table that reads well in a terminal, and can be pasted into the docs. */
export function markdown(records) {
  const titles = [...new Set(records.flatMap(Object.keys))];
  const rows = [titles, ...records.map((record) => titles.map((title) => record[title] ?? ""))];
  const widths = titles.map((_, c) => Math.max(...rows.map((row) => row[c].length)));
  const line = (row) =>
    `| ${row.map((cell, c) => (c ? cell.padStart(widths[c]) : cell.padEnd(widths[c]))).join(" | ")} |`;
  const rule = widths.map((width, c) => (c ? ":" : "").padStart(width, "-"));
  return [titles, rule, ...rows.slice(1)].map(line).join("\n");
}
