import { makeProblem } from "../jobs.mjs";

/** A peer is { train(epochs), predict() }. */
async function startPeer(module, name, job) {
  const problem = makeProblem(job);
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
  deltaflow: async (job, variant) => (await import("./deltaflow.js")).start(job, variant),
  "deltaflow-on-file": async (job) => (await import("./deltaflow.js")).startOnFile(job),
  convnetjs: (job) => startPeer(import("./convnetjs.js"), "documented", job),
  "tfjs-cpu": (job) => startPeer(import("./tfjs.js"), "documentedOnCpu", job),
  "tfjs-wasm": (job) => startPeer(import("./tfjs.js"), "documented", job),
  "tfjs-wasm-tuned": (job) => startPeer(import("./tfjs.js"), "tuned", job),
  "jax-js": (job) => startPeer(import("./jax.js"), "documented", job),
  "jax-js-tuned": (job) => startPeer(import("./jax.js"), "tuned", job),
};

globalThis.enter = async (name, job, variant) => {
  // Without shared memory, no contestant can start threads.
  if (typeof SharedArrayBuffer !== "undefined") throw new Error("This page could use threads.");
  const { train, loss } = await starters[name](job, variant);
  globalThis.contestant = {
    loss,
    async train(epochs) {
      const began = performance.now();
      await train(epochs);
      return (performance.now() - began) / 1000;
    },
  };
};
