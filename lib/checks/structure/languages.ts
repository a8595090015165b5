// The languages whose source is read, and where their comments and strings are.

export type Language = "javascript" | "python" | "go" | "rust" | "java";

const LANGUAGES: [RegExp, Language][] = [
  [/\.(?:[cm]?[jt]sx?|vue|svelte|astro)$/, "javascript"],
  [/\.pyi?$/, "python"],
  [/\.go$/, "go"],
  [/\.rs$/, "rust"],
  [/\.java$/, "java"],
];

export function languageByName(path: string): Language | undefined {
  return LANGUAGES.find(([pattern]) => pattern.test(path))?.[1];
}

// Whatever is left open runs to the end of its line or file, so that no text is read twice.
const SLASH_COMMENTS = String.raw`\/\/.*|\/\*[^]*?(?:\*\/|$)`;
const quoted = (mark: string, stop = "\\n"): string =>
  String.raw`${mark}[^${mark}\\${stop}]*(?:\\(?:\r\n|[^])[^${mark}\\${stop}]*)*${mark}?`;
const tripled = (mark: string): string =>
  String.raw`${mark}{3}(?:\\[^]|[^\\])*?(?:${mark}{3}|\\?$)`;
const STRINGS = `${quoted('"')}|${quoted("'")}`;
/** A slash starts a regular expression only where no value comes before it. */
const REGEXP = String
  .raw`\/(?<=(?:[(,=:[!&|?;>]|\breturn)\s{0,40}\/)(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,200}\]){1,400}\/`;

/** The comments, and then the strings. Matching both at once keeps one from starting in the other. */
const PROSE: Record<Language, string> = {
  javascript: `${SLASH_COMMENTS}|(${STRINGS}|${REGEXP}|[\`{}])`,
  python: `#.*|(${tripled('"')}|${tripled("'")}|${STRINGS})`,
  go: `${SLASH_COMMENTS}|(\`[^\`]*\`?|${STRINGS})`,
  // A lone quote starts a lifetime.
  rust: String.raw`\/\/.*|\/\*|(\b[bc]?r(#*)"[^]*?(?:"\2|$)|${quoted('"', "")}|'\\?.')`,
  java: `${SLASH_COMMENTS}|(${tripled('"')}|${STRINGS})`,
};

/** The end of a template's text: its closing mark, or the start of the next expression in it. */
function templateEnd(text: string, from: number): number {
  const marks = /\\[^]|`|\$\{/g;
  marks.lastIndex = from;
  for (let mark; (mark = marks.exec(text));) if (mark[0][0] !== "\\") return marks.lastIndex;
  return text.length;
}

/** Rust's comments nest. */
function nestedCommentEnd(text: string, from: number): number {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = from;
  for (let depth = 1, mark; (mark = marks.exec(text));) {
    depth += mark[0] === "/*" ? 1 : -1;
    if (depth === 0) return marks.lastIndex;
  }
  return text.length;
}

/** The code, with what `rewrite` makes of each comment and each string. */
export function rewriteProse(
  text: string,
  language: Language,
  rewrite: (prose: string, isString: boolean) => string,
): string {
  const pattern = new RegExp(PROSE[language], "g");
  const pieces: string[] = [];
  /** For each open brace of JavaScript, whether a template goes on after it. */
  const braces: boolean[] = [];
  let done = 0;
  for (let match; (match = pattern.exec(text));) {
    const [found, string] = match;
    if (found === "{") braces.push(false);
    if (found === "{" || (found === "}" && !braces.pop())) continue;
    if (found === "`" || found === "}") {
      pattern.lastIndex = templateEnd(text, pattern.lastIndex);
      if (text[pattern.lastIndex - 1] === "{") braces.push(true);
    } else if (found === "/*") pattern.lastIndex = nestedCommentEnd(text, pattern.lastIndex);
    const prose = text.slice(match.index, pattern.lastIndex);
    pieces.push(text.slice(done, match.index), rewrite(prose, string !== undefined));
    done = pattern.lastIndex;
  }
  return pieces.join("") + text.slice(done);
}
