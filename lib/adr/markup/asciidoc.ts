// AsciiDoc as Markdown. Includes and conditions are not followed.

import { bareWords, FIELD_NAMES } from "../vocabulary.ts";
import { link, nextLine, table } from "./pieces.ts";

const ATTRIBUTE = /^:([\w-]+!?):(?:\s+(.*))?$/;
const VERBATIM = /^(-{4,}|\.{4,}|\+{4,}|`{3})/;
/** Comments, block attributes, anchors, block macros and the edges of blocks that hold prose. */
const UNSEEN = /^(\/\/.*|\[.*\]|[a-z]+::\S*\[.*\]|={4,}|\*{4,}|_{4,}|--|\+|<<<)$/;
const REVISION = /^(?:v?\d[\w.]*, )?(\d{4}-\d\d-\d\d)(?::.*)?$/;
/** A cell may open with its span, alignment or style, as in `2+|` or `h|`. */
const CELL = /(?:(?<=^|\s)[\d.+*<>^]{0,6}[adehlms]?)?(?<!\\)\|/;

export function fromAsciiDoc(source: string[]): string[] {
  const lines = source.map((line) => line.trimEnd());
  const attributes = new Map<string, string>();
  const inline = (text: string): string =>
    inlineMarkup(text.replace(/\{([\w-]+)\}/g, (whole, name) => attributes.get(name) ?? whole));
  const out: string[] = [];
  while (out.length < lines.length) {
    const at = out.length;
    const line = lines[at];
    const inner = (edge: string): string[] =>
      lines.slice(at + 1, nextLine(lines, at + 1, (next) => next === edge));
    const [, name, value = ""] = ATTRIBUTE.exec(line) ?? [];
    let block: string[];
    if (/^\/{4,}$/.test(line)) block = ["", ...inner(line).fill(""), ""];
    else if (VERBATIM.test(line)) block = ["```", ...inner(VERBATIM.exec(line)![0]), "```"];
    else if (/^\|={3,}$/.test(line)) {
      const cells = inner(line);
      block = table(rowsOf(cells, lines[at - 1]).map((row) => row.map(inline)), cells.length + 2);
    } else if (name) {
      attributes.set(name, value);
      block = [attributeLine(name, inline(value))];
    } else if (UNSEEN.test(line)) block = [""];
    else if (isUnderlined(line, lines[at + 1])) {
      block = [`${"#".repeat("=-~^".indexOf(lines[at + 1][0]) + 1)} ${inline(line)}`, ""];
    } else block = [textLine(inline(line), /^= /.test(lines[at - 2] ?? ""))];
    for (const text of block) out.push(text);
  }
  return out.slice(0, lines.length);
}

/** The older form of a heading. Its line is as long as its words, which tells it from a block. */
function isUnderlined(line: string, next = ""): boolean {
  return /^[\p{L}\d]/u.test(line) && /^([=~^-])\1+$/.test(next) &&
    Math.abs(line.length - next.length) < 2;
}

function attributeLine(name: string, value: string): string {
  const label = name.replace(/^(page|adr)-/, "").replace(/^revdate$/, "date");
  return FIELD_NAMES.has(bareWords(label)) ? `- ${label}: ${value}` : "";
}

function textLine(line: string, followsAuthor: boolean): string {
  const nested = (marks: string, mark: string): string =>
    `${"   ".repeat(marks.length - 1)}${mark} `;
  return (followsAuthor ? line.replace(REVISION, "Date: $1") : line)
    .replace(/^={1,6}(?= )/, (marks) => "#".repeat(marks.length))
    .replace(/^\.(\p{L}.*)$/u, "**$1**")
    .replace(/^ *(\*{1,5}) /, (_, marks) => nested(marks, "-"))
    .replace(/^ *(\.{1,5}) /, (_, marks) => nested(marks, "1."))
    .replace(/^(\S[^:]{0,60}):{2,4}(?= |$)/, "- $1:")
    .replace(/^'''$/, "***")
    .replace(/ \+$/, "");
}

function inlineMarkup(text: string): string {
  return text
    .replace(/\[\[[\w:.-]{1,80}\]\]/g, "")
    .replace(/\[\.?line-through\]([#*])(.{1,200}?)\1/g, "~~$2~~")
    .replace(/\[[\w. -]{1,40}\]#(.{1,200}?)#/g, "$1")
    .replace(
      /\b(?:xref:|link:|(?=https?:\/\/))([^\s[]{1,300})\[(\[?[^\]]{0,300}\]?)\]/g,
      (_, target, label) => link(label, target),
    )
    .replace(
      /<<([^,<>]{1,300})(?:,([^<>]{0,300}))?>>/g,
      (_, target, label) => link(label ?? "", target),
    );
}

/** Cells flow into rows: `cols` says how many make one, or else the first group of lines does. */
function rowsOf(lines: string[], above = ""): string[][] {
  const cellsOf = (part: string[]): string[] => part.join(" ").split(CELL).slice(1);
  const start = nextLine(lines, 0, (line) => line !== "");
  const [, quoted, count] = /cols=(?:"([^"]*[,;][^"]*)"|"?(\d+))/.exec(above) ?? [];
  const onFirstLine = cellsOf(lines.slice(start, start + 1)).length;
  const width = quoted?.split(/[,;]/).length || Number(count) ||
    (onFirstLine > 1
      ? onFirstLine
      : cellsOf(lines.slice(start, nextLine(lines, start, (line) => line === ""))).length);
  return [...Map.groupBy(cellsOf(lines), (_, at) => Math.floor(at / width)).values()];
}
