import convnet from "convnetjs";

// ConvNetJS computes in float64 only.
export function documented(p) {
  const net = new convnet.Net();
  net.makeLayers([
    { type: "input", out_sx: 1, out_sy: 1, out_depth: p.inputs },
    ...p.layers.slice(1, -1).map((m) => ({ type: "fc", num_neurons: m, activation: "relu", bias_pref: 0 })),
    { type: "regression", num_neurons: p.outputs },
  ]);
  for (const [l, { filters }] of net.layers.filter((layer) => layer.filters).entries()) {
    const { m, w } = p.weights[l];
    for (const [i, weight] of w.entries()) filters[i % m].w[Math.floor(i / m)] = weight;
  }
  const rowsOf = (values, n) => Array.from({ length: p.rows }, (_, r) => [...values.subarray(r * n, (r + 1) * n)]);
  const xs = rowsOf(p.x, p.inputs).map((row) => new convnet.Vol(row));
  const ys = rowsOf(p.y, p.outputs);
  // Its loss is half the summed squared error.
  const rate = (2 * p.rate) / p.outputs;
  const trainer = new convnet.Trainer(net, { method: "sgd", learning_rate: rate, momentum: 0, batch_size: p.batch });
  return {
    train(epochs) {
      for (let e = 0; e < epochs; e++) for (let r = 0; r < p.rows; r++) trainer.train(xs[r], ys[r]);
    },
    predict: () => xs.flatMap((x) => [...net.forward(x).w]),
  };
}
