// Pieces of the Markdown that `adr new` and `adr export` write.

import { dump } from "js-yaml";
import MarkdownIt from "markdown-it";
import { printable } from "../views/shared/escape.ts";

const markdown = new MarkdownIt();

/** Code spans and escapes, which stay; then a tag, a heading, and the start of a relative link. */
const ACTIVE =
  /(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)|\\.|<(?!https?:\/\/[^\s<>]+>)|(?<=^ {0,3})#|\]\((?![a-z]+:|[/#<)])/gi;

export function paragraphs(parts: string[]): string {
  return `${parts.join("\n\n")}\n`;
}

export function bullets(items: (string | undefined)[]): string {
  return items.filter(Boolean).map((item) => `- ${item}`).join("\n");
}

/** A field that is undefined is left out. */
export function frontMatterBlock(fields: object): string {
  return `---\n${dump(JSON.parse(JSON.stringify(fields)), { lineWidth: -1 })}---`;
}

/** A path as a link's target. */
export function href(path: string): string {
  return encodeURI(path).replace(/[()#?]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
}

/**
 * Someone's Markdown, with no HTML for a site generator to pass on, and no `#` heading. Its relative
 * links were written in the folder `base`.
 */
export function inert(text: string | undefined, base = "."): string | undefined {
  if (text === undefined) return undefined;
  const lines = printable(text).split("\n");
  const code = markdown.parse(lines.join("\n"), {})
    .filter(({ type }) => type === "fence" || type === "code_block");
  const adapt = (found: string): string =>
    found === "](" ? `](${href(base)}/` : found.length === 1 ? `\\${found}` : found;
  const escaped = lines.map((line, at) =>
    code.some(({ map }) => map![0] <= at && at < map![1]) ? line : line.replace(ACTIVE, adapt)
  );
  // A fence that is left open would swallow the rest of the page.
  const last = code.findLast(({ type, level }) => type === "fence" && level === 0);
  const open = last && (last.map![1] - last.map![0] < 2 ||
    !lines[last.map![1] - 1].trim().startsWith(last.markup));
  return [...escaped, ...open ? [last.markup] : []].join("\n");
}
