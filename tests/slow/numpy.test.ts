import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { deltaflow, json, scratch } from "../api/command.ts";

const python = (input) => execFileSync(process.env.PYTHON, ["-"], { input, cwd: scratch(), encoding: "utf8" });

symlinkSync(resolve("data"), scratch("data"));
deltaflow("train", "data/boston.csv", "--out", scratch("boston.npz"));
const { predictions } = json("predict", scratch("boston.npz"), "data/boston.csv");

test("the NumPy lines in the docs reproduce a prediction", () => {
  const [, script] = /```python\n([^`]*)```/.exec(readFileSync("docs/model-file.md", "utf8"));
  expect(Number(python(script)) / predictions[0]).toBeCloseTo(1, 5);
});

test("a model that NumPy wrote again, compressed and in Fortran's order, is the same model", () => {
  python(`
import numpy as np, zipfile
model = np.load("boston.npz")
np.savez_compressed("again.npz", **{k: np.asfortranarray(model[k]) for k in model.files if k != "model.json"})
with zipfile.ZipFile("again.npz", "a") as archive: archive.writestr("model.json", model["model.json"])
`);
  expect(json("predict", scratch("again.npz"), "data/boston.csv").predictions).toEqual(predictions);
});

test("the committed PyTorch fixture is what its script makes", () => {
  const made = JSON.parse(python(readFileSync("tests/fixtures/pytorch/make.py", "utf8")));
  const committed = JSON.parse(readFileSync("tests/fixtures/pytorch/cases.json", "utf8"));
  expect(made.map(({ name }) => name)).toEqual(committed.map(({ name }) => name));
  for (const [i, { predictions }] of committed.entries()) {
    expect(made[i].predictions).toEqual(predictions.map((value) => expect.closeTo(value, 4)));
  }
});
