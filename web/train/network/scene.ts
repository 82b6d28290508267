import type { RunLayout, Snapshot, Statistics } from "../../../bindings/api/index.ts";
import type { Palette } from "../../ui/palette.ts";
import type { Focus } from "./focus.ts";
import type { Column, Edge } from "./geometry.ts";

/** All that one picture of the network is drawn from. */
export interface Scene {
  layout: RunLayout;
  columns: Column[];
  /** With the latest weights. */
  edges: Edge[][];
  /** The pass on show. It is held for a whole wave, so that the eye can follow one row there and back. */
  pass: Snapshot;
  statistics: Statistics | null;
  focus: Focus | null;
  colours: Palette;
  width: number;
}

export function valuesOf({ pass }: Scene, column: number): Float32Array {
  return pass.layers[column - 1]?.a ?? pass.inputs;
}
