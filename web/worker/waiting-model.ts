import type { Model } from "../../bindings/api/index.ts";

/** A model that was opened before the file with its columns. */
export const waiting = {
  model: undefined as Model | undefined,

  keep(model: Model): void {
    this.forget();
    this.model = model;
  },

  forget(): void {
    this.model?.dispose();
    this.model = undefined;
  },
};
