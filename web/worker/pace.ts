export const paces = ["batch", "watch", "full"] as const;
export type Pace = (typeof paces)[number];

/** How long the page takes to show one forward and backward pass, in milliseconds. */
export const waveDuration = 2600;

/** The watchable pace. It starts slowly, where most is learned, and speeds up, so that no run outlasts a minute or so. */
export function epochsPerSecond(epoch: number): number {
  return 0.8 + 0.11 * epoch;
}

/** At full speed the page draws less often, in milliseconds: on a small machine, drawing takes from training. */
export const fullSpeedIntervals = { frame: 150, wave: 60 };
