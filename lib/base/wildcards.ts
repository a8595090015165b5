// Matches one glob against a path. Glob libraries build a backtracking regular expression, which
// some globs keep busy for hours, and they take the brackets of app/(shop)/[user-id] for syntax.
// Here each part of a glob maps the places where it may start to those where it can end.
import { attempt } from "./errors.ts";

type Places = Set<number>;
type Part = (path: string, starts: Places) => Places;
/** Where a part can end if it starts at one place. */
type Step = (path: string, start: number) => Iterable<number>;

function stepwise(step: Step): Part {
  return (path, starts) => {
    const ends: Places = new Set();
    for (const start of starts) for (const end of step(path, start)) ends.add(end);
    return ends;
  };
}

/** Tries each place once, so that groups within groups do not multiply the work. */
function remembering(step: Step): Part {
  let known = { path: "", ends: new Map<number, number[]>() };
  return stepwise((path, start) => {
    if (known.path !== path) known = { path, ends: new Map() };
    if (!known.ends.has(start)) known.ends.set(start, [...step(path, start)]);
    return known.ends.get(start)!;
  });
}

function text(wanted: string): Part {
  return stepwise((path, at) => path.startsWith(wanted, at) ? [at + wanted.length] : []);
}

/** `allowed` is a class of a regular expression. */
function character(allowed: string): Part {
  const pattern = new RegExp(`(?!/)${allowed}`, "uy");
  return stepwise((path, at) => {
    pattern.lastIndex = at;
    return pattern.test(path) ? [pattern.lastIndex] : [];
  });
}

function anyTextBut(stop?: string): Part {
  return (path, starts) => {
    const ends = new Set(starts);
    for (const at of ends) if (at < path.length && path[at] !== stop) ends.add(at + 1);
    return ends;
  };
}

function sequence(...parts: Part[]): Part {
  return (path, starts) => parts.reduce((at, part) => at.size > 0 ? part(path, at) : at, starts);
}

function either(...parts: Part[]): Part {
  return (path, starts) => new Set(parts.flatMap((part) => [...part(path, starts)]));
}

const NOTHING = sequence();
const STAR = anyTextBut("/");
const FOLDERS = either(NOTHING, sequence(anyTextBut(), text("/")));
const BENEATH = either(NOTHING, sequence(text("/"), anyTextBut()));

/** `?(a|b)`, `*(a|b)`, `+(a|b)`, `@(a|b)` and `!(a|b)`, as in bash. */
function extglob(sign: string, choice: Part): Part {
  return remembering((path, start) => {
    const once = (at: number): Places => choice(path, new Set([at]));
    const ends = once(start);
    if (sign === "!") return [...STAR(path, new Set([start]))].filter((end) => !ends.has(end));
    if (sign === "*" || sign === "+") {
      for (const at of ends) once(at).forEach((e) => ends.add(e));
    }
    return sign === "*" || sign === "?" ? ends.add(start) : ends;
  });
}

/** The comma- or bar-separated items of the group that `glob` starts with, if it is closed. */
function itemsOf(glob: string, close: string, separator: string): string[] | undefined {
  const items = [""];
  let depth = 0;
  for (const letter of glob.slice(1)) {
    if (depth === 0 && letter === close) return items;
    if ("{(".includes(letter)) depth++;
    if ("})".includes(letter) && depth > 0) depth--;
    if (depth === 0 && letter === separator) items.push("");
    else items[items.length - 1] += letter;
  }
}

const BRACKETED = /^\[([!^]?\]?(?:\[:\w+:\]|(?!\[:\w+:\])[^\]])*)\]/;

const NAMED_CLASSES: Record<string, string> = {
  alnum: "a-zA-Z0-9",
  alpha: "a-zA-Z",
  digit: "0-9",
  lower: "a-z",
  upper: "A-Z",
  word: "a-zA-Z0-9_",
  xdigit: "a-fA-F0-9",
};

/** None for what can only be a name: `[...slug]`, or `[user-id]` with its backward range. */
function classOf(members: string): Part[] {
  if (/^\[?\.\.\./.test(members)) return [];
  const source = members.replace(/\[:(\w+):\]/g, (all, name) => NAMED_CLASSES[name] ?? all);
  const allowed = `[${source.replace(/^!/, "^").replace(/[[\]]/g, "\\$&")}]`;
  return attempt(() => [character(allowed)]) ?? [];
}

/** The part that `rest` starts with, and how much of it that takes. */
function firstPart(rest: string, startsName: boolean): [Part, number] {
  const globstar = (startsName ? /^\*\*(?:\/|$)/ : /^\/\*\*$/).exec(rest)?.[0];
  if (globstar === "**") return [anyTextBut(), 2];
  if (globstar) return [startsName ? FOLDERS : BENEATH, 3];

  const [bracketed, members = ""] = BRACKETED.exec(rest) ?? [];
  if (bracketed && /[^!^]/.test(members)) {
    const asName = bracketed.split(/(\*)/).map((piece) => piece === "*" ? STAR : text(piece));
    return [either(sequence(...asName), ...classOf(members)), bracketed.length];
  }

  const options = rest[0] === "{" ? itemsOf(rest, "}", ",") : undefined;
  const [range, first, last] = /^\{(\w)\.\.(\w)\}/.exec(rest) ?? [];
  if (range) return [character(`[${[first, last].sort().join("-")}]`), range.length];
  if (options && options.length > 1) {
    return [
      either(...options.map((option) => parse(option, startsName))),
      options.join().length + 2,
    ];
  }

  const sign = /^([?*+@!]?)\(/.exec(rest)?.[1];
  const items = sign === undefined ? undefined : itemsOf(rest.slice(sign.length), ")", "|");
  // Without a bar, `(shop)` and `*(shop)` are names with brackets in them.
  if (items && (items.length > 1 || (sign !== "" && sign !== "*"))) {
    const written = `${sign}(${items.join("|")})`;
    const group = extglob(sign!, either(...items.map((item) => parse(item, false))));
    return [either(text(written), group), written.length];
  }

  if (rest[0] === "*") return [STAR, 1];
  if (rest[0] === "?") return [character("[^]"), 1];
  const [plain] = /^(?:\/|.[^*?[{(+@!/]*)/s.exec(rest)!;
  return [text(plain), plain.length];
}

function parse(glob: string, startsName: boolean): Part {
  const parts: Part[] = [];
  for (let at = 0; at < glob.length;) {
    const [part, length] = firstPart(glob.slice(at), at === 0 ? startsName : glob[at - 1] === "/");
    parts.push(part);
    at += length;
  }
  return sequence(...parts);
}

const compiled = new Map<string, Part>();

/** Whether the glob matches the path, or a folder above it. */
export function matchesWildcards(glob: string, path: string): boolean {
  if (!compiled.has(glob)) compiled.set(glob, parse(glob, true));
  return [...compiled.get(glob)!(path, new Set([0]))]
    .some((end) => end === path.length || path[end] === "/");
}
