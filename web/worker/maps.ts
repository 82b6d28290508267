import { lossSurface, type MapOptions, responseMap } from "../../bindings/api/index.ts";
import { active } from "./session.ts";

export const maps = {
  /** Null if another table has been opened since the page chose these columns. */
  responseMap(options: MapOptions) {
    const { run } = active();
    const names = run.schema().inputs.map(({ name }) => name);
    return names.includes(options.across) && names.includes(options.up) ? responseMap(run, options) : null;
  },

  lossSurface: () => lossSurface(active().run),
};
