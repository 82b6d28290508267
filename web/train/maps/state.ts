// What the Train view knows of the maps before their code has loaded.
import { computed, signal } from "@preact/signals";
import type { RunLayout } from "../../../bindings/api/index.ts";
import { info } from "../../state/run.ts";

const chosen = signal<boolean | null>(null);

/** Two inputs fit in a map with nothing left out, so there the maps are on until the user says otherwise. */
export const mapsShown = computed(() => chosen.value ?? info.value?.schema.inputs.length === 2);

export function toggleMaps(): void {
  chosen.value = !mapsShown.value;
}

/** A picture for each unit of each hidden layer of this layout. A wide layer has none. */
export const unitMaps = signal<{ layout: RunLayout; layers: OffscreenCanvas[][] } | null>(null);
