import { signal } from "@preact/signals";
import { wrap } from "comlink";
import type { SettingsInfo } from "../../bindings/api/index.ts";
import type { WorkerCalls } from "../worker/main.ts";
import { carryRefusals } from "../worker/refusals.ts";

carryRefusals();
const thread = new Worker(new URL("../worker/main.ts", import.meta.url), { type: "module" });
const crashed = new Promise<never>((_, reject) => {
  thread.addEventListener("error", (event) => reject(new Error(event.message || "The worker did not load.")));
});

export const worker = wrap<WorkerCalls>(thread);
export const settingsInfo = signal<SettingsInfo | null>(null);

export const workerStarted = Promise.race([worker.start(), crashed]).then((info) => {
  settingsInfo.value = info;
});
