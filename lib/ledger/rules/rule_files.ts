// Works out what brings the committed files of the signed rules level with the ledger.
import { isSignedRule } from "../../model/rules/inherited.ts";
import { select, type Snapshot } from "../../model/snapshot.ts";
import type { Place } from "../../store/ledger.ts";
import { filledRuleFiles, listRuleFiles, ruleFilePath } from "../../store/rule_files.ts";
import { renderRuleFile } from "../../views/files/rule_files.ts";

/**
 * The new text of each file that must change, by path. An ended rule's file is emptied: git would
 * take a deletion beside a similar new file for a rename, which conflicts with the same deletion on
 * another branch.
 */
export function ruleFileChanges(place: Place, snapshot: Snapshot): Map<string, string> {
  const wanted = new Map(
    select(snapshot, isSignedRule).map((rule) => {
      const text = renderRuleFile(rule);
      return [ruleFilePath(rule, text), text];
    }),
  );
  const filled = new Set(filledRuleFiles(place).map(({ path }) => path));
  // A checkout that lacks a submodule cannot tell which of its rules have ended.
  const unknown = new Set(
    snapshot.inheritance.gaps.flatMap(({ source }) => listRuleFiles(place, source))
      .map(({ path }) => path),
  );
  const changes = new Map([...wanted].filter(([path]) => !filled.has(path)));
  for (const path of filled) if (!wanted.has(path) && !unknown.has(path)) changes.set(path, "");
  return changes;
}
