import * as tf from "@tensorflow/tfjs";
import { setWasmPaths } from "@tensorflow/tfjs-backend-wasm";
import simd from "@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm?url";

async function start(backend) {
  tf.enableProdMode();
  // It wants a path for each of its builds. With SIMD and without threads, it loads this one.
  const builds = ["", "-simd", "-threaded-simd"].map((kind) => [`tfjs-backend-wasm${kind}.wasm`, simd]);
  setWasmPaths(Object.fromEntries(builds));
  if (!(await tf.setBackend(backend))) throw new Error(`TensorFlow.js has no ${backend} back end.`);
}

export const documentedOnCpu = (p) => documented(p, "cpu");

// The Layers API and model.fit.
export async function documented(p, backend = "wasm") {
  await start(backend);
  const model = tf.sequential({
    layers: p.weights.map(({ n, m, w }, l) =>
      tf.layers.dense({
        inputShape: [n],
        units: m,
        activation: l < p.weights.length - 1 ? "relu" : "linear",
        weights: [tf.tensor(w, [n, m]), tf.zeros([m])],
      }),
    ),
  });
  model.compile({ optimizer: tf.train.sgd(p.rate), loss: "meanSquaredError" });
  const x = tf.tensor(p.x, [p.rows, p.inputs]),
    y = tf.tensor(p.y, [p.rows, p.outputs]);
  const options = { batchSize: p.batch, shuffle: false, verbose: 0, yieldEvery: "never" };
  return {
    train: (epochs) => model.fit(x, y, { ...options, epochs }),
    predict: () => tf.tidy(() => model.predict(x, { batchSize: p.rows }).dataSync()),
  };
}

// Backpropagation by hand, on the back end's kernels. Its automatic gradients ask for transposed products, which
// miss the fast path, so this transposes first. The product takes tensors of rank 3.
export async function tuned(p) {
  await start("wasm");
  const backend = tf.backend();
  let live = [];
  const kernel = (name, attrs) => {
    const { kernelFunc } = tf.getKernel(name, "wasm");
    return (inputs) => {
      live.push(kernelFunc({ inputs, attrs, backend }));
      return live.at(-1);
    };
  };
  const [matmul, matmulRelu] = ["linear", "relu"].map((activation) =>
    kernel("_FusedMatMul", { transposeA: false, transposeB: false, activation }),
  );
  const transpose = kernel("Transpose", { perm: [0, 2, 1] }),
    flatten = kernel("Reshape", { shape: [-1] });
  const sub = kernel("Sub"),
    mul = kernel("Multiply"),
    positive = kernel("Step", { alpha: 0 });
  const params = p.weights.map(({ n, m, w }) => [tf.tensor(w, [1, n, m]), tf.zeros([m])]);
  const batches = p.batches.map(({ size, x, y }) => ({
    x: tf.tensor(x, [1, size, p.inputs]),
    y: tf.tensor(y, [1, size, p.outputs]),
    scale: tf.scalar((2 * p.rate) / (size * p.outputs)),
    ones: tf.ones([1, 1, size]),
  }));
  const forward = (x) => {
    const acts = [x];
    for (const [l, [b, bias]] of params.entries()) {
      acts.push((l < params.length - 1 ? matmulRelu : matmul)({ a: acts[l], b, bias }));
    }
    return acts;
  };
  const step = ({ x, y, scale, ones }) => {
    live = params.flat();
    const acts = forward(x);
    let delta = mul({ a: sub({ a: acts.at(-1), b: y }), b: scale });
    for (let l = params.length - 1; l >= 0; l--) {
      const [w, bias] = params[l];
      params[l] = [
        sub({ a: w, b: matmul({ a: transpose({ x: acts[l] }), b: delta }) }),
        sub({ a: bias, b: flatten({ x: matmul({ a: ones, b: delta }) }) }),
      ];
      if (l > 0) delta = mul({ a: matmul({ a: delta, b: transpose({ x: w }) }), b: positive({ x: acts[l] }) });
    }
    const keep = params.flat();
    for (const tensor of live) if (!keep.includes(tensor)) backend.disposeData(tensor.dataId);
  };
  return {
    train(epochs) {
      for (let e = 0; e < epochs; e++) batches.forEach(step);
    },
    predict: () => backend.readSync(forward(tf.tensor(p.x, [1, p.rows, p.inputs])).at(-1).dataId),
  };
}
