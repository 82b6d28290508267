import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { deltaflow, json, scratch } from "./command.ts";

const unscaled = ["train", "data/boston.csv", "--preset", "classic", "--scale-inputs", "none"];

test("train prints the root cause with its change, and its symptoms under it", () => {
  const [root, symptom] = json(...unscaled).findings;
  expect(root).toMatchObject({ code: "unscaled-inputs", severity: "problem", columns: ["tax", "NOx"] });
  expect(symptom).toMatchObject({ code: "saturated-units", cause: root.code, layer: 0 });
  expect(deltaflow(...unscaled).stdout).toContain(
    [
      `Problem: ${root.title} [unscaled-inputs]`,
      `  ${root.message}`,
      "  Try: Standardise the inputs",
      "  Symptom: All 16 units in layer 1 are saturated [saturated-units]",
    ].join("\n"),
  );
});

test("a loss that ends huge but finite exits with 1, and the change makes a config for a healthy run", () => {
  const bursting = ["--preset", "wide", "--hidden", "none", "--scale-target", "standard", "--learning-rate", "1.1"];
  const { status, stdout } = deltaflow(
    "train",
    "data/iris.csv",
    "--target",
    "petal width",
    ...bursting,
    "--epochs",
    "20",
    "--json",
  );
  const result = JSON.parse(stdout);
  expect([status, result.status, result.overflow]).toEqual([1, "diverged", null]);
  writeFileSync(
    scratch("cure.json"),
    JSON.stringify({ ...result.config, ...result.findings[0].change.settings, epochs: 500 }),
  );
  const cured = deltaflow("train", "data/iris.csv", "--target", "petal width", "--config", scratch("cure.json"));
  expect(cured.stdout).toContain("This run is healthy.");
});

test("--sweep prints each rate's loss and a suggestion", () => {
  const args = ["train", "data/iris.csv", "--sweep"];
  const { rates, suggested } = json(...args).sweep;
  const lines = deltaflow(...args)
    .stdout.trimEnd()
    .split("\n");
  expect(lines.slice(2, -2).map((line) => Number.parseFloat(line))).toEqual(rates);
  expect(lines.at(-1)).toBe(`Suggested learning rate: ${suggested}`);
});
