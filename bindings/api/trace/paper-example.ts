// A 2-2-1 network with one row to learn from: small enough to follow on paper.
import { Run } from "../run.ts";
import { sheetFromCells } from "../table/sheet.ts";

export interface PaperExample {
  x: number[];
  y: number;
  /** Under their names in a model file, row-major. */
  weights: Record<string, number[]>;
  activation: string;
  learningRate: number;
}

/** A run whose first update is the example's. */
export function startPaperExample({ x, y, weights, activation, learningRate }: PaperExample): Run {
  // A table's columns must vary, so more rows follow. The first batch does not reach them.
  const rows = [0, 1, 2].map((shift) => [...x, y].map((value, i) => value + shift ** (i + 1) * (1 + Math.abs(value))));
  const sheet = sheetFromCells([["x₁", "x₂", "y"], ...rows.map((row) => row.map(String))]);
  const input = { type: "number", role: "input" } as const;
  try {
    const table = sheet.read({
      headerRow: 1,
      decimal: "point",
      target: "y",
      task: "regression",
      columns: { "x₁": input, "x₂": input },
    });
    try {
      const config = {
        hidden: [{ units: 2, activation }],
        optimizer: "sgd",
        learningRate,
        batchSize: 1,
        shuffle: false,
        scaleInputs: "none",
        scaleTarget: "none",
        validationFraction: 0,
        testFraction: 0,
      };
      const typed = Object.entries(weights).map(([name, values]) => [name, Float32Array.from(values)]);
      return Run.start(table, config, { weights: Object.fromEntries(typed) });
    } finally {
      table.dispose();
    }
  } finally {
    sheet.dispose();
  }
}
