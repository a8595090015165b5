// .decisions/rules/: the signed rules as committed Markdown, for agents that lack the program.
import type { Decision } from "../../model/decision.ts";
import { markdownText } from "../shared/escape.ts";
import { ruleItem } from "./summary.ts";

export const RULES_README = `# Signed rules

Each file here states one rule that a person has signed, and that binds all work in its scope. A
rule with no scope applies everywhere. An empty file stated a rule that has since ended or changed.

\`decisionctl\` writes these files from the ledger at each verdict and at \`generate\`. An edit to one
changes no rule.
`;

export function renderRuleFile(rule: Decision): string {
  const source = rule.inherited ? `  - From: ${markdownText(rule.inherited)}\n` : "";
  return `${ruleItem(rule, [])}\n${source}`;
}

/** The sentence of the rule that a file states. */
export function sentenceIn(text: string): string {
  return text.slice("- ".length, text.lastIndexOf(" — ", text.indexOf("\n")));
}
