// Path patterns, for a rule's scope and for the list of sensitive paths.
import { matchesWildcards } from "./wildcards.ts";

/** `literal` is the glob's text up to its first special character. */
function parts(pattern: string): { glob: string; anchored: boolean; literal: string } {
  const trimmed = pattern.replaceAll("\\", "/").replace(/\/$/, "");
  const glob = trimmed.replace(/^\.?\//, "");
  return { glob, anchored: trimmed.includes("/"), literal: /^[^*?[{(!@+]*/.exec(glob)![0] };
}

/** The usual scope, such as "src/api/**". It needs none of the care that other patterns do. */
const WHOLE_FOLDER = /^(?:\w[\w.-]*\/)+\*\*$/;

function matchesOne(pattern: string, path: string): boolean {
  if (WHOLE_FOLDER.test(pattern)) return `${path}/`.startsWith(pattern.slice(0, -2));
  const { glob, anchored, literal } = parts(pattern);
  if (glob === "" || glob === ".") return true;
  // As plain text first: folders such as app/(shop)/[id] are full of glob characters.
  if (path === glob || path.startsWith(`${glob}/`)) return true;
  // Compiling costs far more than this test, and most of several hundred rules are about elsewhere.
  const literalStart = literal.replace(/\/$/, "");
  if (anchored ? !path.startsWith(literalStart) : !path.includes(literalStart)) return false;
  if (glob === `${literal}**` && literal.endsWith("/")) return `${path}/`.startsWith(literal);
  return matchesWildcards(anchored ? glob : `**/${glob}`, path);
}

/**
 * Whether a path from the repository's top is covered. As in .gitignore, a pattern without a slash
 * matches at any depth, a folder covers all that is in it, and a later `!pattern` takes paths out.
 */
export function matchesPath(patterns: readonly string[], path: string): boolean {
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

/** No scope means everywhere. */
export function inScope(scope: readonly string[] | undefined, path: string): boolean {
  return !scope?.length || matchesPath(scope, path);
}

/** Whether a file somewhere in the folder could be in scope. In doubt, it could. */
export function reachesInto(scope: readonly string[] | undefined, folder: string): boolean {
  if (folder === "" || inScope(scope, folder)) return true;
  const inside = `${folder}/`;
  return scope!.filter((pattern) => !pattern.startsWith("!")).map(parts).some(
    ({ glob, anchored, literal }) =>
      !anchored || glob.startsWith(inside) || (literal !== glob && inside.startsWith(literal)),
  );
}
