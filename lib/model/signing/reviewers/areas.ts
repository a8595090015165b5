// The lines of the policy that a scope reaches. It goes by patterns and not by the files that exist,
// so that every clone gives the same answer. A made-up path stands for each pattern.
import {
  fixedStart,
  globParts,
  inScope,
  isInclusion,
  matchesPath,
  startsEverywhere,
} from "../../../base/globs.ts";
import { lineMatches, type Policy, reviewersAt } from "./policy.ts";

/** The names on one line of the policy. Any one of them speaks for its paths. */
export type Area = readonly string[];

/** A name that only a wildcard matches. */
const ANY = "\0";
const ANYWHERE = `${ANY}/${ANY}`;

const MOST_SPELLINGS = 64;

/** `src/{a,b}` as `src/a` and `src/b`. */
function spellingsOf(pattern: string): string[] {
  const spellings = [pattern];
  for (let at = 0; at < spellings.length && spellings.length < MOST_SPELLINGS;) {
    const [, start, options, end] = /^(.*?)\{([^{}]*,[^{}]*)\}(.*)$/.exec(spellings[at]) ?? [];
    if (options === undefined) at++;
    else spellings.splice(at, 1, ...options.split(",").map((option) => start + option + end));
  }
  return spellings;
}

function samplePath(pattern: string): string {
  const { glob, anchored } = globParts(pattern);
  if (glob === "" || glob === ".") return ANYWHERE;
  const path = glob.replace(/(?<=^|\/)\*\*(?=\/|$)/g, ANYWHERE).replace(/[*?]/g, ANY);
  return anchored ? path : `${ANYWHERE}/${path}`;
}

function namesFile(pattern: string): boolean {
  return /[^/]\.\w+$|\/\*$/.test(pattern);
}

/** A pattern's last name may be that of a file or of a folder. */
function readingsOf(pattern: string, path = samplePath(pattern)): string[] {
  return namesFile(pattern) ? [path] : [path, `${path}/${ANYWHERE}`];
}

/** For each line, the index of a later line that matches all its paths and so overrules it, or -1. */
export function overrulingLines(policy: Policy): number[] {
  const starts = policy.map(([pattern]) => fixedStart(pattern));
  return policy.map(([pattern], at) => {
    const paths = spellingsOf(pattern).flatMap((spelling) => readingsOf(spelling));
    return policy.findIndex(([later], index) =>
      index > at && starts[at].startsWith(starts[index]) &&
      paths.every((path) => lineMatches(later, path))
    );
  });
}

/** Paths at the place where a line starts, which may also be in the pattern. */
function meetings(line: string, pattern: string): string[] {
  const start = fixedStart(line);
  if (start === "") return [];
  const own = readingsOf(line).slice(-1);
  // `*.sql` could be in any folder, and would otherwise need every reviewer.
  if (fixedStart(pattern) === "") return own;
  const names = samplePath(pattern).split("/");
  const isFile = namesFile(line) && start === globParts(line).glob;
  return isFile ? own : [...own, ...names.map((_, at) => [start, ...names.slice(at)].join("/"))];
}

function findAreas(policy: Policy, scope: readonly string[]): Area[] {
  const isWide = startsEverywhere(scope);
  const patterns = [...isWide ? ["**"] : [], ...scope.filter(isInclusion)].flatMap(spellingsOf);
  return patterns.flatMap((pattern) => {
    const isEverywhere = matchesPath([pattern], ANYWHERE);
    const inside = isEverywhere ? [] : policy
      .flatMap(([line]) => meetings(line, pattern))
      .filter((path) => matchesPath([pattern], path) && inScope(scope, path));
    return [
      reviewersAt(policy, ...readingsOf(pattern)),
      ...inside.map((path) => reviewersAt(policy, path)),
    ];
  });
}

/** Each once, and without those that have no reviewer. */
export function distinctAreas(areas: readonly Area[]): Area[] {
  const named = areas.filter((names) => names.length > 0);
  return [...new Map(named.map((names) => [JSON.stringify(names.toSorted()), names])).values()];
}

const found = new WeakMap<Policy, Map<string, Area[]>>();

/** A rule for everywhere has only the line that covers everything. */
export function areasOf(policy: Policy, scope: readonly string[] = []): Area[] {
  const known = found.get(policy) ?? new Map<string, Area[]>();
  const key = scope.join("\n");
  if (!known.has(key)) found.set(policy, known.set(key, distinctAreas(findAreas(policy, scope))));
  return known.get(key)!;
}
