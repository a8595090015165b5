// A change to a sensitive path needs a Tier 1 record that comes with it and names the path.
import { matchesPath } from "../../base/globs.ts";
import { type Decision, isLive } from "../../model/decision.ts";
import { CONTRACT_SENSITIVE_PATHS, SENSITIVE_PATHS } from "../../model/layout.ts";
import { parseSensitivePaths } from "../../model/paths/path_list.ts";
import { namesPath } from "../../model/paths/sensitive.ts";
import { type FileChange, pathsOf, textBefore } from "../diff/mod.ts";
import { refuseHiddenChange } from "../diff/ledger_lines.ts";
import type { CheckedFiles, Failure } from "./report.ts";

interface PathList {
  path: string;
  before: string[];
  after: string[];
}

/** A stray byte in a comment changes no pattern, so it does not stop the gate. */
function patternsIn(path: string, checkout: CheckedFiles): string[] {
  const text = checkout.read(path);
  const patterns = parseSensitivePaths(text ?? "");
  const isSound = text !== undefined && !text.includes("\0") && !patterns.join().includes("\ufffd");
  return isSound ? patterns : parseSensitivePaths(checkout.readSettings(path) ?? "");
}

function readList(path: string, changes: readonly FileChange[], checkout: CheckedFiles): PathList {
  const after = patternsIn(path, checkout);
  const touching = changes.filter((change) => pathsOf(change).includes(path));
  if (touching.length === 0) return { path, before: after, after };
  touching.forEach(refuseHiddenChange);
  const old = touching.find((change) => change.oldPath === path && !change.copied);
  const now = old?.newPath === undefined ? "" : checkout.read(old.newPath) ?? "";
  return { path, before: old ? parseSensitivePaths(textBefore(old, now)) : [], after };
}

/** Adding plain patterns never loosens the list. With a `!pattern`, even the order matters. */
function isLoosened({ before, after }: PathList): boolean {
  if (before.length === 0) return false;
  if (![...before, ...after].some((pattern) => pattern.startsWith("!"))) {
    return before.some((pattern) => !after.includes(pattern));
  }
  let kept = 0;
  for (const pattern of after) {
    if (pattern === before[kept]) kept++;
    else if (pattern.startsWith("!") || (kept === 0 && before[0].startsWith("!"))) return true;
  }
  return kept < before.length;
}

/** A blocker only asks, and its answer may be no. A waiver only lifts a rule. */
function approvesChange(decision: Decision): boolean {
  const { record, role } = decision;
  return record.tier === 1 && record.type !== "blocker" && role !== "waiver" && isLive(decision);
}

/** `otherPolicy` has further paths at which the change loosens the policy, and says how. */
export function checkSensitivePaths(
  changes: readonly FileChange[],
  newDecisions: readonly Decision[],
  checkout: CheckedFiles,
  otherPolicy: ReadonlyMap<string, string>,
): Failure[] {
  const lists = [SENSITIVE_PATHS, CONTRACT_SENSITIVE_PATHS]
    .map((path) => readList(path, changes, checkout));
  // Both versions count, so that a change cannot exempt itself.
  const versions = [lists.flatMap((list) => list.before), lists.flatMap((list) => list.after)];
  const loosened = new Map(otherPolicy);
  for (const { path } of lists.filter(isLoosened)) {
    loosened.set(path, "the list of sensitive paths was narrowed");
  }
  const records = newDecisions.filter(approvesChange);
  return [...new Set([...changes.flatMap(pathsOf), ...loosened.keys()])].flatMap(
    (file): Failure[] => {
      const sensitive = loosened.has(file) || versions.some((list) => matchesPath(list, file));
      if (!sensitive || records.some((decision) => namesPath(decision, file))) return [];
      const what = loosened.get(file) ?? "a sensitive path changed";
      return [{
        check: "sensitive_path",
        file,
        message: `${what}, and no Tier 1 record in this change covers it`,
        hint:
          "Record a Tier 1 decision whose scope or code_refs names the file, with --once if it " +
          "makes no rule, and commit its files under .decisions with the change. A blocker, a waiver " +
          "and a record that has ended cover no path.",
      }];
    },
  );
}
