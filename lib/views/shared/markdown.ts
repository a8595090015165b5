// Markdown that an agent wrote, as HTML that is safe to show: no raw HTML, nothing fetched.
import MarkdownIt from "markdown-it";
import { textLines } from "../../base/line_ends.ts";

type Renderer = InstanceType<typeof MarkdownIt>;
type Token = ReturnType<Renderer["parse"]>[number];

/** Where a link that is not to the web should lead, if anywhere. */
export type LinkTargets = (link: string) => string | undefined;

const WEB_LINK = /^(?:https?:\/\/|mailto:)/i;

function createRenderer(targets?: LinkTargets): Renderer {
  const markdown = new MarkdownIt({ html: false, linkify: false });
  const { escapeHtml } = markdown.utils;
  const targetOf = (url: string): string | undefined => WEB_LINK.test(url) ? url : targets?.(url);
  // Any other link stays as it was typed. On a page opened from disk, "//host" would be a share.
  markdown.validateLink = (url) => targetOf(url) !== undefined;
  markdown.renderer.rules.image = (tokens, index) => {
    const [name, source] = [
      `[image: ${tokens[index].content}]`,
      String(tokens[index].attrGet("src")),
    ];
    const href = targets && tokens[index - 1]?.type !== "link_open" && targetOf(source);
    if (!href) return escapeHtml(`${name} ${source}`);
    return `<a href="${escapeHtml(href)}" target="_blank" rel="noopener noreferrer">${
      escapeHtml(name)
    }</a>`;
  };
  markdown.renderer.rules.link_open = (tokens, index, options, _env, renderer) => {
    const href = targetOf(String(tokens[index].attrGet("href"))) ?? "";
    tokens[index].attrSet("href", href);
    if (!href.startsWith("#")) {
      tokens[index].attrSet("target", "_blank");
      tokens[index].attrSet("rel", "noopener noreferrer");
    }
    return renderer.renderToken(tokens, index, options);
  };
  return markdown;
}

let shared: Renderer | undefined;

function renderer(targets?: LinkTargets): Renderer {
  return targets ? createRenderer(targets) : shared ??= createRenderer();
}

function render(markdown: Renderer, tokens: Token[]): string {
  for (const token of tokens) {
    // The text sits inside a card, below three levels of the page's own headings.
    if (token.type === "heading_open" || token.type === "heading_close") token.tag = "h4";
    // Alignment comes as a style attribute, which the page's security policy refuses.
    if (token.type === "th_open" || token.type === "td_open") token.attrs = null;
  }
  return markdown.renderer.render(tokens, markdown.options, {});
}

export function renderMarkdown(text: string, targets?: LinkTargets): string {
  const markdown = renderer(targets);
  return render(markdown, markdown.parse(text, {}));
}

function startsSection({ type, tag, level }: Token): boolean {
  return type === "heading_open" && level === 0 && (tag === "h1" || tag === "h2");
}

/** Where the section under `heading` starts, and where the next one does if there is one. */
function findSection(
  tokens: Token[],
  heading: string,
): { start: number; next?: number } | undefined {
  const start = tokens.findIndex((token, index) =>
    startsSection(token) && tokens[index + 1].content.toLowerCase() === heading.toLowerCase()
  );
  if (start < 0) return undefined;
  const next = tokens.findIndex((token, index) => index > start && startsSection(token));
  return next < 0 ? { start } : { start, next };
}

/** Renders the section under `heading` apart from the rest. `section` is empty if there is none. */
export function renderApart(
  text: string,
  heading: string,
  targets?: LinkTargets,
): { section: string; rest: string } {
  const markdown = renderer(targets);
  const tokens = markdown.parse(text, {});
  const found = findSection(tokens, heading);
  if (!found) return { section: "", rest: render(markdown, tokens) };
  const { start, next = Infinity } = found;
  const [_open, _title, _close, ...body] = tokens.splice(start, next - start);
  return { section: render(markdown, body), rest: render(markdown, tokens) };
}

/** As `renderApart`, but both parts stay Markdown. */
export function splitApart(text: string, heading: string): { section: string; rest: string } {
  const tokens = renderer().parse(text, {});
  const found = findSection(tokens, heading);
  if (!found) return { section: "", rest: text };
  const lines = textLines(text);
  const [first, afterHeading] = tokens[found.start].map!;
  const end = found.next ? tokens[found.next].map![0] : lines.length;
  const section = lines.splice(first, end - first).slice(afterHeading - first);
  return { section: section.join("\n"), rest: lines.join("\n") };
}

/** The text under each heading of any level, as Markdown. What comes before the first has none. */
export function headedParts(text: string): { heading?: string; body: string }[] {
  const lines = textLines(text);
  const headings = renderer().parse(text, {}).flatMap(({ type, level, map }, index, tokens) =>
    type === "heading_open" && level === 0 ? { heading: tokens[index + 1].content, map: map! } : []
  );
  return [{ heading: undefined, map: [0, 0] }, ...headings].map(({ heading, map }, index) => (
    { heading, body: lines.slice(map[1], headings[index]?.map[0]).join("\n") }
  ));
}
