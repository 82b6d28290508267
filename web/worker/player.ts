import type { Break, Breakpoints, Run, RunStatus } from "../../bindings/api/index.ts";
import { epochsPerSecond, type Pace, waveDuration } from "./pace.ts";

/** The longest that a command waits for training to yield, in milliseconds, unless one batch takes longer. */
const slice = 8;

const position = (status: RunStatus) => status.epoch + status.epochProgress;

/** Moves a run forward in short slices, at a pace. The pace never changes what is learned. */
export class Player {
  pace: Pace = "watch";
  playing = false;
  /** The epoch that a rewind is on its way to. */
  replayingTo: number | null = null;
  /** They stop play, but not a rewind. */
  breakpoints: Breakpoints | undefined;
  /** What stopped play, until the run moves again. */
  broke: Break | null = null;

  readonly #run: () => Run;
  #failure: unknown;
  /** A message to oneself lets commands in between slices, without the 4 ms that a nested timer waits. */
  readonly #channel = new MessageChannel();
  #posted = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #watch = { goal: 0, time: 0 };

  constructor(run: () => Run) {
    this.#run = run;
    this.#channel.port1.onmessage = () => {
      this.#posted = false;
      try {
        this.#tick();
      } catch (error) {
        this.#failure = error;
        this.stop();
      }
    };
  }

  get moving(): boolean {
    return this.playing || this.replayingTo !== null;
  }

  play(): void {
    this.playing = true;
    this.broke = null;
    this.#watch = { goal: position(this.#run().status()), time: performance.now() };
    this.#after(0);
  }

  stop(): void {
    this.playing = false;
    this.broke = null;
    this.replayingTo = null;
  }

  setPace(pace: Pace): void {
    this.pace = pace;
    if (this.playing) this.play();
  }

  rewind(epoch: number): void {
    this.stop();
    this.#run().seek(epoch);
    this.replayingTo = epoch;
    this.#after(0);
  }

  /** A slice has no caller to throw to, so its failure waits for the next one. */
  throwFailure(): void {
    const failure = this.#failure;
    this.#failure = undefined;
    if (failure) throw failure;
  }

  #after(milliseconds: number): void {
    clearTimeout(this.#timer);
    if (milliseconds > 0) this.#timer = setTimeout(() => this.#after(0), milliseconds);
    else if (!this.#posted) {
      this.#posted = true;
      this.#channel.port2.postMessage(null);
    }
  }

  #tick(): void {
    if (!this.moving) return;
    const run = this.#run();
    let status: RunStatus;
    let wait = 0;
    if (this.replayingTo !== null) {
      status = run.advanceFor(slice, this.replayingTo);
      if (status.epoch >= this.replayingTo) this.replayingTo = null;
      this.#watch.goal = position(status);
    } else if (this.pace === "full") {
      status = this.#forSlice(run);
    } else if (this.pace === "batch") {
      status = this.#oneStep(run);
      wait = waveDuration;
    } else {
      status = this.#keepUp(run);
      if (position(status) >= this.#watch.goal) wait = 2 * slice;
    }
    if (status.ending) this.stop();
    if (this.broke) this.playing = false;
    if (this.moving) this.#after(wait);
  }

  #forSlice(run: Run, untilEpoch?: number): RunStatus {
    return this.#noting(run.advanceFor(slice, untilEpoch, this.breakpoints));
  }

  #oneStep(run: Run): RunStatus {
    return this.#noting(run.advance({ steps: 1, breakpoints: this.breakpoints }));
  }

  #noting(status: RunStatus): RunStatus {
    this.broke = this.breakpoints?.hit() ?? null;
    return status;
  }

  /** Follows a goal that moves at the watchable pace, and never lets it get more than a second ahead. */
  #keepUp(run: Run): RunStatus {
    const now = performance.now();
    let status = run.status();
    const rate = epochsPerSecond(status.epoch);
    const goal = Math.min(this.#watch.goal + (rate * (now - this.#watch.time)) / 1000, position(status) + rate);
    this.#watch = { goal, time: now };

    if (status.epoch < Math.floor(goal)) status = this.#forSlice(run, Math.floor(goal));
    while (!status.ending && !this.broke && position(status) < goal && performance.now() < now + slice) {
      status = this.#oneStep(run);
    }
    return status;
  }
}
