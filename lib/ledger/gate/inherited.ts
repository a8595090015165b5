// Finds the inherited rules that a change takes away, by reading their ledgers as they were.
import { isUnder } from "../../base/folders.ts";
import { listRuleFiles } from "../../store/rule_files.ts";
import { FILE } from "../../store/git/objects/entries.ts";
import { encodeText } from "../../base/encoding.ts";
import { attempt } from "../../base/errors.ts";
import { type FileChange, pathsOf } from "../../checks/diff/mod.ts";
import { type Losses, NO_LOSSES } from "../../checks/gate/inherited.ts";
import type { CheckedFiles, Loss } from "../../checks/gate/report.ts";
import { fileBefore } from "../../checks/gate/signatures.ts";
import type { Decision } from "../../model/decision.ts";
import { CONFIG, LEDGER, POLICY } from "../../model/layout.ts";
import { shortId } from "../../model/lookup/references.ts";
import { keepsAllChecks } from "../../model/rules/checks.ts";
import { deriveSnapshot, select, type Snapshot } from "../../model/snapshot.ts";
import type { Version } from "../../store/git/changes/compare.ts";
import { governingAt } from "../../store/git/ledgers/at_commit.ts";
import { overlaid } from "../../store/git/ledgers/overlay.ts";
import { openRepository } from "../../store/git/objects/repository.ts";
import { mentionsExtends, placeOf, readInherited } from "../../store/inherited.ts";
import type { Place } from "../../store/ledger.ts";
import { verified } from "../../store/signing/signatures.ts";
import { sentenceIn } from "../../views/files/rule_files.ts";
import { ignoreTest } from "../../store/git/tree.ts";

function governsInheritance(path: string): boolean {
  return path === CONFIG || path.includes(`/${LEDGER}/`) || path.includes(`/${POLICY}/`);
}

/** The ledger files that a moved submodule had, or none if this clone lacks that commit. */
function submoduleBefore(place: Place, { path, removed }: FileChange): Version[] {
  const commit = /^Subproject commit (\w+)/.exec(removed[0]?.text ?? "")?.[1];
  const versions = attempt(() => governingAt(openRepository(placeOf(place, path)), commit));
  return [...versions?.values() ?? []].map((version) => ({
    ...version,
    path: `${path}/${version.path}`,
  }));
}

/** The checkout, with the config and every ledger below its top as they were before the change. */
function placeBefore(place: Place, changes: readonly FileChange[], checkout: CheckedFiles): Place {
  const moved = changes.filter(({ submodule, removed }) => submodule && removed.length > 0);
  const paths = new Set(changes.flatMap(pathsOf).filter(governsInheritance));
  const versions = [...paths].flatMap((path): Version[] => {
    const text = fileBefore(path, undefined, changes, checkout);
    return text === undefined ? [] : [{ path, mode: FILE, id: "", read: () => encodeText(text) }];
  }).concat(moved.flatMap((change) => submoduleBefore(place, change)));
  return overlaid(
    place,
    new Map(versions.map((version) => [version.path, version])),
    (path) => paths.has(path) || moved.some((change) => isUnder(change.path, path)),
  );
}

function isKept({ id, attributes }: Decision, now: Snapshot): boolean {
  const kept = now.decisions.get(id)?.attributes;
  return !!kept && keepsAllChecks(attributes, kept) &&
    (!kept.scope?.length || kept.scope.join() === attributes.scope?.join());
}

/** Where git has no old version of a source, it still has the files that stated its rules. */
function endedByRuleFiles(
  place: Place,
  source: string,
  now: Snapshot,
  before: (path: string) => string | undefined,
): Loss["rules"] {
  const standing = new Set(
    select(now, ({ inherited }) => !!inherited).map(({ id }) => shortId(id)),
  );
  return listRuleFiles(place, source).flatMap(({ path, shortId: id }) => {
    const text = before(path);
    return text && !standing.has(id) ? { id, constraint: sentenceIn(text) } : [];
  });
}

export async function inheritedLosses(
  place: Place,
  changes: readonly FileChange[],
  now: Snapshot,
  checkout: CheckedFiles,
): Promise<Losses> {
  const textBefore = (path: string): string | undefined =>
    fileBefore(path, checkout.read(path), changes, checkout);
  if (!mentionsExtends(attempt(() => textBefore(CONFIG)) ?? "")) return NO_LOSSES;
  const before = await verified(readInherited(placeBefore(place, changes, checkout)));
  const lost = select(deriveSnapshot([], undefined, before), (rule) => !isKept(rule, now));
  const { sources } = now.inheritance;
  const hasGap = (source: string, { gaps } = before): boolean =>
    gaps.some((gap) => gap.source === source && !gap.isOutdated);
  const isIgnored = ignoreTest(place);
  const losses = before.sources.flatMap((source): Loss[] => {
    const rules = lost.filter(({ inherited }) => inherited === source)
      .map(({ id, record }) => ({ id, constraint: record.constraint! }));
    const isRemoved = !sources.includes(source);
    // A gap that is there now fails the gate by itself.
    if (!isRemoved && hasGap(source, now.inheritance)) return [];
    const isPackage = isIgnored(`${source}/${LEDGER}/`);
    if (hasGap(source) || (isPackage && !isRemoved)) {
      rules.push(...endedByRuleFiles(place, source, now, textBefore));
    }
    if (isRemoved) return [{ source, kind: "removed", rules }];
    if (hasGap(source)) return [{ source, kind: "unknown", rules }];
    return rules.length > 0 ? [{ source, kind: "dropped", rules }] : [];
  });
  return { losses, rules: lost };
}
