import "./network.css";
import { useRef } from "preact/hooks";
import type { Snapshot } from "../../../bindings/api/index.ts";
import { change } from "../../state/config.ts";
import { words } from "../../state/language.ts";
import { snapshot } from "../../state/run.ts";
import { Card } from "../../ui/Card.tsx";
import { count, number } from "../../ui/format.ts";
import { useSize } from "../../ui/hooks.ts";
import { Icon } from "../../ui/Icon.tsx";
import type { RunInfo } from "../../worker/session.ts";
import { mapsShown, toggleMaps } from "../maps/state.ts";
import { Refused } from "../settings/Refused.tsx";
import { columnPositions, leastWidth } from "./geometry.ts";
import { Headers, headerControl } from "./Headers.tsx";
import { Picture } from "./Picture.tsx";
import { deltaRadius, deltaSize } from "./scales.ts";

function LivePicture({ info }: { info: RunInfo }) {
  return snapshot.value && <Picture layout={info.layout} latest={snapshot.value} />;
}

/** Without a pass, for the run's latest. */
export function DeltaMeters({ positions, pass }: { positions: number[]; pass?: Snapshot | null }) {
  return (
    <div class="delta-meters" title={words.value.network.meanDelta}>
      {(pass ?? snapshot.value)?.layers.map(({ meanDelta }, layer) => (
        <small key={layer} style={{ left: `${positions[layer + 1]}px`, "--filled": `${100 * deltaSize(meanDelta)}%` }}>
          |δ| <span data-testid="mean-delta">{number(meanDelta, 2)}</span>
        </small>
      ))}
    </div>
  );
}

const deltaMarks: [number, string][] = [
  [1e-5, "10⁻⁵"],
  [1e-3, "10⁻³"],
  [1e-1, "0.1"],
];

function Legend() {
  const text = words.value.network.legend;
  return (
    <ul class="legend">
      <li>
        {text.weight} <i class="bar positive" /> + <i class="bar negative" /> −
      </li>
      <li>
        {text.value} <i class="dot value" /> + <i class="dot" /> −
      </li>
      <li>
        {text.delta}
        {deltaMarks.map(([delta, label]) => (
          <span key={label}>
            <i class="dot delta" style={{ width: `${2 * deltaRadius(delta)}px` }} /> {label}
          </span>
        ))}
      </li>
      <li>
        <i class="dot dead" /> {text.dead}
      </li>
    </ul>
  );
}

export function NetworkCard({ info }: { info: RunInfo }) {
  const stage = useRef<HTMLDivElement>(null);
  const positions = columnPositions(info.layout, useSize(stage).width);
  const text = words.value.network;
  const aside = (
    <>
      <small class="parameters">{text.parameters(count(info.layout.parameters))}</small>
      <button type="button" class="small" title={text.mapsHelp} aria-pressed={mapsShown.value} onClick={toggleMaps}>
        {text.maps}
      </button>
      <button
        type="button"
        class="small"
        onClick={() => change(headerControl, ({ hidden }) => ({ hidden: [...hidden, {}] }))}
      >
        <Icon name="plus" /> {text.add}
      </button>
    </>
  );
  return (
    <Card title={text.title} class="network" aside={aside}>
      <Refused control={headerControl} />
      <div class="stage-scroll">
        <div class="stage" ref={stage} style={{ minWidth: `${leastWidth(info.layout)}px` }}>
          <Headers info={info} positions={positions} />
          <LivePicture info={info} />
          <DeltaMeters positions={positions} />
        </div>
      </div>
      <Legend />
    </Card>
  );
}
