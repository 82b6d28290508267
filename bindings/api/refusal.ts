import { describe } from "./messages/index.ts";

/** Something worth telling the user. `describe` words it. */
export interface Note {
  code: string;
  details: Record<string, unknown>;
}

/** Input that deltaflow will not take. Its message is in English; `describe(refusal.note, language)` gives others. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly note: Note;

  constructor(note: Note) {
    super(describe(note, "en"));
    this.note = note;
  }
}
