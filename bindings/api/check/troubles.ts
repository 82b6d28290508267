// What goes wrong in students' code before, or apart from, the gradients.
import { troubleshooting as en } from "../messages/en/troubleshooting.ts";
import type { Language } from "../messages/index.ts";
import { troubleshooting as zh } from "../messages/zh/troubleshooting.ts";

export const troubleWords = { en, zh };

/** `error` is what NumPy says to `wrong`. `sign` is the part of it that all versions and shapes share. */
export const troubles = {
  broadcast: {
    error: "ValueError: operands could not be broadcast together with shapes (32,16) (32,8)",
    sign: /could not be broadcast together/,
    wrong: "sent_back = (upstream @ W.T) * f_prime(z)",
    right: "delta = upstream * f_prime(z)\nsent_back = delta @ W.T",
  },
  matmul: {
    error: "ValueError: matmul: Input operand 1 has a mismatch in its core dimension 0",
    sign: /mismatch in its core dimension/,
    wrong: "sent_back = delta @ W",
    right: "sent_back = delta @ W.T",
  },
  dot: {
    error: "ValueError: shapes (32,16) and (32,8) not aligned: 16 (dim 1) != 32 (dim 0)",
    sign: /not aligned/,
    wrong: "grad_W = np.dot(x, delta)",
    right: "grad_W = np.dot(x.T, delta)",
  },
  biasShape: {
    error: "ValueError: non-broadcastable output operand with shape (1,8) doesn't match the broadcast shape (32,8)",
    sign: /non-broadcastable output operand/,
    wrong: "b -= learning_rate * delta",
    right: "b -= learning_rate * delta.sum(axis=0)",
  },
  noReturn: {
    error: "TypeError: unsupported operand type(s) for *: 'NoneType' and 'float'",
    sign: /NoneType/,
    wrong: "def backward(delta):\n    delta @ W.T\nnext_delta = backward(delta) * f_prime(x)",
    right: "def backward(delta):\n    return delta @ W.T\nnext_delta = backward(delta) * f_prime(x)",
  },
  truthValue: {
    error: "ValueError: The truth value of an array with more than one element is ambiguous",
    sign: /truth value of an array/,
    wrong: "a = max(0, z)",
    right: "a = np.maximum(0, z)",
  },
  scalarFunction: {
    error: "TypeError: only 0-dimensional arrays can be converted to Python scalars",
    sign: /arrays can be converted to Python scalars/,
    wrong: "a = 1 / (1 + math.exp(-z))",
    right: "a = 1 / (1 + np.exp(-z))",
  },
  integerWeights: {
    error: "UFuncTypeError: Cannot cast ufunc 'subtract' output from dtype('float64') to dtype('int64')",
    sign: /Cannot cast ufunc/,
    wrong: "W = np.array([[1, 2]])\nW -= 0.1",
    right: "W = np.array([[1, 2]], dtype=float)\nW -= 0.1",
  },
  floatLabels: {
    error: "IndexError: arrays used as indices must be of integer (or boolean) type",
    sign: /indices must be of integer/,
    wrong: "one_hot = np.eye(10)[labels]",
    right: "one_hot = np.eye(10)[labels.astype(int)]",
  },
  labelRange: {
    error: "IndexError: index 3 is out of bounds for axis 0 with size 3",
    sign: /is out of bounds for axis/,
    wrong: "one_hot = np.eye(3)[labels.astype(int)]",
    right: "names, index = np.unique(labels, return_inverse=True)\none_hot = np.eye(len(names))[index]",
  },
  lastBatch: {
    error: "ValueError: cannot reshape array of size 10 into shape (32,1)",
    sign: /cannot reshape array/,
    wrong: "y = y_batch.reshape(32, 1)",
    right: "y = y_batch.reshape(-1, 1)",
  },
  ragged: {
    error: "ValueError: setting an array element with a sequence",
    sign: /array element with a sequence|inhomogeneous shape|Object arrays cannot be loaded|could not broadcast input array/,
    wrong: "np.savez(file, weights=[W, W.T])",
    right: "np.savez(file, layer_0_W=W, layer_1_W=W.T)",
  },
  expOverflow: {
    error: "RuntimeWarning: overflow encountered in exp",
    sign: /overflow encountered in exp/,
    wrong: "e = np.exp(logits)",
    right: "e = np.exp(logits - logits.max(axis=1, keepdims=True))",
  },
  logZero: {
    error: "RuntimeWarning: divide by zero encountered in log",
    sign: /encountered in log/,
    wrong: "log_p = np.log(p)",
    right: "log_p = logits - np.logaddexp.reduce(\n    logits, axis=1, keepdims=True)",
  },
  constantColumn: {
    error: "RuntimeWarning: invalid value encountered in divide",
    sign: /(invalid value|divide by zero) encountered in (true_)?divide/,
    wrong: "x = (x - x.mean(axis=0)) / x.std(axis=0)",
    right: "std = x.std(axis=0)\nx = (x - x.mean(axis=0)) / np.where(std > 0, std, 1)",
  },
  diverged: {
    error: "RuntimeWarning: overflow encountered in matmul",
    sign: /(overflow|invalid value) encountered in (matmul|dot|square|power|multiply|add|subtract|reduce)/,
    wrong: "for _ in range(500):\n    W -= 10 * x.T @ (x @ W - z) / len(x)",
    right: "for _ in range(500):\n    W -= 0.01 * x.T @ (x @ W - z) / len(x)",
  },
  flatTarget: { wrong: "error = pred - y", right: "error = pred - y.reshape(pred.shape)" },
  reluSlope: { wrong: "delta = upstream * (a >= 0)", right: "delta = upstream * (z > 0)" },
  equalWeights: { wrong: "W = np.zeros((n, u))", right: "W = rng.normal(0, np.sqrt(2 / n), (n, u))" },
  elu: { wrong: "a = np.maximum(z, np.exp(z) - 1)", right: "a = np.where(z > 0, z, np.exp(z) - 1)" },
  normaliseBack: {
    wrong: "delta = g",
    right: "delta = (g - g.mean(0) - zhat * (g * zhat).mean(0))\ndelta *= gamma / np.sqrt(var + 1e-5)",
  },
  normaliseTest: {
    wrong: "zhat = (z - z.mean(0)) / np.sqrt(z.var(0) + 1e-5)",
    right: "zhat = (z - running_mean) / np.sqrt(running_var + 1e-5)",
  },
  scalerLeak: { wrong: "mean, std = x.mean(0), x.std(0)", right: "mean, std = x_train.mean(0), x_train.std(0)" },
  droppedBatch: {
    wrong: "for i in range(len(x) // 32): ...\nloss = np.mean(losses)",
    right: "for start in range(0, len(x), 32): ...\nloss = np.average(losses, weights=batch_sizes)",
  },
  bestWeights: {
    wrong: "best = weights",
    right: "best = [W.copy() for W in weights]\n...\nweights = best  # after the loop",
  },
  perBatchPatience: {
    wrong: "for batch in batches:\n    waited += loss >= best_loss",
    right: "for epoch in range(epochs):\n    waited = 0 if loss < best_loss else waited + 1",
  },
  savedUnderBias: { wrong: 'saved["b"] = layer.W', right: 'saved["W"], saved["b"] = layer.W, layer.b' },
};

export type TroubleName = keyof typeof troubles;

/** Those that a pasted error message is about, or else those whose text has every word typed. */
export function matchingTroubles(pasted: string, language: Language): TroubleName[] {
  const names = Object.keys(troubles) as TroubleName[];
  const unwrapped = pasted.replace(/\s+/g, " ");
  const signed = names.filter((name) => {
    const trouble = troubles[name];
    return "sign" in trouble && trouble.sign.test(unwrapped);
  });
  if (signed.length > 0) return signed;
  const textOf = (name: TroubleName) =>
    [...troubleWords[language].troubles[name], ...Object.values(troubles[name])].join(" ").toLowerCase();
  const typed = unwrapped.toLowerCase().split(" ");
  return names.filter((name) => typed.every((word) => textOf(name).includes(word)));
}
