import type { History } from "./readings.ts";

/** One row for each recorded epoch. Layers count from 0, as in a model file. A curve without any value is left out. */
export function historyCsv(history: History): string {
  const curves: [string, Float32Array][] = [
    ["epoch", history.epoch],
    ["training_loss", history.trainingLoss],
    ["held_out_loss", history.heldOutLoss],
    ["training_accuracy", history.trainingAccuracy],
    ["held_out_accuracy", history.heldOutAccuracy],
    ["learning_rate", history.learningRate],
  ];
  for (const [l, layer] of history.layers.entries()) {
    curves.push([`layer_${l}_weight_norm`, layer.weightNorm]);
    curves.push([`layer_${l}_gradient_norm`, layer.gradientNorm]);
    curves.push([`layer_${l}_update_ratio`, layer.updateRatio]);
  }
  const kept = curves.filter(([, values]) => values.some(Number.isFinite));
  const cell = (value = Number.NaN) => (Number.isFinite(value) ? Number(value.toPrecision(8)) : "");
  const rows = Array.from(history.epoch, (_, i) => kept.map(([, values]) => cell(values[i])));
  return [kept.map(([name]) => name), ...rows].map((row) => `${row.join(",")}\n`).join("");
}
