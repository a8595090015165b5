// The rules that this ledger takes from the ledgers that its config `extends`.
import type { Attributes } from "../../../schema/attributes.ts";
import type { DecisionRecord } from "../../../schema/record.ts";
import { refusal } from "../../base/errors.ts";
import { fingerprint } from "../../base/hash.ts";
import { type Decision, isStandingRule } from "../decision.ts";
import { resolveDecision, shortId } from "../lookup/references.ts";
import type { Subjects } from "../lookup/subjects.ts";
import { checksOf } from "./checks.ts";

/** Plain JSON: a rule as its own ledger has it now, with no link into that ledger. */
export interface InheritedRule extends Pick<Decision, "path" | "line" | "verdict"> {
  /** The folder that holds that ledger, from this repository's top. */
  source: string;
  record: DecisionRecord;
  attributes: Attributes;
}

/** A source whose rules are missing, or may be. */
export interface Gap {
  source: string;
  /** Follows the source in a sentence. */
  cause: string;
  /** It could be read, but it is an older version than the one that this repository took. */
  isOutdated?: true;
}

export interface Inheritance {
  /** Every folder that was named, whether or not it could be read. */
  sources: readonly string[];
  rules: readonly InheritedRule[];
  gaps: readonly Gap[];
}

export const NO_INHERITANCE: Inheritance = { sources: [], rules: [], gaps: [] };

/** A signed rule stays one until a person has signed what replaces it. */
export function isSignedRule(decision: Decision): boolean {
  return decision.signoff === "acknowledged" && decision.record.type !== "blocker" &&
    (isStandingRule(decision) || decision.unsignedSuccessor !== undefined);
}

/** Two ledgers may both have a sequential ID, so it gets one that its source decides. */
export function distinctId(id: string, source: string): string {
  if (shortId(id) !== id) return id;
  return `${id.replace(/\d+$/, "")}${fingerprint(`${source} ${id}`)}${
    fingerprint(`${id} ${source}`)
  }`;
}

export function inheritedFrom(source: string, rule: Decision): InheritedRule {
  const { supersedes: _link, detail: _file, ...record } = rule.record;
  const { scope, owner, tags } = rule.attributes;
  return {
    source,
    path: `${source}/${rule.path}`,
    line: rule.line,
    verdict: rule.verdict,
    record: { ...record, id: distinctId(rule.id, source), briefing: rule.briefing },
    attributes: { scope, owner, tags, ...checksOf(rule.attributes) },
  };
}

export function gapNotice({ source, cause }: Gap): string {
  return `The rules of ${source} should bind here, but ${cause}`;
}

/** Only the ledger that holds a rule can end it, change it or add to it. */
export function requireOwnRule({ id, inherited }: Decision): void {
  if (inherited === undefined) return;
  throw refusal(
    `${shortId(id)} is a rule of ${inherited}, so it cannot be changed or ended here`,
    `Nothing was changed. Ask for an exception with \`decisionctl waive ${shortId(id)}\`, or ` +
      "change the rule in its own ledger.",
  );
}

export function resolveOwnDecision(snapshot: Subjects, reference: string): Decision {
  const decision = resolveDecision(snapshot, reference);
  requireOwnRule(decision);
  return decision;
}
