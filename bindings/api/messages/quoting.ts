// How numbers and values are quoted inside a message, in any language.

export const count = (whole: number) => whole.toLocaleString("en");

export const shown = (value: unknown) => JSON.stringify(value);

/** A cell's value. The engine keeps a date as days since 1970. */
export const cell = (value: number, type: string) =>
  type === "date" ? new Date(value * 86_400_000).toISOString().slice(0, 10) : String(Number(value.toPrecision(6)));
