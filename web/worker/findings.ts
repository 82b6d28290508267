// Trying a finding's change, and sweeping the learning rate.
import { type ConfigPatch, configure, type RateSweep } from "../../bindings/api/index.ts";
import { active, restart, session } from "./session.ts";

export const findings = {
  /** Always a new run, even where the settings are live, so that it can be compared with the old one. */
  tryChange(settings: ConfigPatch): void {
    restart(configure(active().run.config(), settings));
    session.play();
  },

  /** One rate a call, so that other commands land in between. */
  sweepRates: (soFar?: RateSweep): RateSweep => active().run.sweepRates(soFar),
};
