import * as Api from "../../bindings/api/index.ts";

let reading = new AbortController();

export const cancelReading = (): void => reading.abort();

/** Reads a file's cells, then hands them to `use`. If that throws, or the reading is cancelled, they are freed. */
export async function withSheet<Result>(
  file: File,
  format: Api.SheetOptions,
  onProgress: (share: number) => void,
  use: (sheet: Api.Sheet) => Result,
): Promise<Result> {
  Api.checkFileSize(file.size);
  reading = new AbortController();
  const { signal } = reading;
  const bytes = new Uint8Array(await file.arrayBuffer());
  let reported = 0;
  const report = (share: number) => {
    if (share - reported < 0.02) return;
    reported = share;
    onProgress(share);
  };
  const sheet = await Api.readSheet({ name: file.name, bytes }, format, { signal, onProgress: report });
  try {
    return use(sheet);
  } catch (error) {
    sheet.dispose();
    throw error;
  }
}
