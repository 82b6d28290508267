import { layers, network, results, settings, tools } from "./page-train.ts";

export const page = {
  /** The header's tabs. */
  views: { data: "Data", train: "Train" },
  shell: {
    privacy: "Runs in this tab. Your data stays here.",
    otherLanguage: "中文",
    starting: "Starting the engine…",
    table: "Table",
    rows: (rows: string) => `${rows} rows`,
    open: "Open your own file",
    openHelp: "A table (CSV, text or Excel) or a saved model (.npz). You can also drop it anywhere.",
    drop: "Drop a table or a saved model",
    reading: (file: string) => `Reading ${file}…`,
    cannotOpen: (file: string) => `${file} was not opened.`,
    runKept: "Your run is unchanged.",
    unexpected: (message: string) => `Something failed: ${message}`,
    dismiss: "Dismiss",
    modelWaits: (file: string) =>
      `${file} was trained on another table. To go on with it, open a file with its columns:`,
    forgetModel: "Close the model",
  },
  run: {
    train: "Train",
    pause: "Pause",
    resume: "Continue",
    again: "Train again",
    step: "Step",
    stepHelp: "Learn from one batch",
    reset: "Reset",
    resetHelp: "Go back to the starting weights. This run stays in the list.",
    pace: "Pace",
    paces: { batch: "By batch", watch: "Watch", full: "Full speed" },
    epoch: (epoch: string) => `Epoch ${epoch}`,
    updates: (steps: string) => `${steps} ${steps === "1" ? "update" : "updates"}`,
    timeline: "Rewind to an epoch",
  },
  network,
  settings,
  results,
  layers,
  tools,
};
