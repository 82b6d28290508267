import { spawn } from "node:child_process";
import { watch } from "node:fs";
import { join } from "node:path";
import { compile } from "./build.mjs";
import { root } from "./shell.mjs";

/** Serves the page from source. A change to the C++ rebuilds the engine, and Vite then reloads the page. */
export function develop() {
  compile("wasm");
  const vite = spawn(join(root, "node_modules/.bin/vite"), ["--config", "web/vite.config.ts"], {
    cwd: root,
    stdio: "inherit",
  });
  vite.on("exit", (status) => process.exit(status ?? 0));

  /** @type {NodeJS.Timeout | undefined} */
  let pending;
  const rebuild = () => {
    try {
      compile("wasm");
    } catch {
      console.error("The engine does not compile. The page keeps the last one that did.");
    }
  };
  for (const folder of ["engine", "bindings/embind"]) {
    watch(join(root, folder), { recursive: true }, () => {
      clearTimeout(pending);
      pending = setTimeout(rebuild, 100);
    });
  }
}
