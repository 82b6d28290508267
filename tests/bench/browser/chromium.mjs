// Contestants in Chromium, each in a page of its own.
import { createServer } from "node:http";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import sirv from "sirv";
import { build } from "vite";
import { launchOptions } from "../../../tools/tasks/chromium.mjs";
import { root } from "../../../tools/tasks/shell.mjs";

export const peers = ["convnetjs", "tfjs-cpu", "tfjs-wasm", "jax-js", "tfjs-wasm-tuned", "jax-js-tuned"];

/** Serves a folder, and starts a browser to look at it. */
export async function browse(folder) {
  const server = createServer(sirv(folder));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const browser = await chromium.launch(launchOptions);
  return {
    browser,
    address: `http://127.0.0.1:${server.address().port}/`,
    async close() {
      await browser.close();
      server.close();
    },
  };
}

export async function open() {
  const outDir = join(root, "build/bench");
  await build({ root: import.meta.dirname, logLevel: "error", build: { outDir, emptyOutDir: true, minify: false } });
  const { browser, address, close } = await browse(outDir);
  return {
    title: `Chromium ${browser.version()}`,
    async start(name, job, variant) {
      const page = await browser.newPage();
      await page.goto(address);
      await page.evaluate((args) => globalThis.enter(...args), [name, job, variant]);
      return {
        train: (epochs) => page.evaluate((count) => globalThis.contestant.train(count), epochs),
        loss: () => page.evaluate(() => globalThis.contestant.loss()),
        close: () => page.close(),
      };
    },
    close,
  };
}
