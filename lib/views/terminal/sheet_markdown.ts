// A sheet as Markdown, to paste into a pull request.
import MarkdownIt from "markdown-it";
import { markdownText, printable } from "../shared/escape.ts";
import type { Section, Sheet } from "./sheet.ts";

function hasHtmlOrImage(markdown: string): boolean {
  return new MarkdownIt({ html: true }).parse(markdown, {})
    .flatMap((token) => token.children ?? token)
    .some(({ type }) => type === "image" || type.startsWith("html_"));
}

/**
 * A block quote keeps an unclosed fence from spreading, but not raw HTML. Text with HTML is shown
 * as code.
 */
function contained(markdown: string): string {
  const lines = printable(markdown).trim().split("\n");
  const quoted = lines.map((line) => `> ${line}`.trimEnd()).join("\n");
  return hasHtmlOrImage(quoted) ? lines.map((line) => `    ${line}`.trimEnd()).join("\n") : quoted;
}

function bodyOf({ body, isMarkdown }: Section): string {
  if (typeof body !== "string") return body.map((item) => `- ${markdownText(item)}`).join("\n");
  return isMarkdown ? contained(body) : body.trim().split(/\n\s*\n/).map(markdownText).join("\n\n");
}

export function renderSheetAsMarkdown({ standing, title, facts, sections }: Sheet): string {
  return [
    `**${markdownText(standing)}**`,
    // A heading drops the number signs that it ends with.
    `### ${markdownText(title).replace(/ #(?=#*$)/, " \\#")}`,
    facts.map(([label, values]) => `- **${label}:** ${values.map(markdownText).join("; ")}`)
      .join("\n"),
    ...sections.flatMap((part) => [`#### ${part.heading}`, bodyOf(part)]),
  ].join("\n\n");
}
