import type * as en from "../en/check-notes.ts";
import { tuple } from "../shapes.ts";

const unreadable: Record<string, string> = {
  "not-an-npz": "这不是 .npz 文件。请用 np.savez 保存数组，不要用 np.save 或 pickle。",
  "npz-too-large": "文件太大，无法检查。请只保存一个小批次。",
};

function shapeHint({ array, shape, expected }: { array: string; shape: number[]; expected: number[] }): string {
  const [rows, columns] = expected;
  if (shape.length === 2 && shape[0] === columns && shape[1] === rows) {
    return "它被转置了：deltaflow 中每个样本占一行，W 为“输入 × 单元”。请保存它的 .T。";
  }
  if (array.endsWith("_b") && shape[1] === columns) return "请用 axis=0 对整个批次的 δ 求和。";
  return /^(grad|after)/.test(array) ? "请检查预测值与 y 的形状是否相同。" : "";
}

export const checkNotes: typeof en.checkNotes = {
  "check-file-unreadable": (d) => unreadable[d.why] ?? ".npz 文件不完整或已损坏。",
  "check-array-absent": (d) => `文件中没有数组 ${d.array}，其形状应为 ${tuple(d.expected)}。`,
  "check-wrong-shape": (d) =>
    `数组 ${d.array} 的形状是 ${tuple(d.shape, "0")}，应为 ${tuple(d.expected)}。${shapeHint(d)}`,
  "check-not-finite": (d) => `数组 ${d.array} 含有 NaN 或无穷大。请在数值溢出之前保存第一步。`,
  "check-forgot-copy": () => "更新前后的权重完全相同。更新把已保存的数组也改了：保存时请加上 .copy()。",
  "check-bad-rate": (d) => `learning_rate 是 ${d.rate}，它必须大于 0。`,
  "check-no-such-class": (d) =>
    `数组 y 含有类别 ${d.index}，但 ${d.classes} 个输出对应的类别是 0 到 ${d.classes - 1}。`,
  "check-needs-classes": () => "交叉熵需要至少两个输出，且 y 须为类别序号，或每行之和为 1 的独热编码。",
  "check-activation-count": (d) =>
    `指定了 ${d.given} 个激活函数，而文件有 ${d.hidden} 个隐藏层。请每层指定一个，或只指定一个供各层共用。输出层不需要。`,
  "check-activation-unknown": (d) => `“${d.name}”不是可检查的隐藏层激活函数。请从 ${d.known.join("、")} 中选择。`,
  "check-too-deep": (d) => `文件中的隐藏层超过了 ${d.limit} 个。`,
  "check-too-many-rows": (d) =>
    `数组 x 有 ${d.rows} 行，而这个网络的上限是 ${d.limit} 行。请保存更小的批次：8 行就够了。`,
  "trace-too-large": (d) => `${d.rows} 行的批次对这个网络来说太大，无法单步查看。请把批大小设为 ${d.limit} 或更小。`,
  "trace-no-such-cell": () => "这次更新中没有这样的步骤、行或单元。",
};
