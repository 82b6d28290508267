import type { Histogram, LayerStatistics } from "../../../bindings/api/index.ts";
import { tick } from "../../ui/format.ts";

const [width, height] = [100, 60];

function bars({ counts }: Histogram): string {
  const tallest = Math.max(1, ...counts);
  const pitch = width / counts.length;
  // Square roots, or one tall bin (a ReLU's zeros) would flatten all the others.
  const bar = (rows: number, bin: number) =>
    `M${bin * pitch} ${height}v${(-height * Math.sqrt(rows / tallest)).toFixed(1)}h${pitch * 0.85}V${height}z`;
  return Array.from(counts, bar).join("");
}

/** Two digits, or one where a long exponent needs the room. */
const rangeEnd = (value: number) => tick(Number(value.toPrecision(Math.abs(value) < 1e-9 ? 1 : 2)));

function Range({ low, high }: Histogram) {
  return (
    <small class="range">
      <span>{rangeEnd(low)}</span> <span>{rangeEnd(high)}</span>
    </small>
  );
}

export function HistogramPlot({ label, histogram, colour }: { label: string; histogram: Histogram; colour: string }) {
  return (
    <>
      <svg viewBox={`0 0 ${width} ${height}`} preserveAspectRatio="none" role="img" aria-label={label}>
        <path d={bars(histogram)} fill={`var(--${colour})`} />
      </svg>
      <Range {...histogram} />
    </>
  );
}

/** f and f′, over the spread of the z that the layer now gets. */
export function ActivationPlot({ label, layer: { curve, z } }: { label: string; layer: LayerStatistics }) {
  const line = (values: Float32Array, low: number, high: number) => {
    const y = (value: number) => height - 2 - ((height - 4) * (value - low)) / (high - low || 1) || 0;
    return `M${Array.from(values, (value, i) => `${(i * width) / (values.length - 1)} ${y(value).toFixed(1)}`).join("L")}`;
  };
  const both = [...curve.value, ...curve.slope];
  const [low, high] = [Math.min(0, ...both), Math.max(...both)];
  return (
    <>
      <svg viewBox={`0 0 ${width} ${height}`} preserveAspectRatio="none" role="img" aria-label={label}>
        <path d={bars(z)} fill="var(--faint)" opacity="0.4" />
        <path class="line" d={line(curve.slope, low, high)} stroke="var(--delta)" />
        <path class="line" d={line(curve.value, low, high)} stroke="var(--value)" />
      </svg>
      <Range {...z} />
    </>
  );
}
