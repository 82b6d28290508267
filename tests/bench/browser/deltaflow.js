// Our side, through the API that the page calls. It also records each epoch's curves and keeps checkpoints.
import { loadEngine, Run, Table } from "../../../bindings/api/index.ts";
import { configOf } from "../jobs.mjs";

/** Each row's largest target, as its class. */
function classesOf({ y, rows, outputs }) {
  return Float32Array.from({ length: rows }, (_, row) => {
    const targets = y.subarray(row * outputs, (row + 1) * outputs);
    return targets.indexOf(Math.max(...targets));
  });
}

export async function start(problem, variant = {}) {
  await loadEngine();
  const table = Table.fromArrays(problem.x, variant.task ? classesOf(problem) : problem.y, problem.rows, variant.task);
  const weights = Object.fromEntries(
    problem.weights.flatMap(({ m, w }, l) => [
      [`layer_${l}_W`, w],
      [`layer_${l}_b`, new Float32Array(m)],
    ]),
  );
  const run = Run.start(table, configOf(problem, variant), { weights });
  let untilEpoch = 0;
  return {
    train(epochs) {
      untilEpoch += epochs;
      const { epoch, ending } = run.advance({ untilEpoch });
      if (epoch !== untilEpoch) throw new Error(`The run ended early: ${ending}.`);
    },
    loss() {
      const { score } = run.evaluate("training");
      return score.logLoss ?? score.rmse ** 2;
    },
  };
}
