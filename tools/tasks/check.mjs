import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { compile, configure } from "./build.mjs";
import { clangTidy, toolchain } from "./install.mjs";
import { root, run, runPackage } from "./shell.mjs";

function cppFiles() {
  const args = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "*.cpp", "*.hpp"];
  const listed = execFileSync("git", args, { cwd: root, encoding: "utf8" }).split("\0");
  return listed.filter((file) => file && existsSync(join(root, file)));
}

export function format() {
  run("clang-format", ["-i", ...cppFiles()], toolchain().env);
  runPackage("biome", ["check", "--write"]);
}

/** Formatters, Biome's linter and the type checker. Needs the built engine, for its types. */
export function lint() {
  run("clang-format", ["--dry-run", "--Werror", ...cppFiles()], toolchain().env);
  runPackage("biome", ["ci", "--error-on-warnings"]);
  runPackage("tsc", []);
}

/** @param {string[]} patterns Only the files whose paths match; all of them by default. */
export function tidy(patterns) {
  const { env } = toolchain();
  const common = ["-quiet", "-j", String(availableParallelism()), "-clang-tidy-binary", clangTidy()];
  for (const preset of ["sanitize", "wasm"]) {
    configure(preset);
    run("cmake", ["--build", "--preset", preset, "--target", "build.ninja"], env);
  }
  run("run-clang-tidy", [...common, "-p", "build/sanitize", ...patterns], env);

  // The glue only compiles against Emscripten's headers.
  const emscripten = execFileSync("em++", ["--cflags", "-msimd128", "-msse4.2"], { env, encoding: "utf8" })
    .trim()
    .split(" ");
  const flags = emscripten.filter((flag, i) => flag !== "-mllvm" && emscripten[i - 1] !== "-mllvm");
  const glue = ["-p", "build/wasm", "-source-filter=.*/bindings/embind/.*", "-allow-no-checks"];
  run("run-clang-tidy", [...common, ...glue, ...flags.map((flag) => `-extra-arg=${flag}`), ...patterns], env);
}

/**
 * @param {string} preset
 * @param {string[]} args Catch2's arguments, such as a tag.
 */
export function testEngine(preset, args) {
  compile(preset);
  run(join(root, "build", preset, "tests/engine/engine_tests"), args, toolchain().env);
}
