/** A shape as NumPy prints it. In an expected shape, 0 is a size that the file does not tell. */
export const tuple = (shape: number[], zero = "?"): string =>
  `(${shape.map((size) => size || zero).join(", ")}${shape.length === 1 ? "," : ""})`;
