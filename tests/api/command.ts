import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll } from "vitest";

export const cli = resolve("dist/node/cli.js");
export const env = { ...process.env, LC_ALL: "C.UTF-8" };

const folder = mkdtempSync(join(tmpdir(), "deltaflow-"));
afterAll(() => rmSync(folder, { recursive: true }));
export const scratch = (name = "") => join(folder, name);

export const deltaflow = (...args) =>
  spawnSync(process.execPath, [cli, ...args], { encoding: "utf8", env, maxBuffer: 1e8 });
export const json = (...args) => JSON.parse(deltaflow(...args, "--json").stdout);
