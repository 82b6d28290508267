/** How a table was read, in words: for `deltaflow inspect` and the Data view. */
export const inspect = {
  description: "show how a file is read",
  file: "a CSV file or its like, or an .xlsx workbook",
  json: "print the result as JSON",
  options: {
    target: "the column to predict (repeats)",
    task: "predict an amount or a class",
    ignore: "leave a column out (repeats)",
    input: "use a column that would be left out (repeats)",
    type: "read a column as number, category, date or text (repeats)",
    headerRow: "the row with the column names; 0 for none",
    sheet: "the sheet of a workbook, by name or number",
    encoding: "the text encoding, such as UTF-8 or GB18030",
    delimiter: "what stands between cells",
    decimal: "the decimal mark, for numbers such as 1,234",
    dateOrder: "the order in dates such as 01/02/2024",
  },
  size: (rows: number, columns: number) =>
    `${rows.toLocaleString("en")} ${rows === 1 ? "row" : "rows"}, ${columns} ${columns === 1 ? "column" : "columns"}`,
  headings: { column: "Column", type: "Type", role: "Role", unit: "Unit", missing: "Missing", values: "Values" },
  types: { number: "number", category: "category", date: "date", text: "text" },
  roles: { input: "input", target: "target", ignored: "ignored" },
  tasks: { regression: "regression", classification: "classification" },
  delimiters: { comma: "commas", semicolon: "semicolons", tab: "tabs", pipe: "pipes", spaces: "spaces" },
  range: (low: string, high: string) => `${low} to ${high}`,
  mean: (mean: string) => `mean ${mean}`,
  levels: (count: number) => `${count.toLocaleString("en")} ${count === 1 ? "label" : "labels"}`,
};
