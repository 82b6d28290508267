export const checkActivations = ["sigmoid", "tanh", "relu", "leaky-relu", "elu", "silu", "linear"];

/** For each mistake, the line as it typically stands and as it should. */
export const linesToChange = {
  "batch-divided-twice": {
    wrong: "delta = 2 * (pred - y) / m\ngrad_W = x.T @ delta / m\ngrad_b = delta.mean(axis=0)",
    right: "delta = 2 * (pred - y) / m\ngrad_W = x.T @ delta\ngrad_b = delta.sum(axis=0)",
  },
  "batch-not-averaged": { wrong: "delta = 2 * (pred - y)", right: "delta = 2 * (pred - y) / m" },
  "derivative-omitted": { wrong: "delta = upstream", right: "delta = upstream * f_prime(z)" },
  "derivative-of-output": { wrong: "delta = upstream * f_prime(a)", right: "delta = upstream * f_prime(z)" },
  "derivative-formula-on-z": {
    wrong: "delta = upstream * z * (1 - z)  # sigmoid\ndelta = upstream * (1 - z**2)  # tanh",
    right: "delta = upstream * a * (1 - a)  # sigmoid\ndelta = upstream * (1 - a**2)  # tanh",
  },
  "derivative-wrong-layer": {
    wrong: "grad_W = x.T @ upstream\nreturn (upstream @ W.T) * f_prime(z)",
    right: "delta = upstream * f_prime(z)\ngrad_W = x.T @ delta\nreturn delta @ W.T",
  },
  "derivative-missing-from-weight-gradient": { wrong: "grad_W = x.T @ upstream", right: "grad_W = x.T @ delta" },
  "weights-not-transposed": { wrong: "upstream = delta @ W", right: "upstream = delta @ W.T" },
  "updated-too-early": {
    wrong: "W -= learning_rate * grad_W\nupstream = delta @ W.T",
    right: "upstream = delta @ W.T\nW -= learning_rate * grad_W",
  },
  "bias-not-added": { wrong: "pred = a @ W", right: "pred = a @ W + b" },
  "sign-flipped": { wrong: "delta = 2 * (y - pred) / m", right: "delta = 2 * (pred - y) / m" },
};

export type Mistake = keyof typeof linesToChange;

/** The same lines for a loss. Cross-entropy's δ has no factor of 2. */
export function linesFor(mistake: Mistake, loss: string): { wrong: string; right: string } {
  const { wrong, right } = linesToChange[mistake];
  const fitted = (line: string) => (loss === "mse" ? line : line.replace("2 * ", ""));
  return { wrong: fitted(wrong), right: fitted(right) };
}
