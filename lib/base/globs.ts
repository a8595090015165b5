// Path patterns, for a rule's scope and for the list of sensitive paths.
import { matchesWildcards } from "./wildcards.ts";

export interface GlobParts {
  /** With forward slashes, and none at either end. */
  glob: string;
  /** Whether it starts at the repository's top, and not at any depth. */
  anchored: boolean;
  /** Its text up to the first character that may be special. */
  literal: string;
}

/** Plain text, with names such as `(shop)`, `@modal` and `[...slug]`, which have no other reading. */
const LITERAL = /^(?:[^*?[{(!@+]|[!@+](?!\()|\([\w.-]*\)|\[\[?\.\.\.[\w-]+\])*/;

/** The form in which paths are compared: macOS may keep an accent apart from its letter. */
export function normalPath(path: string): string {
  // No text below U+0300 has a second form, and `normalize` has to load Unicode's tables.
  return /[\u0300-\uffff]/.test(path) ? path.normalize("NFC") : path;
}

export function globParts(written: string): GlobParts {
  const pattern = normalPath(written);
  // Among forward slashes, a backslash before a bracket is an escape, and not Windows' separator.
  const unescaped = pattern.includes("/") ? pattern.replace(/\\(?=[()[\]{}])/g, "") : pattern;
  const trimmed = unescaped.replaceAll("\\", "/").replace(/\/$/, "");
  const glob = trimmed.replace(/^\.?\//, "");
  return { glob, anchored: trimmed.includes("/"), literal: LITERAL.exec(glob)![0] };
}

/** The usual scope, such as "src/api/**". It needs none of the care that other patterns do. */
const WHOLE_FOLDER = /^(?:\w[\w.-]*\/)+\*\*$/;
/** Nor does a kind of file, such as `*.sql`. */
const ANY_WITH_EXTENSION = /^(?:\*\*\/)?\*(\.[\w.-]+)$/;

/** `path` is in its normal form, and `pattern` has lost the `!` of an exception. */
export function matchesOne(pattern: string, path: string): boolean {
  if (WHOLE_FOLDER.test(pattern)) return `${path}/`.startsWith(pattern.slice(0, -2));
  const { glob, anchored, literal } = globParts(pattern);
  if (glob === "" || glob === ".") return true;
  if (path === glob || path.startsWith(`${glob}/`)) return true;
  // Compiling costs far more than this test, and most of several hundred rules are about elsewhere.
  const literalStart = literal.replace(/\/$/, "");
  if (anchored ? !path.startsWith(literalStart) : !path.includes(literalStart)) return false;
  if (glob === `${literal}**` && literal.endsWith("/")) return `${path}/`.startsWith(literal);
  // For the same reason, and because `*.sql` is tried on every file of a tree.
  const extension = ANY_WITH_EXTENSION.exec(glob)?.[1];
  if (extension && (!anchored || glob.startsWith("**/"))) {
    return `${path}/`.includes(`${extension}/`);
  }
  if (!path.includes(/[\w.-]*$/.exec(glob)![0])) return false;
  return matchesWildcards(anchored ? glob : `**/${glob}`, path);
}

/**
 * Whether a path from the repository's top is covered. As in .gitignore, a pattern without a slash
 * matches at any depth, a folder covers all that is in it, and a later `!pattern` takes paths out.
 */
export function matchesPath(patterns: readonly string[], written: string): boolean {
  const path = normalPath(written);
  // A list that starts with an exception means "everywhere but".
  let covered = patterns[0]?.startsWith("!") ?? false;
  for (const pattern of patterns) {
    const excludes = pattern.startsWith("!");
    if (covered === excludes && matchesOne(pattern.slice(excludes ? 1 : 0), path)) {
      covered = !excludes;
    }
  }
  return covered;
}

export function isInclusion(pattern: string): boolean {
  return !pattern.startsWith("!");
}

/** No scope means everywhere. */
export function inScope(scope: readonly string[] | undefined, path: string): boolean {
  return !scope?.length || matchesPath(scope, path);
}

/** Whether a file somewhere in the folder could be in scope. In doubt, it could. */
export function reachesInto(scope: readonly string[] | undefined, folder: string): boolean {
  if (folder === "" || inScope(scope, folder)) return true;
  const inside = `${normalPath(folder)}/`;
  return scope!.filter(isInclusion).map(globParts).some(
    ({ glob, anchored, literal }) =>
      !anchored || glob.startsWith(inside) || (literal !== glob && inside.startsWith(literal)),
  );
}

/** The one file or folder that holds all that the pattern matches. The top is "". */
export function fixedStart(pattern: string): string {
  const { glob, anchored, literal } = globParts(pattern);
  if (!anchored || glob === ".") return "";
  return literal === glob ? glob : literal.slice(0, Math.max(0, literal.lastIndexOf("/")));
}

/** Whether a scope is the whole repository, less any exceptions. */
export function startsEverywhere(scope: readonly string[]): boolean {
  return scope.length === 0 || !isInclusion(scope[0]);
}
