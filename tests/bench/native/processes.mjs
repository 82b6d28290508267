// Native contestants, each in a process of its own. Its arguments are the job as JSON and a file of float32:
// x, y, then each layer's weights. It answers each line of its input with a number:
// to a count of epochs with the seconds that they took, and to 0 with its loss.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { python } from "../../../tools/tasks/install.mjs";
import { root } from "../../../tools/tasks/shell.mjs";
import { configOf, makeProblem } from "../jobs.mjs";

export const peers = ["scikit-learn", "pytorch"];

function launch(name, args) {
  const [program, ...first] =
    name === "deltaflow"
      ? [join(root, "build/native/tests/bench/native/engine_bench")]
      : [python(), join(import.meta.dirname, "peers.py"), name];
  // One thread, and the kernels that BLAS itself picks for this processor.
  const inherited = Object.entries(process.env).filter(([key]) => !key.startsWith("OPENBLAS_"));
  const threads = ["OMP", "OPENBLAS", "MKL"].map((library) => [`${library}_NUM_THREADS`, "1"]);
  const env = Object.fromEntries([...inherited, ...threads]);
  return spawn(program, [...first, ...args], { env, stdio: ["pipe", "pipe", "inherit"] });
}

export function open() {
  const folder = mkdtempSync(join(tmpdir(), "deltaflow-bench-"));
  return {
    title: "Native",
    start(name, job) {
      const { x, y, weights } = makeProblem(job);
      const file = join(folder, `${name}.f32`);
      writeFileSync(file, Buffer.concat([x, y, ...weights.map(({ w }) => w)].map(({ buffer }) => Buffer.from(buffer))));
      const child = launch(name, [JSON.stringify({ ...job, config: configOf(job) }), file]);
      const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
      async function ask(epochs) {
        child.stdin.write(`${epochs}\n`);
        const { value, done } = await answers.next();
        if (done) throw new Error(`${name} stopped.`);
        return Number(value);
      }
      return { train: ask, loss: () => ask(0), close: () => once(child.stdin.end() && child, "exit") };
    },
    close: () => rmSync(folder, { recursive: true }),
  };
}
