// How numbers and values are quoted inside a message, in any language.

export const count = (whole: number) => whole.toLocaleString("en");

export const shown = (value: unknown) => JSON.stringify(value);

/** A cell's value. The engine keeps a date as days since 1970. */
export const cell = (value: number, type: string) =>
  type === "date" ? new Date(value * 86_400_000).toISOString().slice(0, 10) : String(Number(value.toPrecision(6)));

/** A measurement, to the few digits that a sentence needs. */
export function rough(value: number): string {
  if (!Number.isFinite(value)) return "∞";
  const size = Math.abs(value);
  if (size >= 1e9 || (size > 0 && size < 1e-4)) return Number(value.toPrecision(2)).toExponential().replace("+", "");
  return value.toLocaleString("en", { maximumSignificantDigits: 3 });
}

export const percent = (share: number) => share.toLocaleString("en", { style: "percent", maximumSignificantDigits: 2 });

/** RMSE, or the share of rows that a classifier gets wrong. */
export const errorFigure = (error: number, classes: boolean) => (classes ? percent(error) : rough(error));
