import { useRef } from "preact/hooks";
import { samples } from "../../data/samples.ts";
import { language, words } from "../state/language.ts";
import { openFile, openSample, reading, table } from "../state/table.ts";
import { count } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";

export function TablePicker() {
  const picker = useRef<HTMLInputElement>(null);
  const text = words.value.shell;
  const open = table.value;
  return (
    <div class="table-picker" aria-busy={reading.value !== null}>
      <select
        aria-label={text.table}
        value={open?.sample ?? ""}
        onChange={(event) => openSample(event.currentTarget.value)}
      >
        {!open?.sample && <option value="">{open?.name}</option>}
        {samples.map(({ id, name }) => (
          <option key={id} value={id}>
            {name[language.value]}
          </option>
        ))}
      </select>
      {open && <span class="muted">{text.rows(count(open.summary.rows))}</span>}
      <button type="button" title={text.openHelp} onClick={() => picker.current?.click()}>
        <Icon name="open" /> {text.open}
      </button>
      <input
        type="file"
        hidden
        ref={picker}
        onChange={({ currentTarget: input }) => {
          const [file] = input.files ?? [];
          if (file) void openFile(file);
          // Or choosing the same file again would not count as a change.
          input.value = "";
        }}
      />
    </div>
  );
}
