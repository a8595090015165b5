// .decisions/rules/: the signed rules as committed Markdown, for agents that lack the program.
//
// A file is named after its text, so no two branches give it different words. An ended rule's file
// is emptied, because git would take a deletion beside a similar new file for a rename, and a rename
// conflicts with the same deletion on another branch.
import { fingerprint } from "../../base/hash.ts";
import { shortId } from "../../model/lookup/references.ts";
import { isSignedRule } from "../../model/rules/inherited.ts";
import { select, type Snapshot } from "../../model/snapshot.ts";
import { markdownText } from "../shared/escape.ts";
import { ruleItem } from "./summary.ts";

const INHERITED = "inherited-";
const NAME = new RegExp(`^(?:${INHERITED})?(.+)-[0-9a-f]{8}\\.md$`);
const SOURCE_LEAD = "  - From: ";

export const RULES_README = `# Signed rules

Each file here states one rule that a person has signed, and that binds all work in its scope. A
rule with no scope applies everywhere. An empty file stated a rule that has since ended or changed.

\`decisionctl\` writes these files from the ledger at each verdict and at \`generate\`. An edit to one
changes no rule.
`;

/** By file name. */
export function renderRuleFiles(snapshot: Snapshot): Map<string, string> {
  return new Map(
    select(snapshot, isSignedRule).map((rule) => {
      const { inherited } = rule;
      const source = inherited ? `${SOURCE_LEAD}${markdownText(inherited)}\n` : "";
      const text = `${ruleItem(rule, [])}\n${source}`;
      const name = `${shortId(rule.id)}-${fingerprint(text).slice(0, 8)}.md`;
      return [inherited ? INHERITED + name : name, text];
    }),
  );
}

/** The short ID in the name of a rule's file. */
export function ruleOfFile(name: string): string | undefined {
  return NAME.exec(name)?.[1];
}

export function isInheritedFile(name: string): boolean {
  return name.startsWith(INHERITED);
}

export function isFrom(source: string, text: string): boolean {
  return text.split(/\r?\n/).includes(SOURCE_LEAD + markdownText(source));
}
