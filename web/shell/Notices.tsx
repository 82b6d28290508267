import { catalogue, explain, words } from "../state/language.ts";
import { forgetModel, waitingModel } from "../state/model.ts";
import { problem } from "../state/problem.ts";
import { info } from "../state/run.ts";
import { cancelReading, reading } from "../state/table.ts";
import { Icon } from "../ui/Icon.tsx";

const columnsShown = 12;

export function Notices() {
  const text = words.value.shell;
  const failed = problem.value;
  const waiting = waitingModel.value;
  return (
    <div class="notices">
      {reading.value && (
        <div class="notice slow" role="status">
          <p>{text.reading(reading.value.name)}</p>
          <progress value={reading.value.progress} aria-label={text.reading(reading.value.name)} />
          <button type="button" onClick={cancelReading}>
            {catalogue.value.dataView.cancel}
          </button>
        </div>
      )}
      {failed && (
        <div class="notice bad" role="alert">
          <p>
            {failed.file && <strong>{text.cannotOpen(failed.file)} </strong>}
            {explain(failed.error)} {failed.file && info.value && text.runKept}
          </p>
          <button type="button" class="quiet" aria-label={text.dismiss} onClick={() => (problem.value = null)}>
            <Icon name="close" />
          </button>
        </div>
      )}
      {waiting && (
        <div class="notice" role="status">
          <p>
            {text.modelWaits(waiting.file)} {waiting.columns.slice(0, columnsShown).join(", ")}
            {waiting.columns.length > columnsShown && ", …"}
          </p>
          <button type="button" onClick={forgetModel}>
            {text.forgetModel}
          </button>
        </div>
      )}
    </div>
  );
}
