import { defineConfig } from "vite";

/** Bundles the API and the command for Node. The engine and the npm packages stay files of their own. */
export default defineConfig({
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/node",
    rolldownOptions: {
      input: { api: "bindings/api/node.ts", cli: "bindings/cli/main.ts" },
      external: [/^#engine\//],
    },
  },
});
