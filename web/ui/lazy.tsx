import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { report } from "../state/problem.ts";

/** A component whose code is fetched when it is first shown, which keeps the first visit small. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  const loaded = signal<ComponentType<Props> | null>(null);
  let asked = false;
  return (props: Props) => {
    if (!asked) load().then((component) => (loaded.value = component), report);
    asked = true;
    const Loaded = loaded.value;
    return Loaded && <Loaded {...props} />;
  };
}
