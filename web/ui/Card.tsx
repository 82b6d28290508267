import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

interface Props {
  title: string;
  class?: string;
  children: ComponentChildren;
}

export function Card({ title, aside, class: name = "", children }: Props & { aside?: ComponentChildren }) {
  return (
    <section class={`card ${name}`} aria-label={title}>
      <header>
        <h2>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

/** Its contents exist only while it is open. */
export function Fold({ title, class: name = "", children }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <details class={`fold ${name}`} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {open && children}
    </details>
  );
}
