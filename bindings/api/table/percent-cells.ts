// A workbook stores 25% as 0.25, and only the cell's style tells. The workbook library reads styles for dates alone.
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";

const stylesPath = "xl/styles.xml";
/** The number formats `0%` and `0.00%` (ECMA-376 part 1, 18.8.30). */
const builtInFormats = ["9", "10"];
/** A cell's opening tag, its formula if it has one, and its value. */
const cellWithValue =
  /(<(?:\w+:)?c\s[^<>]*>)(\s*(?:<(?:\w+:)?f\b[^<>]*>[^<]*(?:<\/(?:\w+:)?f>\s*)?)?<(?:\w+:)?v>)([^<]+)/g;

const tagsOf = (xml: string, name: string) => xml.match(new RegExp(`<(?:\\w+:)?${name}\\s[^<]*`, "g")) ?? [];
const attribute = (tag: string, name: string) => tag.match(new RegExp(`\\s${name}=(["'])(.*?)\\1`))?.[2];
const section = (xml: string, name: string) => xml.split(new RegExp(`</?(?:\\w+:)?${name}\\b`))[1] ?? "";

/** For each cell style, whether it shows a number times 100. A % that is quoted or escaped is only text. */
function percentStyles(xml: string): boolean[] {
  const formats = new Map<string | undefined, boolean>(builtInFormats.map((id) => [id, true]));
  for (const tag of tagsOf(section(xml, "numFmts"), "numFmt")) {
    const code = (attribute(tag, "formatCode") ?? "").replaceAll("&quot;", '"');
    formats.set(attribute(tag, "numFmtId"), code.replace(/"[^"]*"|[\\_*]./g, "").includes("%"));
  }
  return tagsOf(section(xml, "cellXfs"), "xf").map((tag) => formats.get(attribute(tag, "numFmtId")) ?? false);
}

/** The workbook with `25%` as the value of each cell that shows it. */
export function spellPercentCells(bytes: Uint8Array): Uint8Array {
  const styles = unzipSync(bytes, { filter: ({ name }) => name === stylesPath })[stylesPath];
  const isPercent = styles ? percentStyles(strFromU8(styles)) : [];
  if (!isPercent.includes(true)) return bytes;

  const spell = (cell: string, tag: string, between: string, value: string) => {
    if (!isPercent[Number(/\ss=["'](\d+)/.exec(tag)?.[1] ?? 0)] || /\st=["'][^n]/.test(tag)) return cell;
    // A spreadsheet keeps 15 digits. Beyond them, 0.07 × 100 is not 7.
    return `${tag}${between}${Number((Number(value) * 100).toPrecision(15))}%`;
  };
  const parts = unzipSync(bytes);
  for (const [path, part] of Object.entries(parts)) {
    if (/^xl\/worksheets\/[^/]+\.xml$/.test(path)) parts[path] = strToU8(strFromU8(part).replace(cellWithValue, spell));
  }
  return zipSync(parts, { level: 0 });
}
