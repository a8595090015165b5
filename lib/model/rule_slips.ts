// Scopes and patterns that are valid, but most likely do not say what was meant.

export interface Slip {
  /** As it was given. */
  value: string;
  /** What is wrong, as the rest of a sentence that starts with the value. */
  fault: string;
  likely: string;
}

interface Mend {
  fault: string;
  mended(value: string): string;
}

const SCOPE_MENDS: Mend[] = [{
  fault: "has a space that counts as part of a name",
  mended: (glob) =>
    glob.trim().replace(/^! +/, "!").replace(/\{[^{}]*\}|\([^()]*\)/g, (group) => {
      const separator = group[0] === "{" ? "," : "|";
      if (!group.includes(separator)) return group;
      const items = group.slice(1, -1).split(separator).map((item) => item.trim());
      return group[0] + items.join(separator) + group.at(-1);
    }),
}, {
  fault: "has quotes that count as part of a name",
  mended: (glob) => glob.replace(/^(["'])(.+)\1$/, "$2"),
}, {
  fault: "lists its choices in a way that globs do not know",
  mended: (glob) =>
    glob.replace(/\{[\w.|-]+\}/g, (group) => group.replaceAll("|", ","))
      .replace(/\[(\w{2,}(?:[,|] ?\w+)+)\]/g, (_, items) => `{${items.split(/[,|] ?/)}}`)
      .replace(/(?<=\*\.)\{(\w+)\}/g, "$1"),
}, {
  fault: "has a ** that enters no folder, since it is joined to a name",
  mended: (glob) => glob.replace(/(?<=\/)\*\*(?=\.[^/]+$)/, "**/*"),
}];

/** Quoted text, an escape or a class. */
const PATTERN_PIECE = /\\Q.*?(?:\\E|$)|(?:\\r\??)?\\n|\\.|\[\^?\]?(?:\\.|[^\]\\])*\]/g;
const LINE_BREAK = /^(?:(?:\\r\??)?\\n|\\r|\\x0[aA]|\[(?:\\[rn])+\])$/;

function withoutSlashes(pattern: string): string {
  const [, body, flags] = /^\/(.+)\/([gimsuy]{0,6})$/.exec(pattern) ?? [];
  // With a further slash, it is a path.
  if (!body || /[/\\]/.test(body.replace(PATTERN_PIECE, ""))) return pattern;
  if (new Set(flags).size < flags.length) return pattern;
  return flags.includes("i") ? `(?i)${body}` : body;
}

function withoutLineBreaks(pattern: string): string {
  return pattern.replace(PATTERN_PIECE, (piece, at: number) => {
    const rest = pattern.slice(at + piece.length);
    // One that may be absent does no harm.
    if (!LINE_BREAK.test(piece) || /^[?*]/.test(rest)) return piece;
    if (/^[+{]/.test(rest)) return "\\s";
    return at === 0 && rest ? "^" : rest === "" ? "$" : rest === "$" ? "" : "\\s*";
  });
}

const PATTERN_MENDS: Mend[] = [{
  fault: "matches only where the code has its slashes too (write \\/ for one that is meant)",
  mended: withoutSlashes,
}, {
  fault: "needs a line break, but is tried on one line at a time",
  mended: withoutLineBreaks,
}, {
  fault: "has a backspace, which is what \\b means in JSON",
  mended: (pattern) => pattern.replaceAll("\b", "\\b"),
}];

/** Each names its first fault, and is mended of all. */
function slipsIn(values: readonly string[], mends: readonly Mend[]): Slip[] {
  return values.flatMap((value) => {
    const first = mends.find(({ mended }) => mended(value) !== value);
    const likely = mends.reduce((text, { mended }) => mended(text), value);
    return first ? { value, fault: first.fault, likely } : [];
  });
}

export function scopeSlips(scope: readonly string[]): Slip[] {
  return slipsIn(scope, SCOPE_MENDS);
}

export function patternSlips(patterns: readonly string[]): Slip[] {
  return slipsIn(patterns, PATTERN_MENDS);
}

/** Why a rule with this scope would bind nothing where the person means it to. */
export function scopeFault(scope: readonly string[]): string | undefined {
  const outside = scope.some((glob) =>
    /(?:^!?|[/\\])\.\.(?:[/\\]|$)|^!?(?:~\/|[a-z]:[/\\])/i.test(glob)
  );
  return outside ? "A scope starts at the repository's top, and has no .. in it." : undefined;
}
