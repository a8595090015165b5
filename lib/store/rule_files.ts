// The names of the files in .decisions/rules/. A name says which rule a file states, and whose it is.
import { fingerprint } from "../base/hash.ts";
import { RULE_FILES } from "../model/layout.ts";
import { shortId } from "../model/lookup/references.ts";
import type { Decision } from "../model/decision.ts";
import { pathIn, type Place } from "./ledger.ts";

const NAME = /^(from-[0-9a-f]{8}-)?(.+)-[0-9a-f]{8}\.md$/;

export interface RuleFile {
  /** From the repository's top. */
  path: string;
  shortId: string;
}

function prefixOf(source: string | undefined): string {
  return source === undefined ? "" : `from-${fingerprint(source).slice(0, 8)}-`;
}

/** It depends on the text, so no two branches give one file different words. */
export function ruleFilePath({ id, inherited }: Decision, text: string): string {
  return `${RULE_FILES}/${prefixOf(inherited)}${shortId(id)}-${fingerprint(text).slice(0, 8)}.md`;
}

/** With `source`, only those of that extended ledger. */
export function listRuleFiles(place: Place, source?: string): RuleFile[] {
  return place.host.files.list(pathIn(place, RULE_FILES)).flatMap(({ name }) => {
    const [, prefix, id] = NAME.exec(name) ?? [];
    const isWanted = id && (source === undefined || prefix === prefixOf(source));
    return isWanted ? { path: `${RULE_FILES}/${name}`, shortId: id } : [];
  });
}

/** Without the files of rules that have ended, which are empty. */
export function filledRuleFiles(place: Place, source?: string): RuleFile[] {
  return listRuleFiles(place, source)
    .filter(({ path }) => place.host.files.stat(pathIn(place, path))?.size);
}
