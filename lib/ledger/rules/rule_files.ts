// Works out what brings the committed files of the signed rules level with the ledger.
import { RULE_FILES } from "../../model/layout.ts";
import type { Snapshot } from "../../model/snapshot.ts";
import { pathIn, type Place } from "../../store/ledger.ts";
import { isInheritedFile, renderRuleFiles, ruleOfFile } from "../../views/files/rule_files.ts";

export function ruleFileNames(place: Place): string[] {
  return place.host.files.list(pathIn(place, RULE_FILES)).map(({ name }) => name).filter(
    ruleOfFile,
  );
}

/** The new text of each file that must change, by path. A name vouches for its text, so none is read. */
export function ruleFileChanges(place: Place, snapshot: Snapshot): Map<string, string> {
  const wanted = renderRuleFiles(snapshot);
  const filled = new Set(
    ruleFileNames(place).filter((name) =>
      place.host.files.stat(pathIn(place, `${RULE_FILES}/${name}`))?.size
    ),
  );
  // A checkout that lacks a submodule cannot tell which of its rules have ended.
  const isUnknown = (name: string): boolean =>
    isInheritedFile(name) && snapshot.inheritance.gaps.length > 0;
  const added = [...wanted].filter(([name]) => !filled.has(name));
  const ended = [...filled].filter((name) => !wanted.has(name) && !isUnknown(name));
  return new Map(
    [...added, ...ended.map((name) => [name, ""])].map((
      [name, text],
    ) => [`${RULE_FILES}/${name}`, text]),
  );
}
