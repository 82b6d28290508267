import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    projects: [
      { test: { name: "api", include: ["tests/api/**/*.test.ts"], testTimeout: 60_000 } },
      { test: { name: "slow", include: ["tests/slow/**/*.test.ts"], testTimeout: 1_800_000 } },
    ],
  },
});
