// What the diagnosis costs, as a share of a `default` run at full speed.
// Build first, then: node --no-liftoff tests/bench/diagnosis.mjs [TABLE...]
// The flag keeps compiling out of the measurements.
// It is asked as the page asks: once a second, and at the end. Time is CPU time, and the figures are medians.
import { readFileSync } from "node:fs";
import { configure, loadEngine, preset, Run, readSheet } from "../../dist/node/api.js";

const seeds = [1, 2, 3, 4, 5, 6, 7];
const bundled = ["iris", "penguins", "boston", "digits", "ames"].map((name) => `data/${name}.csv`);

function milliseconds(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

function measure(table, seed) {
  const run = Run.start(table, configure(preset("default", table), { seed }));
  // The page and the command fit the baselines in any case, to show them.
  run.baselines("training", 1);
  const spent = { training: 0, diagnosis: 0 };
  while (!run.status().ending) {
    spent.training += milliseconds(() => run.advanceFor(1000));
    spent.diagnosis += milliseconds(() => run.diagnose());
  }
  run.dispose();
  return spent;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

await loadEngine();
const results = {};
for (const name of process.argv.length > 2 ? process.argv.slice(2) : bundled) {
  const table = (await readSheet({ name, bytes: readFileSync(name) })).read({});
  const runs = seeds.map((seed) => measure(table, seed));
  const [training, diagnosis] = ["training", "diagnosis"].map((part) => median(runs.map((run) => run[part])));
  results[name] = {
    "training ms": Math.round(training),
    "diagnosis ms": Number(diagnosis.toFixed(2)),
    "share %": Number(((100 * diagnosis) / training).toFixed(1)),
  };
}
console.table(results);
