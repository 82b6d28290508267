import { checkWords, verdictOf } from "../../bindings/api/check/verdict.ts";
import type { CheckResult, SideBySide } from "../../bindings/api/index.ts";
import { choiceLabel, language } from "../state/language.ts";
import { heatGround } from "../step/heat.ts";
import { figure } from "../step/symbols.ts";
import { layerName } from "../train/names.ts";
import { Card } from "../ui/Card.tsx";

const block = { rows: 6, columns: 5 };

export function LineChange({ wrong, right }: { wrong: string; right: string }) {
  const words = checkWords[language.value].page;
  return (
    <div class="line-change">
      <figure class="wrong">
        <figcaption>{words.typical}</figcaption>
        <code>{wrong}</code>
      </figure>
      <figure>
        <figcaption>{words.change}</figcaption>
        <code>{right}</code>
      </figure>
    </div>
  );
}

/** At most `most` positions in a row, with `position` among them. */
function around(position: number, size: number, most: number): number[] {
  const length = Math.min(size, most);
  const first = Math.min(size - length, position - (position % most));
  return Array.from({ length }, (_, i) => first + i);
}

/** Of a large gradient, the block where the two are furthest apart. Rows and columns count from 0, as in NumPy. */
function Pair({ name, pair }: { name: string; pair: SideBySide }) {
  const words = checkWords[language.value];
  const rows = around(Math.floor(pair.worst / pair.columns), pair.rows, block.rows);
  const columns = around(pair.worst % pair.columns, pair.columns, block.columns);
  const cellsOf = (values: Float64Array) =>
    rows.map((row) => columns.map((column) => values[row * pair.columns + column] ?? 0));
  const sides = [
    { label: words.yours, cells: cellsOf(pair.theirs) },
    { label: words.right, cells: cellsOf(pair.right) },
  ];
  const largest = Math.max(...sides.flatMap(({ cells }) => cells.flat().map(Math.abs)).filter(Number.isFinite));
  return (
    <div class="pair" data-array={name}>
      {sides.map(({ label, cells }) => (
        <figure key={label} class="matrix">
          <figcaption>
            <strong>{label}</strong>{" "}
            <small>
              <code>{name}</code> · {pair.rows}×{pair.columns}
            </small>
          </figcaption>
          <table>
            <thead>
              <tr>
                <td />
                {columns.map((column) => (
                  <th key={column} scope="col">
                    {column}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {cells.map((values, i) => (
                <tr key={rows[i]}>
                  <th scope="row">{rows[i]}</th>
                  {values.map((value, j) => (
                    <td key={columns[j]} style={{ background: heatGround(value, largest) }} title={String(value)}>
                      {figure(value)}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </figure>
      ))}
    </div>
  );
}

export function Result({ result }: { result: CheckResult }) {
  const words = checkWords[language.value];
  const { headline, findings, remarks } = verdictOf(result, language.value);
  const { layers, loss, rows, fromUpdate } = result;
  return (
    <>
      <section class={`card verdict ${result.verdict}`} aria-label={words.page.result}>
        <h2>{headline}</h2>
        {findings.map(({ title, why, lines }) => (
          <div key={title}>
            <h3>{title}</h3>
            <p>{why}</p>
            <LineChange {...lines} />
          </div>
        ))}
        <ul>
          {remarks.map((remark) => (
            <li key={remark}>{remark}</li>
          ))}
        </ul>
      </section>
      <Card
        title={words.page.numbers}
        aside={
          <small>
            {words.lossUsed(choiceLabel(loss), rows)} {fromUpdate && words.fromUpdate}
          </small>
        }
      >
        {[...layers.entries()].reverse().map(([l, { agrees, W, b }]) => (
          <details key={l} class="fold" open={l === (result.layer ?? layers.length - 1)}>
            <summary>
              <span>
                {layerName(l, layers.length)}{" "}
                <b class={agrees ? "agrees" : "refused"}>{agrees ? `✓ ${words.agrees}` : `✗ ${words.differs}`}</b>
              </span>
            </summary>
            <Pair name={`grad_${l}_W`} pair={W} />
            <Pair name={`grad_${l}_b`} pair={b} />
          </details>
        ))}
      </Card>
    </>
  );
}
