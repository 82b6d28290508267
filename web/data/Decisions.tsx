import { describe } from "../../bindings/api/messages/index.ts";
import { samples } from "../../data/samples.ts";
import { catalogue, language } from "../state/language.ts";
import { reread } from "../state/table.ts";
import { Card } from "../ui/Card.tsx";
import type { TableInfo } from "../worker/tables.ts";
import { asWritten, Choice, choicesOf } from "./Choice.tsx";
import { withTarget, withType } from "./changes.ts";

const sampleOf = (open: TableInfo) => samples.find(({ id }) => id === open.sample);

export function TargetCard({ open }: { open: TableInfo }) {
  const text = catalogue.value.dataView;
  const { columns, target, task } = open.summary;
  const original = sampleOf(open)?.options ?? {};
  const undo = JSON.stringify(open.options) !== JSON.stringify(original) && (
    <button type="button" class="quiet" onClick={() => reread(original)}>
      {text.reset}
    </button>
  );
  return (
    <Card title={text.predict} aside={undo}>
      <Choice
        label={text.target}
        value={target ?? ""}
        choices={asWritten(columns.map(({ name }) => name))}
        onChoose={(name) => reread(withTarget(open, name))}
      />
      <Choice
        label={text.task}
        value={task}
        choices={choicesOf(text.tasks)}
        onChoose={(chosen) => reread({ ...open.options, target: target ?? undefined, task: chosen })}
      />
      <small>{text.restarts}</small>
    </Card>
  );
}

export function Decisions({ open }: { open: TableInfo }) {
  const text = catalogue.value.dataView;
  const sample = sampleOf(open);
  const remarks = open.summary.columns
    .filter(({ role }) => role === "ignored")
    .flatMap(({ name }) => sample?.remarks?.[name]?.[language.value] ?? []);
  const sentences = [...remarks, ...open.summary.notes.map((note) => describe(note, language.value))];
  // Such a column shows as a category already, so its menu cannot choose that type again.
  const withMarks = open.summary.notes
    .filter(({ code }) => code === "marks-as-missing")
    .map(({ details }) => String(details.column));
  return (
    <Card title={text.decided}>
      <Sentences sentences={sentences} />
      {withMarks.map((column) => (
        <button key={column} type="button" onClick={() => reread(withType(open, column, "category"))}>
          {text.keepMarks(column)}
        </button>
      ))}
      {sentences.length === 0 && <p class="muted">{text.nothingDecided}</p>}
      {sample && (
        <p class="data-credit">
          <small>
            {sample.about[language.value]}
            <br />
            {text.credit(sample.credit, sample.licence)}
          </small>
        </p>
      )}
    </Card>
  );
}

export function Sentences({ sentences }: { sentences: string[] }) {
  return (
    <ul class="data-notes">
      {sentences.map((sentence) => (
        <li key={sentence}>{sentence}</li>
      ))}
    </ul>
  );
}
