import "./train.css";
import "./results/results.css";
import { info } from "../state/run.ts";
import { settingsInfo } from "../state/worker.ts";
import { LayersCard } from "./layers/LayersCard.tsx";
import { NetworkCard } from "./network/NetworkCard.tsx";
import { CurvesCard } from "./results/CurvesCard.tsx";
import { ErrorCard } from "./results/ErrorCard.tsx";
import { FitCard } from "./results/FitCard.tsx";
import { RunsCard } from "./results/RunsCard.tsx";
import { SettingsPanel } from "./settings/SettingsPanel.tsx";
import { Tools } from "./tools/Tools.tsx";

export function TrainView() {
  const run = info.value;
  if (!run || !settingsInfo.value) return null;
  return (
    <div class="train">
      <SettingsPanel info={run} settings={settingsInfo.value} />
      <NetworkCard info={run} />
      <div class="stack results">
        <ErrorCard info={run} />
        <CurvesCard info={run} />
        {run.layout.task === "classification" && <CurvesCard info={run} accuracy />}
        <FitCard info={run} />
        <RunsCard info={run} />
      </div>
      <div class="stack details">
        <LayersCard info={run} />
        <Tools info={run} />
      </div>
    </div>
  );
}
