// Installs and builds what a part of the benchmark needs: node tests/bench/prepare.mjs peers|wasm|node|native|site
import { buildNode, buildSite, compile } from "../../tools/tasks/build.mjs";
import { python } from "../../tools/tasks/install.mjs";
import { run } from "../../tools/tasks/shell.mjs";

const steps = {
  peers: () => run("npm", ["install", "--prefix", "tests/bench", "--no-package-lock", "--no-audit", "--no-fund"]),
  wasm: () => compile("wasm"),
  node: buildNode,
  site: buildSite,
  native() {
    python();
    compile("native", ["engine_bench"]);
  },
};

for (const name of process.argv.slice(2)) steps[name]();
