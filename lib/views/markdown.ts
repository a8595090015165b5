// Markdown that an agent wrote, as HTML that is safe to show: no raw HTML, nothing fetched.
import MarkdownIt from "markdown-it";

type Renderer = InstanceType<typeof MarkdownIt>;
type Token = ReturnType<Renderer["parse"]>[number];

function createRenderer(): Renderer {
  const markdown = new MarkdownIt({ html: false, linkify: false });
  // Any other link stays as it was typed. On a page opened from disk, "//host" would be a share.
  markdown.validateLink = (url) => /^(?:https?:\/\/|mailto:)/i.test(url);
  markdown.renderer.rules.image = (tokens, index) =>
    markdown.utils.escapeHtml(`[image: ${tokens[index].content}] ${tokens[index].attrGet("src")}`);
  markdown.renderer.rules.link_open = (tokens, index, options, _env, renderer) => {
    tokens[index].attrSet("target", "_blank");
    tokens[index].attrSet("rel", "noopener noreferrer");
    return renderer.renderToken(tokens, index, options);
  };
  return markdown;
}

let shared: Renderer | undefined;

function renderer(): Renderer {
  return shared ??= createRenderer();
}

function render(tokens: Token[]): string {
  for (const token of tokens) {
    // The text sits inside a card, below three levels of the page's own headings.
    if (token.type === "heading_open" || token.type === "heading_close") token.tag = "h4";
    // Alignment comes as a style attribute, which the page's security policy refuses.
    if (token.type === "th_open" || token.type === "td_open") token.attrs = null;
  }
  return renderer().renderer.render(tokens, renderer().options, {});
}

export function renderMarkdown(text: string): string {
  return render(renderer().parse(text, {}));
}

function startsSection({ type, tag, level }: Token): boolean {
  return type === "heading_open" && level === 0 && (tag === "h1" || tag === "h2");
}

/** Renders the section under `heading` apart from the rest. `section` is empty if there is none. */
export function renderApart(text: string, heading: string): { section: string; rest: string } {
  const tokens = renderer().parse(text, {});
  const start = tokens.findIndex((token, index) =>
    startsSection(token) && tokens[index + 1].content.toLowerCase() === heading.toLowerCase()
  );
  if (start < 0) return { section: "", rest: render(tokens) };
  const next = tokens.findIndex((token, index) => index > start && startsSection(token));
  const [_open, _title, _close, ...body] = tokens.splice(start, next < 0 ? Infinity : next - start);
  return { section: render(body), rest: render(tokens) };
}
