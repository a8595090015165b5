// Compares two scopes with no files at hand, by trying both on paths that stand for their globs.
import { globParts, inScope, matchesOne } from "../../base/globs.ts";

/** A name that only a wildcard matches. */
const ANY = "…";
const MOST_CHOICES = 32;
const MOST_SAMPLES = 4000;

/** The glob once for each choice in its braces. */
function expanded(glob: string): string[] {
  let globs = [glob];
  for (;;) {
    const next = globs.flatMap((one) => {
      const [, before, choices, after] = /^(.*?)\{([^{}]*)\}(.*)$/.exec(one) ?? [];
      return choices?.split(",").map((choice) => before + choice + after) ?? one;
    }).slice(0, MOST_CHOICES);
    if (next.every((one, at) => one === globs[at])) return next;
    globs = next;
  }
}

/** The names in a glob's path, once for each choice in its braces. */
function partsOf(pattern: string): string[][] {
  const { glob, anchored } = globParts(pattern.replace(/^!/, ""));
  return expanded(anchored ? glob : `**/${glob}`).map((one) => one.split("/"));
}

function filled(part: string): string {
  return part.replace(/\*+|\?/g, ANY);
}

/** Paths that the parts match, with the plainest first. */
function samplesOf(parts: readonly string[], names: readonly string[]): string[] {
  const choices = (part: string): string[] =>
    part === "**"
      ? [ANY, "", `${ANY}/${ANY}`, ...names, ...names.map((name) => `${name}/${ANY}`)]
      : [filled(part), ...part.includes("*") ? names.filter((name) => matchesOne(part, name)) : []];
  const paths = parts.reduce(
    (starts, part) =>
      choices(part).flatMap((name) =>
        starts.map((start) => start && name ? `${start}/${name}` : start + name)
      )
        .slice(0, MOST_SAMPLES),
    [""],
  ).filter(Boolean);
  // What has an extension is taken for a file, and any other name may be a folder's.
  if (/\.\w+$/.test(parts.at(-1)!)) return paths;
  const inside = [ANY, ...names].flatMap((name) => paths.map((path) => `${path}/${name}`));
  return [...parts.at(-1) === "**" ? [] : paths, ...inside].slice(0, MOST_SAMPLES);
}

/** Wildcards also take the names that the other globs have, which finds where two globs overlap. */
function samplesFor(patterns: readonly string[]): string[] {
  const globs = patterns.flatMap(partsOf);
  const names = [...new Set(globs.flat().map(filled))].filter((name) => name !== ANY);
  return [...globs.flatMap((parts) => samplesOf(parts, names)), ANY];
}

/** A path that `scope` covers and `other` does not, with "…" for any name. Empty is everywhere. */
export function pathOnlyIn(scope: readonly string[], other: readonly string[]): string | undefined {
  return samplesFor([...scope, ...other])
    .find((path) => inScope(scope, path) && !inScope(other, path));
}

/** Whether its exceptions take away all that it names. */
export function coversNothing(scope: readonly string[]): boolean {
  const leavesTheRest = scope[0]?.startsWith("!") && scope.at(-1) !== "!**";
  return scope.at(-1)?.startsWith("!") === true && !leavesTheRest &&
    !samplesFor(scope).some((path) => inScope(scope, path));
}
