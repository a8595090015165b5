// Adds to and takes from a settings file, and leaves every other byte. jsonc-parser's own `modify`
// reformats the lines around a change, and moves or drops the comments next to it.
import {
  createScanner,
  findNodeAtLocation,
  findNodeAtOffset,
  type JSONPath,
  type Node,
  parseTree,
} from "jsonc-parser";

/** Prettier keeps a list of plain values on one line if that fits. */
const LINE_WIDTH = 80;
const PLAIN_LIST = /^(.*)\[\n((?:\s*"(?:[^"\\\n]|\\.)*",?\n)+)\s*\](,?)$/gm;

/** The value's first line starts after `label`, and each of its lines after `indent` columns. */
function laidOut(value: unknown, unit: string, indent: number, label: string): string {
  return JSON.stringify(value, null, unit).replace(PLAIN_LIST, (list, lead, items, comma, at) => {
    const line = `${lead}[${items.trim().replace(/\n\s*/g, " ")}]${comma}`;
    return indent + (at === 0 ? label.length : 0) + line.length < LINE_WIDTH ? line : list;
  });
}

/** Gives each item a line once a list of texts has outgrown its one line. */
function wrapped(text: string, offset: number, unit: string): string {
  const list = findNodeAtOffset(nodeAt(text, [])!, offset)!;
  const items = list.children!.map((item) => text.slice(item.offset, endOf(item)));
  const start = text.lastIndexOf("\n", offset) + 1;
  const isPlain = text.slice(offset, endOf(list)) === `[${items.join(", ")}]` &&
    items.every((item) => item.startsWith('"')) && /^\s*"[^"]*": $/.test(text.slice(start, offset));
  if (!isPlain || endOf(list) - start < LINE_WIDTH) return text;
  const outer = indentAt(text, offset);
  const lines = items.map((item) => `\n${outer}${unit}${item}`).join(",");
  return `${text.slice(0, offset)}[${lines}\n${outer}]${text.slice(endOf(list))}`;
}

function nodeAt(text: string, path: JSONPath): Node | undefined {
  const root = parseTree(text, [], { allowTrailingComma: true });
  return root && findNodeAtLocation(root, path);
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1))![0];
}

/** Where the comma is that follows a member, or -1. */
function commaAfter(text: string, member: Node): number {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(member));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : -1;
}

/** After the last member and its comments, in the container's own style. */
function insertInto(text: string, container: Node, label: string, value: unknown): string {
  const last = container.children!.at(-1);
  const [from, close] = [last ? endOf(last) : container.offset + 1, endOf(container) - 1];
  const trailingComma = last && commaAfter(text, last) >= 0 ? "," : "";
  const comments = text.slice(from, close).trimEnd();
  const head = text.slice(0, from) + (last && !trailingComma ? "," : "") + comments;
  const tail = text.slice(from + comments.length);
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const outer = indentAt(text, container.offset);
  if (last && !text.slice(container.offset, close).includes("\n")) {
    const grown = `${head} ${label}${JSON.stringify(value)}${trailingComma}${tail}`;
    return container.type === "array" ? wrapped(grown, container.offset, unit) : grown;
  }
  const member = `\n${label}${laidOut(value, unit, outer.length + unit.length, label)}`.replaceAll(
    "\n",
    `\n${outer}${unit}`,
  );
  return `${head}${member}${trailingComma}${/^\s*\n/.test(tail) ? "" : `\n${outer}`}${tail}`;
}

/** Sets a key that is not there yet, making its parents as needed. */
export function addProperty(text: string, path: string[], value: unknown): string {
  const [parents, key] = [path.slice(0, -1), path.at(-1)!];
  const parent = nodeAt(text, parents);
  if (parent) return insertInto(text, parent, `${JSON.stringify(key)}: `, value);
  if (parents.length > 0) return addProperty(text, parents, { [key]: value });
  return addProperty(`${text}${/[^\n]$/.test(text) ? "\n" : ""}{}\n`, path, value);
}

/** Appends to a list, making it as needed. */
export function addItem(text: string, path: string[], value: unknown): string {
  const list = nodeAt(text, path);
  return list ? insertInto(text, list, "", value) : addProperty(text, path, [value]);
}

function cut(text: string, from: number, to: number): string {
  return text.slice(0, from) + text.slice(to);
}

/** Removes a value, and each parent that holds nothing else. `undefined` if no text is left. */
export function removeAt(text: string, path: JSONPath): string | undefined {
  const node = nodeAt(text, path)!;
  if (path.length === 0) {
    const [before, after] = [text.slice(0, node.offset), text.slice(endOf(node))];
    return (before + after).trim() ? `${before}{}${after}` : undefined;
  }
  const member = node.parent!.type === "property" ? node.parent! : node;
  const container = member.parent!;
  const around = text.slice(container.offset, member.offset) +
    text.slice(endOf(member), endOf(container));
  if (/^.[\s,]*.$/.test(around)) return removeAt(text, path.slice(0, -1));

  const comma = commaAfter(text, member);
  const rest = comma < 0 ? text : cut(text, comma, comma + 1);
  const lead = rest.slice(0, member.offset).trimEnd().length;
  // The line break before it must stay if more follows on its line: it may end a comment.
  const sharesLine = rest.slice(lead, member.offset).includes("\n") &&
    !/^[ \t]*\n/.test(rest.slice(endOf(member)));
  const without = cut(rest, sharesLine ? member.offset : lead, endOf(member));
  const previous = container.children!.at(-2);
  if (comma >= 0 || !previous) return without;
  return cut(without, commaAfter(text, previous), commaAfter(text, previous) + 1);
}
