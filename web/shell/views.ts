import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import type { Catalogue } from "../../bindings/api/messages/index.ts";
import { TableView } from "../data/TableView.tsx";
import { TrainView } from "../train/TrainView.tsx";
import { lazy } from "../ui/lazy.tsx";

export type ViewName = keyof Catalogue["page"]["views"];

/** In the order of the header's tabs. */
export const views: Record<ViewName, ComponentType> = {
  data: TableView,
  train: TrainView,
  lessons: lazy(async () => (await import("../lessons/LessonsView.tsx")).LessonsView),
};

function viewInAddress(): ViewName {
  const [name = ""] = location.hash.slice(1).split("/");
  return Object.hasOwn(views, name) ? (name as ViewName) : "train";
}

export const view = signal(viewInAddress());

addEventListener("hashchange", () => {
  view.value = viewInAddress();
});
