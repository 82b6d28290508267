import { Command, Option } from "commander";
import {
  type CheckOptions,
  type CheckResult,
  checkCode,
  checkWords,
  type SideBySide,
  verdictOf,
} from "../api/index.ts";
import { namingFile, readNpzBytes } from "./files.ts";
import { aligned, words as commandWords, language, printJson, printLines } from "./output.ts";

const words = checkWords[language];
const digits = (value = 0) => String(Number(value.toPrecision(6)));
const prefixed = (prefix: string, text: string) => text.split("\n").map((line) => prefix + line);

/** Each array at the cell where it is furthest from the right one. */
function overview({ layers }: CheckResult): string[] {
  const rows = layers.flatMap((layer, l) =>
    (["W", "b"] as const).map((part) => {
      const { theirs, right, worst, columns } = layer[part];
      const outcome = part === "b" ? ["", ""] : [String(l + 1), layer.agrees ? words.agrees : words.differs];
      const cell = `[${Math.floor(worst / columns)}, ${worst % columns}]`;
      return [...outcome, `grad_${l}_${part}`, cell, digits(theirs[worst]), digits(right[worst])];
    }),
  );
  return aligned([words.command.headings, ...rows]);
}

/** The first rows and columns of both. `--json` has them all. */
function bothSets(name: string, { theirs, right, rows, columns }: SideBySide): string[] {
  const shown = Math.min(columns, 4);
  const row = (values: Float64Array, i: number) =>
    Array.from(values.subarray(i * columns, i * columns + shown), digits);
  const heading = (label: string) => [`${name}: ${label}`, ...Array<string>(shown - 1).fill("")];
  const body = Array.from({ length: Math.min(rows, 8) }, (_, i) => [...row(theirs, i), "|", ...row(right, i)]);
  return ["", ...aligned([[...heading(words.yours), "|", ...heading(words.right)], ...body])];
}

function asText(result: CheckResult): string[] {
  const { headline, findings, remarks } = verdictOf(result, language);
  const { layer, layers, mistakes } = result;
  const unexplained = mistakes.includes("unknown") && layer !== null && layers[layer];
  return [
    headline,
    ...findings.flatMap(({ title, why, lines }) => [
      "",
      title,
      why,
      ...prefixed("  - ", lines.wrong),
      ...prefixed("  + ", lines.right),
    ]),
    "",
    words.lossUsed(result.loss, result.rows),
    ...(result.fromUpdate ? [words.fromUpdate] : []),
    ...overview(result),
    ...(unexplained
      ? (["W", "b"] as const).flatMap((part) => bothSets(`grad_${layer}_${part}`, unexplained[part]))
      : []),
    "",
    ...remarks,
  ];
}

async function action(path: string, options: { activation: string; loss?: CheckOptions["loss"]; json?: boolean }) {
  const bytes = await readNpzBytes(path);
  const activations = options.activation.split(/[,，]/);
  const result = await namingFile(path, () => checkCode(bytes, { activations, loss: options.loss }));
  if (options.json) {
    const { headline, findings, remarks } = verdictOf(result, language);
    const message = [headline, ...findings.map(({ title, why }) => `${title}: ${why}`), ...remarks].join(" ");
    printJson({ ...result, findings, message });
  } else printLines(asText(result));
  if (result.verdict === "mistake") process.exitCode = 1;
}

export function checkCommand(): Command {
  return new Command("check")
    .description(words.command.description)
    .argument("<gradients.npz>", words.command.file)
    .requiredOption("--activation <list>", words.command.activation)
    .addOption(new Option("--loss <name>", words.command.loss).choices(["mse", "cross-entropy"]))
    .option("--json", commandWords.json)
    .action(action);
}
