import { makeProblem } from "../jobs.mjs";

/** A peer is { train(epochs), predict() }. */
async function startPeer(module, name, problem) {
  const { inputs, outputs, rows, batch, x, y } = problem;
  const batches = Array.from({ length: Math.ceil(rows / batch) }, (_, i) => {
    const size = Math.min(batch, rows - i * batch);
    const cut = (values, width) => values.slice(i * batch * width, (i * batch + size) * width);
    return { size, x: cut(x, inputs), y: cut(y, outputs) };
  });
  const { train, predict } = await (await module)[name]({ ...problem, batches });
  return { train, loss: () => predict().reduce((sum, value, i) => sum + (value - y[i]) ** 2, 0) / y.length };
}

const starters = {
  deltaflow: async (problem, variant) => (await import("./deltaflow.js")).start(problem, variant),
  convnetjs: (problem) => startPeer(import("./convnetjs.js"), "documented", problem),
  "tfjs-cpu": (problem) => startPeer(import("./tfjs.js"), "documentedOnCpu", problem),
  "tfjs-wasm": (problem) => startPeer(import("./tfjs.js"), "documented", problem),
  "tfjs-wasm-tuned": (problem) => startPeer(import("./tfjs.js"), "tuned", problem),
  "jax-js": (problem) => startPeer(import("./jax.js"), "documented", problem),
  "jax-js-tuned": (problem) => startPeer(import("./jax.js"), "tuned", problem),
};

globalThis.enter = async (name, job, variant) => {
  // Without shared memory, no contestant can start threads.
  if (typeof SharedArrayBuffer !== "undefined") throw new Error("This page could use threads.");
  const { train, loss } = await starters[name](makeProblem(job), variant);
  globalThis.contestant = {
    loss,
    async train(epochs) {
      const began = performance.now();
      await train(epochs);
      return (performance.now() - began) / 1000;
    },
  };
};
