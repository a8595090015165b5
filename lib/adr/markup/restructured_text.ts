// reStructuredText as Markdown. Includes and substitutions are not followed.

import { link, nextLine, table } from "./pieces.ts";

const ADORNMENT = /^([!-/:-@[-`{-~])\1{2,}$/;
const DIRECTIVE = /^\s*\.\. +([\w:-]+)::\s*(.*)$/;
const CODE = /^(code|code-block|sourcecode|parsed-literal|math|raw|uml|mermaid|graphviz)$/;
const UNSEEN = /^(toctree|contents|include|literalinclude|image|figure|index|highlight|sectnum)$/;
const TARGET = /^\s*\.\. _`?([^`:]+)`?:\s+(\S+)$/;
const LIST_ITEM = /^\s*([-*+]|\d+\.|#\.) /;

function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}

export function fromRestructuredText(source: string[]): string[] {
  const lines = source.map((line) => line.trimEnd().replaceAll("\t", "        "));
  const targets = new Map(lines.flatMap((line) => {
    const [, name, target] = TARGET.exec(line) ?? [];
    return name ? [[name.toLowerCase(), target] as const] : [];
  }));
  const inline = (text: string): string => inlineMarkup(text, targets);
  const inTable = (rows: string[][], height: number): string[] =>
    table(rows.map((row) => row.map(inline)), height);
  // A heading's level is the order in which its style first appears.
  const styles: string[] = [];
  const heading = (text: string, style: string): string => {
    if (!styles.includes(style)) styles.push(style);
    return `${"#".repeat(Math.min(6, styles.indexOf(style) + 1))} ${inline(text.trim())}`;
  };
  const out: string[] = [];
  let listIndent: number | undefined;
  while (out.length < lines.length) {
    const at = out.length;
    const [line, next = "", third] = lines.slice(at, at + 3);
    const until = (test: (line: string) => boolean): string[] =>
      lines.slice(at + 1, nextLine(lines, at + 1, test));
    const body = (): string[] => until((text) => text !== "" && indentOf(text) <= indentOf(line));
    const [, directive, argument] = DIRECTIVE.exec(line) ?? [];
    if (LIST_ITEM.test(line)) listIndent = Math.min(listIndent ?? Infinity, indentOf(line));
    else if (line !== "" && indentOf(line) <= (listIndent ?? 0)) listIndent = undefined;
    let block: string[];
    if (ADORNMENT.test(line) && next !== "" && third?.[0] === line[0] && ADORNMENT.test(third)) {
      block = ["", heading(next, `over ${line[0]}`), ""];
    } else if (/^\S/.test(line) && ADORNMENT.test(next)) block = [heading(line, next[0]), ""];
    else if (ADORNMENT.test(line)) block = ["***"];
    else if (/^\s*(\+-[-+]+|=+( +=+)+)$/.test(line)) {
      const drawn = [line, ...until((text) => text === "")];
      block = inTable(drawnRows(drawn), drawn.length);
    } else if (directive === "list-table") block = inTable(listedRows(body()), body().length + 1);
    else if (directive && CODE.test(directive)) block = ["", ...body().map(asCode)];
    else if (directive && !UNSEEN.test(directive)) block = [inline(argument)];
    else if (/^\s*\.\.( |$)/.test(line)) block = ["", ...body().fill("")];
    else if (line.endsWith("::") && next === "") {
      block = [inline(line.trim().replace(/:$|^::$/, "")), ...body().map(asCode)];
    } else block = [textLine(inline(line.slice(listIndent ?? indentOf(line))))];
    for (const text of block) out.push(text);
  }
  return out;
}

function asCode(line: string): string {
  return line && `    ${line}`;
}

function textLine(line: string): string {
  return line.replace(/^\s*:([^:`]{1,40}):(?= |$)/, "- $1:").replace(/^(\s*)#\. /, "$11. ")
    .replace(/^\| /, "");
}

function inlineMarkup(text: string, targets: Map<string, string>): string {
  return text.replace(
    /``(.{1,300}?)``|(?::([\w:-]{1,30}):)?`([^`<]{0,300})(?:<([^`>]{1,300})>)?`(_{0,2})/g,
    (whole, code, role, label, target, isReference) => {
      if (code) return `\`${code}\``;
      if (/^(strike|del)/.test(role ?? "")) return `~~${label}~~`;
      if (!isReference && !/^(doc|ref|any)$/.test(role ?? "")) return role ? label : whole;
      return link(label, target ?? targets.get(label.toLowerCase()) ?? label);
    },
  );
}

/** A grid, whose borders part its rows, or a simple table, whose first line gives its columns. */
function drawnRows([border, ...lines]: string[]): string[][] {
  const isGrid = border.includes("+");
  const starts = [...border.matchAll(/=+/g)].map(({ index }) => index);
  const rows: string[][] = [];
  let isNewRow = true;
  for (const line of lines) {
    if (/^[\s+=-]+$/.test(line)) {
      isNewRow = true;
      continue;
    }
    const cells = isGrid
      ? line.trim().split("|").slice(1, -1)
      : starts.map((start, at) => line.slice(start, starts[at + 1]));
    if (isNewRow || (!isGrid && cells[0].trim())) rows.push(cells);
    else rows.push(rows.pop()!.map((cell, at) => `${cell.trim()} ${cells[at]?.trim() ?? ""}`));
    isNewRow = false;
  }
  return rows;
}

function listedRows(lines: string[]): string[][] {
  return lines.map((line) => `\n${line.trim()}`).join("").split(/\n\* +(?=-)/).slice(1)
    .map((row) => row.split(/(?:^|\n)-(?: |$)/).slice(1).map((cell) => cell.replaceAll("\n", " ")));
}
