import { join } from "node:path";
import { defineConfig } from "vite";
import { codeLines } from "./step/code/plugin.ts";

export default defineConfig({
  root: import.meta.dirname,
  // Relative addresses, so that the site works under any sub-path.
  base: "./",
  plugins: [codeLines(join(import.meta.dirname, ".."))],
  worker: { format: "es" },
  build: { outDir: "../dist/site", emptyOutDir: true, target: "es2023", assetsInlineLimit: 0 },
});
