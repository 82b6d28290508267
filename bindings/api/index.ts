// The one API that the page and the command both call.
export * from "./config.ts";
export * from "./diagnosis.ts";
export { loadEngine } from "./engine.ts";
export * from "./history-csv.ts";
export * from "./messages/index.ts";
export * from "./model/model.ts";
export { npzByteLimit } from "./model/npz.ts";
export * from "./model/prediction-columns.ts";
export type * from "./readings.ts";
export * from "./refusal.ts";
export * from "./run.ts";
export * from "./table/column-values.ts";
export { delimiters } from "./table/delimiters.ts";
export * from "./table/read-sheet.ts";
export * from "./table/sheet.ts";
export * from "./table/table.ts";
