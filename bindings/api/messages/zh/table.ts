import type * as en from "../en/table.ts";

export const tableNotes: typeof en.tableNotes = {
  "not-a-class-index": (d) => `${d.value} 不是类别序号。请用 0、1、2… 为类别编号。`,
  "arrays-do-not-fit": (d) => `${d.x} 个输入值和 ${d.y} 个目标值无法组成 ${d.rows} 个完整的行。`,
};
