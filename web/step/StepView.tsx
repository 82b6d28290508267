import "./walk.css";
import "./step.css";
import "./matrices.css";
import "./cards.css";
import { CheckPage } from "../check/CheckPage.tsx";
import { Troubleshooting } from "../check/Troubleshooting.tsx";
import { subview } from "../shell/views.ts";
import { Menus } from "./Menus.tsx";
import { text } from "./state.ts";
import { Walk, WalkBar } from "./Walk.tsx";

const pages = { run: Walk, paper: Walk, check: CheckPage, troubleshooting: Troubleshooting };
type PageName = keyof typeof pages;

export function StepView() {
  const current = Object.hasOwn(pages, subview.value) ? (subview.value as PageName) : "run";
  const Page = pages[current];
  return (
    <div class="step-view">
      <div class="card step-bar">
        <nav aria-label={text.value.pagesLabel}>
          {(Object.keys(pages) as PageName[]).map((name) => (
            <a
              key={name}
              href={name === "run" ? "#step" : `#step/${name}`}
              aria-current={name === current ? "page" : undefined}
            >
              {text.value.pages[name]}
            </a>
          ))}
        </nav>
        {Page === Walk && <Menus />}
        {Page === Walk && <WalkBar />}
      </div>
      <Page key={current} />
    </div>
  );
}
