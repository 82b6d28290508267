import createModule, { type MainModule } from "#engine/engine.js";
import { type Note, Refusal } from "./refusal.ts";

let module: MainModule | undefined;

/** Starts the WebAssembly engine. Await it once, before any other call. Without bytes, it fetches its own. */
export async function loadEngine(wasmBinary?: Uint8Array): Promise<void> {
  module ??= await createModule({ wasmBinary });
}

/** Calls into C++, and turns what it throws into a `Refusal`. */
export function native<Result>(call: (engine: MainModule) => Result): Result {
  if (!module) throw new Error("Await loadEngine() first.");
  const engine = module;
  let result: Result | undefined;
  const failure = engine.attempt(() => {
    result = call(engine);
  }) as Note | string | null;
  if (failure === null) return result as Result;
  throw typeof failure === "string" ? new Error(failure) : new Refusal(failure);
}
