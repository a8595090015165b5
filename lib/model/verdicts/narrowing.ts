// "Yes, but narrower": the successor that a reviewer makes of a rule, and signs in its place.
import { ATTRIBUTE_ROWS, type AttributeName } from "../../../schema/attribute_table.ts";
import type { Attributes } from "../../../schema/attributes.ts";
import type { Narrowing } from "../../../schema/batch.ts";
import { LIMITS } from "../../../schema/constants.ts";
import type { DecisionRecord } from "../../../schema/record.ts";
import { shorten } from "../../base/text.ts";
import { type Decision, isLive, isStandingRule } from "../decision.ts";
import { recordedEvent } from "../replay.ts";
import { newDecision } from "../collect.ts";
import { inheritedSource } from "../written/watch.ts";

const CARRIED_OVER =
  "A reviewer changed this rule's words or scope. What follows was written before that.";

/** The briefing that a narrowed rule took over, which speaks of the old words. */
export function carriedBriefing({ briefing }: Decision): string | undefined {
  return briefing?.startsWith(CARRIED_OVER)
    ? briefing.replaceAll(CARRIED_OVER, "").trim()
    : undefined;
}

/** A blocker's constraint only holds until its answer. */
export function canBeNarrowed(decision: Decision): boolean {
  return isStandingRule(decision) && decision.record.type !== "blocker" && !decision.inherited;
}

export function wordsAndScopeOf({ record, attributes }: Decision): Required<Narrowing> {
  return { constraint: record.constraint!, scope: attributes.scope ?? [] };
}

/** Whether `rule` has the words and the scope that `narrowing` would give `old`. */
export function readsAs(rule: Decision, old: Decision, narrowing: Narrowing): boolean {
  const wanted = { ...wordsAndScopeOf(old), ...narrowing };
  return JSON.stringify(wordsAndScopeOf(rule)) === JSON.stringify(wanted);
}

/** The signed successor that this narrowing has made already, if there is one. */
export function narrowedAs(old: Decision, narrowing: Narrowing): Decision | undefined {
  return old.supersededBy.find((successor) =>
    successor.signoff === "acknowledged" && readsAs(successor, old, narrowing)
  );
}

function withoutUnset<Fields extends object>(fields: Fields): Fields {
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== undefined),
  ) as Fields;
}

function inheritedFrom({ attributes }: Decision): Attributes {
  const names = ATTRIBUTE_ROWS.filter(([, row]) => row.inherited).map(([name]) => name);
  return Object.fromEntries(names.map((name) => [name, attributes[name as AttributeName]]));
}

/**
 * Apart from its words and scope, the successor is like the old rule. Its history is its `recorded`
 * event, and it gets its run when it is stored.
 */
export function narrowedSuccessor(
  old: Decision,
  narrowing: Narrowing,
  { id, ts, agent }: Pick<DecisionRecord, "id" | "ts" | "agent">,
): Decision {
  const { constraint, scope } = { ...wordsAndScopeOf(old), ...narrowing };
  const { type, tier, reversible, why, alternatives, code_refs } = old.record;
  // The record has fields of its own for these two.
  const { owner, detail, ...inherited } = inheritedFrom(old);
  const isReworded = constraint !== old.record.constraint;
  const record = withoutUnset<DecisionRecord>({
    v: 1,
    id,
    ts,
    agent,
    run: "",
    type,
    tier,
    reversible,
    // The old summary may promise more than the new words do.
    summary: isReworded ? shorten(constraint, LIMITS.summary) : old.record.summary,
    why,
    alternatives,
    detail,
    code_refs,
    constraint,
    briefing: old.briefing && shorten(`${CARRIED_OVER}\n\n${old.briefing}`, LIMITS.briefing),
    supersedes: old.id,
    owner,
  });
  const adopts = inherited.adopts && old.basis && isLive(old.basis) ? old.basis.id : undefined;
  const attributes = withoutUnset<Attributes>({
    ...inherited,
    scope: scope.length > 0 ? scope : undefined,
    source_text: inherited.adopts && !adopts ? undefined : inheritedSource(old),
    adopts,
  });
  const event = recordedEvent(record, attributes);
  return { ...newDecision(record, "", 0), attributes, history: [event], predecessors: [old] };
}
