import { signal } from "@preact/signals";
import { proxy } from "comlink";
import type { TableInfo } from "../worker/tables.ts";
import { openModel, waitingModel } from "./model.ts";
import { problem } from "./problem.ts";
import { perform } from "./run.ts";
import { worker, workerStarted } from "./worker.ts";

export const table = signal<TableInfo | null>(null);
/** The file that is being read. */
export const reading = signal<{ name: string; progress?: number } | null>(null);

let queue = workerStarted.catch(() => {});

/** Files open one after another, so the last one chosen is the one that stays. */
function inTurn(name: string, open: () => Promise<void>): Promise<void> {
  queue = queue.then(async () => {
    reading.value = { name };
    problem.value = null;
    try {
      await workerStarted;
      await open();
    } catch (error) {
      problem.value = { error, file: name };
    }
    reading.value = null;
  });
  return queue;
}

async function show(opening: ReturnType<typeof worker.openSample>): Promise<void> {
  const { info, modelWaits } = await perform(opening);
  table.value = info;
  if (!modelWaits) waitingModel.value = null;
}

export const openSample = (id: string): Promise<void> => inTurn(id, () => show(worker.openSample(id)));

/** A table, or a saved model. */
export function openFile(file: File): Promise<void> {
  const { name } = file;
  const onProgress = (progress: number) => {
    if (reading.value?.name === name) reading.value = { name, progress };
  };
  return inTurn(name, () => (/\.npz$/i.test(name) ? openModel(file) : show(worker.openFile(file, proxy(onProgress)))));
}
