import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { samples } from "../../data/samples.ts";
import { problemsOf, startOn } from "../api/diagnosis-tables.ts";
import { open } from "../api/read.ts";

test.each(samples)("default raises no problem on $id over 10 seeds, on the way or at the end", async (sample) => {
  const table = (await open(readFileSync(`data/${sample.file}`))).read(sample.options);
  for (let seed = 1; seed <= 10; seed++) {
    const run = startOn(table, "default", { seed });
    for (let untilEpoch = 1; !run.status().ending; untilEpoch += Math.ceil(untilEpoch / 4)) {
      run.advance({ untilEpoch });
      expect(problemsOf(run), `seed ${seed}, epoch ${untilEpoch}`).toEqual([]);
    }
    run.dispose();
  }
});
