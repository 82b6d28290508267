import { effect, signal } from "@preact/signals";
import type { Config, ConfigPatch, LayerConfig } from "../../bindings/api/index.ts";
import { command, info, perform } from "./run.ts";
import { worker } from "./worker.ts";

/** The latest change that the engine refused, and the control that asked for it. */
export const refused = signal<{ control: string; error: unknown } | null>(null);

effect(() => {
  if (info.value) refused.value = null;
});

/** Resolves to whether the engine agreed. */
export async function attempt(control: string, call: Promise<unknown>): Promise<boolean> {
  try {
    await perform(call);
    refused.value = null;
    return true;
  } catch (error) {
    refused.value = { control, error };
    return false;
  }
}

let lastChange = Promise.resolve(true);

/** Changes wait their turn, and each patch is made from the settings that the one before it left. */
export function change(control: string, patchFor: (config: Config) => ConfigPatch): Promise<boolean> {
  lastChange = lastChange.then(() => !!info.value && attempt(control, worker.change(patchFor(info.value.config))));
  return lastChange;
}

/** A command that must not overtake the changes that were asked for before it. */
export function afterChanges(call: () => Promise<unknown>): void {
  command(lastChange.then(call));
}

/** A patch for one layer, which may be the output layer. */
export function layerPatch({ hidden }: Config, layer: number, patch: Partial<LayerConfig>): ConfigPatch {
  return layer === hidden.length ? { output: patch } : { hidden: hidden.map((_, i) => (i === layer ? patch : {})) };
}

/** Text that is no number goes to the engine as it is, to be refused by name like any other bad value. */
export function parseNumber(text: string): number {
  const value = Number(text.normalize("NFKC"));
  return text.trim() && Number.isFinite(value) ? value : (text as unknown as number);
}
