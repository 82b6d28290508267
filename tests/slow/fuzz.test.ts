import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { toolchain } from "../../tools/tasks/install.mjs";

const seeds = [
  "-1.5e3",
  "($1,234.50)",
  "1.234,5 €",
  "３３５万元/平",
  "Thu, 29th Feb 2024 1:05:09.5 pm +01:00",
  "01/02/24",
  "2024年1月",
  "20240131T103000",
  "Area (m²)",
];
const runs = 1_000_000;

test("the number and date parsers survive fuzzing under sanitizers", () => {
  const { env, prefix } = toolchain();
  mkdirSync("build/fuzz/corpus", { recursive: true });
  for (const [i, seed] of seeds.entries()) writeFileSync(`build/fuzz/corpus/seed-${i}`, seed);

  const sources = [
    "tests/fuzz/parsers.cpp",
    ...["date", "number", "text", "units"].map((name) => `engine/table/${name}.cpp`),
  ];
  const checks = ["-fsanitize=fuzzer,address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS"];
  const flags = ["-std=c++23", "-O1", "-Iengine", "-isystem", `${prefix}/include`, ...checks];
  execFileSync("clang++", [...flags, ...sources, "-o", "build/fuzz/parsers"], { env });

  const options = [`-runs=${runs}`, "-seed=1", "-max_len=64", "-artifact_prefix=build/fuzz/", "build/fuzz/corpus"];
  const { status, stderr } = spawnSync("build/fuzz/parsers", options, { env, encoding: "utf8", maxBuffer: 2 ** 28 });
  expect(status, stderr.slice(-3000)).toBe(0);
  expect(stderr).toContain(`Done ${runs} runs`);
});
