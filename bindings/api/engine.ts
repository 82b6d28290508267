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
  const stack = module.stackSave();
  try {
    return call(module);
  } catch (thrown) {
    if (thrown instanceof Error) throw thrown;
    // An exception that leaves WebAssembly frees neither its stack frames nor itself.
    module.stackRestore(stack);
    const [type, message] = module.getExceptionMessage(thrown) as [string, string];
    module.decrementExceptionRefcount(thrown);
    if (type === "deltaflow::Refusal") throw new Refusal(JSON.parse(message) as Note);
    if (type === "std::bad_alloc") throw new Refusal({ code: "out-of-memory", details: {} });
    throw new Error(`${type}: ${message}`);
  }
}
