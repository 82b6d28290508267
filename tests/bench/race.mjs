// A contestant has `train(epochs)`, which returns the seconds that they took, `loss()` and `close()`.

const warmUpSeconds = 1;
const lapSeconds = 0.015;
const laps = 60;
/** A slow contestant stops early, after one timed epoch at least. */
const budgetSeconds = 4;

async function warmUp(name, contestant) {
  const lossBefore = await contestant.loss();
  let epoch = await contestant.train(1);
  const lossAfterOne = await contestant.loss();
  let spent = epoch;
  const lapEpochs = () => Math.ceil(lapSeconds / Math.max(epoch, 1e-6));
  for (let count = 1; spent < warmUpSeconds; count = Math.min(4 * count, lapEpochs())) {
    const seconds = await contestant.train(count);
    spent += seconds;
    epoch = seconds / count;
  }
  return { name, contestant, lossBefore, lossAfterOne, spent, epochs: lapEpochs(), best: Infinity };
}

/**
 * Each contestant's best lap, in microseconds an epoch. They take turns, so other load on the machine hits all alike.
 * `starters` maps each name to a function that makes the contestant.
 */
export async function race(starters) {
  const lanes = [];
  for (const [name, start] of Object.entries(starters)) lanes.push(await warmUp(name, await start()));
  for (let lap = 0; lap < laps; lap++) {
    for (const lane of lanes.filter(({ spent }) => lap === 0 || spent < budgetSeconds)) {
      const seconds = await lane.contestant.train(lane.epochs);
      lane.spent += seconds;
      lane.best = Math.min(lane.best, seconds / lane.epochs);
    }
  }
  const results = {};
  for (const { name, contestant, lossBefore, lossAfterOne, best } of lanes) {
    results[name] = { microseconds: 1e6 * best, lossBefore, lossAfterOne, lossAfter: await contestant.loss() };
    await contestant.close();
  }
  return results;
}

/** Why these results are no fair comparison, if they are not. */
export function faults(results, { sameProblem }) {
  return Object.entries(results).flatMap(([name, { lossBefore, lossAfterOne, lossAfter }]) => {
    if (!(lossAfter < 0.8 * lossBefore)) return [`${name}: the loss went from ${lossBefore} to ${lossAfter}`];
    // ConvNetJS carries a short last batch into the next epoch.
    if (!sameProblem || name === "convnetjs") return [];
    const ours = results.deltaflow.lossAfterOne;
    return Math.abs(lossAfterOne / ours - 1) < 0.01
      ? []
      : [`${name}: first epoch's loss ${lossAfterOne}, ours ${ours}`];
  });
}
