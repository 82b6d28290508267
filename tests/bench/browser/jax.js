import * as jax from "@jax-js/jax";

const np = jax.numpy;

// A call uses up its arrays, unless it gets their .ref. Work is lazy, and reading any output of a jit call does it all.
const array = (data, ...shape) => np.array(data, { shape });

async function peer(p, { weight, forward, step, stepsPerCall }) {
  await jax.init("wasm");
  jax.defaultDevice("wasm");
  let params = p.weights.map((layer, l) => [weight(layer, l), array(new Float32Array(layer.m), layer.m)]);
  const batches = p.batches.map(({ size, x, y }) => [array(x, size, p.inputs), array(y, size, p.outputs)]);
  const steps = jax.jit((start, group) => group.reduce((layers, [x, y]) => step(layers, x, y), start));
  return {
    train(epochs) {
      for (let e = 0; e < epochs; e++) {
        for (let i = 0; i < batches.length; i += stepsPerCall) {
          params = steps(
            params,
            batches.slice(i, i + stepsPerCall).map(([x, y]) => [x.ref, y.ref]),
          );
          params.at(-1)[1].ref.dataSync();
        }
      }
    },
    predict: () =>
      jax
        .jit(forward)(jax.tree.ref(params), array(p.x, p.rows, p.inputs))
        .dataSync(),
  };
}

// One jit around grad and the update.
export function documented(p) {
  const forward = (layers, x) => layers.reduce((a, [w, b], l) => np.dot(l ? jax.nn.relu(a) : a, w).add(b), x);
  const loss = (layers, x, y) => np.square(forward(layers, x).sub(y)).mean();
  const step = (layers, x, y) =>
    jax.tree.map((w, g) => w.sub(g.mul(p.rate)), layers, jax.grad(loss)(jax.tree.ref(layers), x, y));
  return peer(p, { weight: ({ n, m, w }) => array(w, n, m), forward, step, stepsPerCall: 1 });
}

// Backpropagation by hand, which takes fewer kernels, with several steps to a jit call. The narrow last layer
// is stored transposed, so that its products get SIMD kernels.
export function tuned(p) {
  const last = p.weights.length - 1;
  const weight = ({ n, m, w }, l) =>
    l < last
      ? array(w, n, m)
      : array(
          w.map((_, i) => w[(i % n) * m + Math.floor(i / n)]),
          m,
          n,
        );
  const activations = (layers, x) => {
    const acts = [x];
    layers.forEach(([w, b], l) => {
      const z = np.dot(acts[l].ref, l < last ? w.ref : w.ref.transpose()).add(b.ref);
      acts.push(l < last ? jax.nn.relu(z) : z);
    });
    return acts;
  };
  const step = (layers, x, y) => {
    const acts = activations(layers, x),
      next = [],
      scale = (-2 * p.rate) / y.size;
    let delta = acts.at(-1).sub(y).mul(scale);
    for (let l = last; l >= 0; l--) {
      const [w, b] = layers[l],
        [left, right] = l < last ? [acts[l], delta] : [delta, acts[l]];
      next[l] = [np.dot(left.ref.transpose(), right.ref).add(w.ref), delta.ref.sum(0).add(b)];
      if (l > 0) delta = np.where(acts[l].greater(0), np.dot(delta, l < last ? w.transpose() : w), 0);
    }
    return next;
  };
  return peer(p, { weight, forward: (layers, x) => activations(layers, x).at(-1), step, stepsPerCall: 8 });
}
