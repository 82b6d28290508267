// What a user waits for besides training, on the housing table and on many times its rows, in Node.
import { readFileSync } from "node:fs";
import { loadEngine, Model, preset, Run, readSheet } from "../../dist/node/api.js";
import { rounded } from "./table.mjs";

/** Each copy's first column differs a little, because a split keeps identical rows together. */
function housing(copies) {
  const [header, ...lines] = readFileSync(new URL("../../data/boston.csv", import.meta.url), "utf8")
    .trim()
    .split("\n");
  const copy = (_, c) => lines.map((line) => line.replace(/^[^,]+/, (cell) => (+cell + c / 1e5).toFixed(5))).join("\n");
  return Buffer.from(`${header}\n${Array.from({ length: copies }, copy).join("\n")}\n`);
}

async function measure(bytes, note) {
  async function time(name, action) {
    const began = performance.now();
    const result = await action();
    note(name, performance.now() - began);
    return result;
  }
  const sheet = await time("Split the file into cells", () => readSheet({ name: "housing.csv", bytes }));
  const table = await time("Read the columns", () => sheet.read());
  await time("Summarise them", () => table.summary());
  const run = await time("Start a run", () => Run.start(table, preset("default", table)));
  await time("Three epochs, with validation", () => run.advance({ untilEpoch: 3 }));
  await time("Snapshot", () => run.snapshot());
  await time("Statistics", () => run.statistics());
  await time("Score the test rows", () => run.evaluate("test"));
  await time("Baselines", () => run.baselines("test"));
  await time("Importance", () => run.importance());
  await time("Check gradients", () => run.checkGradients());
  await time("Rewind", () => run.rewind(2));
  const kept = run.model();
  const file = await time("Save the model", () => kept.save());
  const model = await time("Open it", () => Model.open(file));
  await time("Predict every row", () => model.predict(table));
  for (const held of [model, kept, run, table, sheet]) held.dispose();
}

/** The best of three tries, in milliseconds. */
export async function waits() {
  await loadEngine();
  const best = {};
  for (const copies of [1, 100, 1000]) {
    const bytes = housing(copies);
    for (let attempt = 0; attempt < 3; attempt++) {
      await measure(bytes, (wait, milliseconds) => {
        best[wait] ??= {};
        best[wait][copies] = Math.min(best[wait][copies] ?? Infinity, milliseconds);
      });
    }
  }
  const columns = (times) => Object.entries(times).map(([copies, time]) => [`${copies}× the rows`, rounded(time)]);
  return {
    title: `Milliseconds. Node ${process.versions.node}`,
    results: Object.entries(best).map(([wait, milliseconds]) => ({ wait, milliseconds })),
    rows: Object.entries(best).map(([Wait, times]) => ({ Wait, ...Object.fromEntries(columns(times)) })),
  };
}
