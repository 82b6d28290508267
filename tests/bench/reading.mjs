// A million rows from file to ready for training, against PapaParse only splitting them.
// Build first, then: node tests/bench/reading.mjs
// Each measurement runs in a process of its own. Time is CPU time; memory is the peak beyond an idle process.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Papa from "papaparse";
import { loadEngine, preset, Run, readSheet } from "../../dist/node/api.js";

const rows = 1_000_000;
const spread = (row, prime, range) => ((row * prime) % 1_000_003) % range;
const decimal = (row, prime) => (spread(row, prime, 100_000) / 100).toFixed(2);
const zone = (row) => ["north", "river", "centre", "old town"][spread(row, 31, 4)];

const tables = {
  numbers: {
    header: "a,b,c,d,e,f,g,h,i,price",
    line: (row) => [7, 11, 13, 17, 19, 23, 29, 37, 41, 43].map((prime) => decimal(row, prime * 997)).join(),
  },
  sales: {
    header: "id,sold,address,zone,area,rooms,price",
    line: (row) =>
      [
        row + 1,
        new Date(1.5e12 + spread(row, 53, 2000) * 864e5).toISOString().slice(0, 10),
        `${row} High Street`,
        zone(row),
        `${decimal(row, 7919)} m²`,
        spread(row, 61, 6),
        `"$${100 + spread(row, 67, 900)},${100 + spread(row, 71, 900)}"`,
      ].join(),
  },
};

const readers = {
  papaparse: (path) => Papa.parse(readFileSync(path, "utf8"), { skipEmptyLines: true }).data.length - 1,
  async deltaflow(path) {
    const table = (await readSheet({ name: path, bytes: readFileSync(path) })).read();
    Run.start(table, preset("default", table));
    return table.summary().rows;
  },
};

async function measure(reader, path) {
  await loadEngine();
  const [idle, start] = [process.memoryUsage.rss(), process.cpuUsage()];
  if ((await readers[reader](path)) !== rows) throw new Error(`${reader} lost rows`);
  const { user, system } = process.cpuUsage(start);
  // On Linux, maxRSS starts from the parent's. The parent stays small, because a child makes the files.
  return { seconds: (user + system) / 1e6, bytes: process.resourceUsage().maxRSS * 1024 - idle };
}

function write(table, path) {
  const { header, line } = tables[table];
  writeFileSync(path, `${header}\n${Array.from({ length: rows }, (_, row) => line(row)).join("\n")}\n`);
}

function compare() {
  const child = (...args) => execFileSync(process.execPath, [process.argv[1], ...args], { encoding: "utf8" });
  const folder = mkdtempSync(join(tmpdir(), "deltaflow-reading-"));
  const path = join(folder, "table.csv");
  const results = {};
  for (const table of Object.keys(tables)) {
    child(table, path);
    const { size } = statSync(path);
    const [theirs, ours] = Object.keys(readers).map((reader) => JSON.parse(child(reader, path)));
    results[table] = {
      "file, MB": Math.round(size / 1e6),
      "PapaParse, s": +theirs.seconds.toFixed(2),
      "deltaflow, s": +ours.seconds.toFixed(2),
      "time ratio": +(ours.seconds / theirs.seconds).toFixed(1),
      "memory ÷ file": +(ours.bytes / size).toFixed(1),
    };
  }
  rmSync(folder, { recursive: true });
  console.table(results);
}

const [job, file] = process.argv.slice(2);
if (job in readers) console.log(JSON.stringify(await measure(job, file)));
else if (job in tables) write(job, file);
else compare();
