import { checkNotes } from "./check-notes.ts";
import { command, commandNotes } from "./command.ts";
import { dataView } from "./data-view.ts";
import { diagnosis } from "./diagnosis.ts";
import { inspect } from "./inspect.ts";
import { modelFileNotes } from "./model-file.ts";
import { page } from "./page.ts";
import { choices, settings } from "./settings.ts";
import { tableNotes } from "./table.ts";
import { trainingNotes } from "./training.ts";

export const en = {
  /** By code: every note and refusal. */
  notes: { ...tableNotes, ...trainingNotes, ...modelFileNotes, ...checkNotes, ...commandNotes },
  settings,
  choices,
  command,
  inspect,
  diagnosis,
  dataView,
  page,
};
