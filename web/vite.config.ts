import { defineConfig } from "vite";

export default defineConfig({
  root: import.meta.dirname,
  // Relative addresses, so that the site works under any sub-path.
  base: "./",
  worker: { format: "es" },
  build: { outDir: "../dist/site", emptyOutDir: true, target: "es2023", assetsInlineLimit: 0 },
});
