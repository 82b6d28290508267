import { tuple } from "../shapes.ts";

type Shaped = { array: string; expected: number[] };

const unreadable: Record<string, string> = {
  "not-an-npz": "This is not an .npz file. Save the arrays with np.savez, not np.save or pickle.",
  "npz-too-large": "The file is too large to check. Save one small batch.",
};

function shapeHint({ array, shape, expected }: Shaped & { shape: number[] }): string {
  const [rows, columns] = expected;
  if (shape.length === 2 && shape[0] === columns && shape[1] === rows) {
    return " It is transposed: deltaflow has a row for each example, and W as inputs × units. Save its .T.";
  }
  if (array.endsWith("_b") && shape[1] === columns) return " Sum δ over the batch, with axis=0.";
  return /^(grad|after)/.test(array) ? " Check that your prediction and y have the same shape." : "";
}

export const checkNotes = {
  "check-file-unreadable": (d: { why: string }) => unreadable[d.why] ?? "The .npz file is cut off or damaged.",
  "check-array-absent": (d: Shaped) => `The file has no array ${d.array}. Expected one of shape ${tuple(d.expected)}.`,
  "check-wrong-shape": (d: Shaped & { shape: number[] }) =>
    `The array ${d.array} has the shape ${tuple(d.shape, "0")}. Expected ${tuple(d.expected)}.${shapeHint(d)}`,
  "check-not-finite": (d: { array: string }) =>
    `The array ${d.array} holds NaN or infinity. Save the first step, before the numbers blow up.`,
  "check-forgot-copy": () =>
    "The weights before and after the update are the same. The update changed the saved arrays too: save them with .copy().",
  "check-bad-rate": (d: { rate: number }) => `learning_rate is ${d.rate}. It must be above 0.`,
  "check-no-such-class": (d: { index: number; classes: number }) =>
    `The array y holds the class ${d.index}, but with ${d.classes} outputs the classes are 0 to ${d.classes - 1}.`,
  "check-needs-classes": () =>
    "Cross-entropy needs two outputs or more, and y as class indices or as one-hot rows that each add up to 1.",
  "check-activation-count": (d: { given: number; hidden: number }) =>
    `Activations named: ${d.given}. Hidden layers in the file: ${d.hidden}. Name one for each, or one for all. The output layer takes none.`,
  "check-activation-unknown": (d: { name: string; known: string[] }) =>
    `"${d.name}" is no activation of a hidden layer that can be checked. Choose from ${d.known.join(", ")}.`,
  "check-too-deep": (d: { limit: number }) => `The file has more than ${d.limit} hidden layers.`,
  "check-too-many-rows": (d: { rows: number; limit: number }) =>
    `The array x has ${d.rows} rows, and the limit for this network is ${d.limit}. Save a smaller batch: 8 rows are enough.`,
  "trace-too-large": (d: { rows: number; limit: number }) =>
    `A batch of ${d.rows} rows is too large to step through in this network. Set the batch size to ${d.limit} or less.`,
  "trace-no-such-cell": () => "This update has no such step, row or unit.",
};
