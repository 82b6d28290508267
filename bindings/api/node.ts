// The API for Node, which reads the engine from disk.
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { loadEngine as loadFrom } from "./engine.ts";

export * from "./index.ts";

export async function loadEngine(): Promise<void> {
  await loadFrom(await readFile(createRequire(import.meta.url).resolve("#engine/engine.wasm")));
}
