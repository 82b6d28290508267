const outlines = {
  play: "M4.5 3v10l8.5-5z",
  pause: "M4.5 3.5h1.6v9H4.5zM9.9 3.5h1.6v9H9.9z",
  step: "M3.5 3.5v9L10 8zM12.5 3.5v9",
  reset: "M3 8a5 5 0 1 0 1.7-3.75L3 5.8M3 2.8v3h3",
  open: "M8 10.5v-8M5 5.3l3-3 3 3M2.5 10v3.5h11V10",
  save: "M8 2.5v8M5 7.7l3 3 3-3M2.5 10v3.5h11V10",
  plus: "M8 3.5v9M3.5 8h9",
  minus: "M3.5 8h9",
  close: "M4.5 4.5l7 7M11.5 4.5l-7 7",
  live: "M9 2.5 4 9h3.5L7 13.5 12 7H8.5z",
};

const filled = new Set(["play", "pause", "live"]);

export function Icon({ name }: { name: keyof typeof outlines }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={outlines[name]} fill={filled.has(name) ? "currentColor" : "none"} />
    </svg>
  );
}
