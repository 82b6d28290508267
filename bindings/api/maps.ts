// Pictures of a run's two functions: from inputs to prediction, and from weights to loss.
import { native } from "./engine.ts";
import type { Run } from "./run.ts";

/** A range to draw, and where some points lie in it. */
export interface MapAxis {
  low: number;
  high: number;
  values: Float32Array;
}

/** One column, over a sample of the training rows. Level `i` of a category lies between `i` and `i + 1`. */
export interface ColumnAxis extends MapAxis {
  /** Empty unless it is a category. */
  levels: string[];
}

/** Its grid starts at the low end of both axes and runs across first. Each cell is measured at its middle. */
export interface ResponseMap {
  across: ColumnAxis;
  up: ColumnAxis;
  target: ColumnAxis;
  /** Cells a side. */
  size: number;
  /** The first target in its own units, or the probability of the likeliest class. */
  values: Float32Array;
  /** The likeliest class. */
  classes: Uint32Array;
  /** For each hidden layer, cells × units. Empty for a layer of more than 256 units. */
  units: Float32Array[];
}

export interface MapOptions {
  /** Two input columns. Every other column is held at its median or commonest value. */
  across: string;
  up: string;
  /** A large network gets fewer cells. */
  size?: number;
  /** Whether to map each hidden unit too. */
  units?: boolean;
}

export function responseMap(run: Run, { across, up, size = 48, units = false }: MapOptions): ResponseMap {
  return native((engine) => engine.responseMap(run.handle, across, up, size, units)) as ResponseMap;
}

/** The axes are distances among the weights. Their `values` are the path, which ends at (0, 0). */
export interface LossSurface {
  /** From the starting weights to the latest. */
  across: MapAxis;
  /** The direction in which the path strays most from that line. */
  up: MapAxis;
  /** Of each stop on the path. */
  epochs: Float32Array;
  /** Points a side. The first and last lie on the ends of the axes. */
  size: number;
  /** In the order of a response map's cells. */
  losses: Float32Array;
  /** How many training rows each loss was measured on. */
  rows: number;
  /** The share of the path's squared distance from its end that lies in the plane. */
  inPlane: number;
  /** The stops at which the path turns by more than a right angle. */
  turnsBack: number;
}

/** Null until the weights have moved. */
export function lossSurface(run: Run): LossSurface | null {
  return native((engine) => engine.lossSurface(run.handle)) as LossSurface | null;
}
