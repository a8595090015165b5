// Which of the repository's files lie in a scope.
import { attempt } from "../../base/errors.ts";
import { upwardFrom } from "../../base/folders.ts";
import { fixedStart, isInclusion, normalPath, startsEverywhere } from "../../base/globs.ts";
import { scopeIndex } from "../../base/scope_index.ts";
import { compareText } from "../../base/text.ts";
import type { Decision } from "../../model/decision.ts";
import { LEDGER, REVIEW_PAGE, SUMMARY } from "../../model/layout.ts";
import { ignoredAmong, trackedPaths } from "../../store/git/tracked.ts";
import { ignoreTest, walkTree } from "../../store/git/tree.ts";
import { pathIn, type Place, visible } from "../../store/ledger.ts";

type Scope = readonly string[] | undefined;

function isOurs(path: string): boolean {
  return path === REVIEW_PAGE || path === SUMMARY || `${path}/`.startsWith(`${LEDGER}/`);
}

/**
 * At least those files that lie in any of the scopes, without the ledger, the generated files and
 * what git ignores. `undefined` if the permissions hide the repository's top.
 */
export function filesWithin(place: Place, scopes: readonly Scope[]): string[] | undefined {
  if (!place.host.files.allowed("read", place.root)) return undefined;
  const starts = new Set(
    scopes.flatMap((scope) =>
      !scope || startsEverywhere(scope) ? [""] : scope.filter(isInclusion).map(fixedStart)
    ),
  );
  const above = new Set([...starts].flatMap(upwardFrom));
  const isWanted = (folder: string): boolean =>
    above.has(folder) || upwardFrom(folder).some((path) => starts.has(path));
  const enters = (folder: string): boolean => !isOurs(folder) && isWanted(normalPath(folder));
  return walkTree(place, { enters }).filter((path) => !isOurs(path));
}

interface HeldFiles {
  files: string[];
  /** What git tracks and a walk does not find: submodules, links, and deleted or ignored files. */
  unwalked: string[];
  isIndexRead: boolean;
}

/** As `filesWithin`, with the ignored files that git tracks all the same. It reads git's index. */
export function heldFiles(
  place: Place,
  scopes: readonly Scope[],
): HeldFiles | undefined {
  const walked = filesWithin(place, scopes);
  if (!walked) return undefined;
  const [seen, tracked] = [new Set(walked), trackedPaths(place)];
  const unwalked = tracked?.filter((path) => !seen.has(path) && !isOurs(path)) ?? [];
  const filesIn = scopeIndex(unwalked);
  const missed = ignoredAmong(place, [...new Set(scopes.flatMap((scope) => filesIn(scope)))]);
  return {
    files: walked.concat(missed).sort(compareText),
    unwalked,
    isIndexRead: tracked !== undefined,
  };
}

/** Tells whether a scope matches none of `files`, nor is about a place that such a list leaves out. */
export function emptyScopeTest(place: Place, files: readonly string[]): (scope: Scope) => boolean {
  const [filesIn, isIgnored] = [scopeIndex(files), ignoreTest(place)];
  const isCheckout = (folder: string): boolean =>
    folder !== "" && visible(place.host, pathIn(place, `${folder}/.git`));
  // A scope may name what the system takes for no path at all.
  const isUnlisted = (path: string): boolean | undefined =>
    attempt(() =>
      isOurs(path) || isIgnored(path) || isIgnored(`${path}/`) || upwardFrom(path).some(isCheckout)
    );
  return (scope = []) =>
    scope.length > 0 && filesIn(scope).length === 0 &&
    !scope.filter(isInclusion).map(fixedStart).filter(Boolean).some(isUnlisted);
}

/** The rules whose whole scope matches no file. None if the tree is out of sight. */
export function idleRules(place: Place, rules: readonly Decision[]): Decision[] {
  const scoped = rules.filter(({ attributes }) => attributes.scope?.length);
  const files = scoped.length > 0 &&
    filesWithin(place, scoped.map((rule) => rule.attributes.scope));
  if (!files) return [];
  const isEmpty = emptyScopeTest(place, files);
  return scoped.filter(({ attributes }) => isEmpty(attributes.scope));
}
