// The same runs through the API in Node, where the same seed gives the same bits as in the page.
import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import * as api from "../../dist/node/api.js";

await api.loadEngine();

export { api };

/** The Boston table as a file of a user's own, without the column that the sample switches off. */
export const housing = (() => {
  const rows = readFileSync("data/boston.csv", "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  return rows.map((row) => row.toSpliced(rows[0].indexOf("B"), 1).join(",")).join("\n");
})();

export async function startRun(csv, patch = {}, options = {}) {
  const sheet = await api.readSheet({ name: "table.csv", bytes: Buffer.from(csv) });
  const table = sheet.read(options);
  return api.Run.start(table, api.configure(api.preset("default", table), patch));
}

/** The weights and biases in a model file, as bytes. */
export function weightsIn(bytes) {
  const entries = Object.entries(unzipSync(bytes)).filter(([name]) => /^layer_\d+_[Wb]\.npy$/.test(name));
  if (entries.length === 0) throw new Error("The model file has no weights.");
  return Object.fromEntries(entries.map(([name, array]) => [name, Buffer.from(array).toString("base64")]));
}

export const weightsOf = (run) => weightsIn(run.model().save());
