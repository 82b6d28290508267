// The site's engine comes in two parts, so that training can start before the second arrives.
// tools/split-engine.mjs makes them.
import { loadEngine } from "../../bindings/api/index.ts";

const firstUrl = new URL("../../dist/engine/first.wasm", import.meta.url);
const restUrl = new URL("../../dist/engine/rest.wasm", import.meta.url);

let first: WebAssembly.Exports | undefined;
let joined = false;

async function download(url: URL): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** The rest writes its functions into the first part's table, over their stand-ins. */
function join(rest: WebAssembly.Module): void {
  if (joined || !first) return;
  new WebAssembly.Instance(rest, { primary: first });
  joined = true;
}

/** Called in place of a function that has not arrived. C++ cannot await, so the worker waits for the download. */
function standIn(slot: number, args: unknown[]): unknown {
  const request = new XMLHttpRequest();
  request.open("GET", restUrl, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${request.status} ${request.statusText}`);
  join(new WebAssembly.Module(request.response));
  const table = Object.values(first ?? {}).find((value) => value instanceof WebAssembly.Table);
  return table?.get(slot)(...args);
}

/** After this, every call to the engine works. */
export async function startEngine(): Promise<void> {
  if (import.meta.env.DEV) return loadEngine();
  const module = await download(firstUrl);
  const placeholder = new Proxy(
    {},
    {
      get:
        (_, slot) =>
        (...args: unknown[]) =>
          standIn(Number(slot), args),
    },
  );
  await loadEngine((imports) => {
    const instance = new WebAssembly.Instance(module, { ...imports, placeholder });
    first = instance.exports;
    return instance;
  });
}

/** Until then, a call that a first visit does not make has to wait for a download. */
export const engineIsComplete = (): boolean => joined || !first;

/** Fetches the rest ahead of need. If that fails, the first call that needs it tries again, and reports it. */
export async function completeEngine(): Promise<void> {
  if (first && !joined) await download(restUrl).then(join, () => {});
}
