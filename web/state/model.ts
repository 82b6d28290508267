import { signal } from "@preact/signals";
import { download } from "../ui/download.ts";
import { report } from "./problem.ts";
import { perform } from "./run.ts";
import { worker } from "./worker.ts";

/** A model that waits for a file with its columns. */
export const waitingModel = signal<{ file: string; columns: string[] } | null>(null);

export async function openModel(file: File): Promise<void> {
  const columns = await perform(worker.openModel(file));
  waitingModel.value = columns && { file: file.name, columns };
}

export function forgetModel(): void {
  waitingModel.value = null;
  worker.forgetModel().catch(report);
}

export function saveModel(stem: string): void {
  worker.saveModel().then((bytes) => download(`${stem}-model.npz`, bytes), report);
}

export function saveHistory(stem: string): void {
  worker.historyCsv().then((csv) => download(`${stem}-history.csv`, csv), report);
}
