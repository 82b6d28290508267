export const tableNotes = {
  "not-a-class-index": (d: { value: number }) => `${d.value} is not a class index. Number the classes 0, 1, 2, …`,
  "arrays-do-not-fit": (d: { x: number; y: number; rows: number }) =>
    `${d.x} input values and ${d.y} target values do not make ${d.rows} whole rows.`,
};
