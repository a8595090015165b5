// "Yes, but narrower": the successor that a reviewer makes of a rule, and signs in its place.
import type { Attributes } from "../../schema/attributes.ts";
import type { Narrowing } from "../../schema/batch.ts";
import { LIMITS } from "../../schema/constants.ts";
import type { DecisionRecord } from "../../schema/record.ts";
import { shorten } from "../base/text.ts";
import { type Decision, isLive, isStandingRule } from "./decision.ts";
import { companionEventId } from "./replay.ts";
import { checksOf } from "./rule_checks.ts";
import { newDecision } from "./snapshot.ts";

const CARRIED_OVER =
  "A reviewer changed this rule's words or scope. What follows was written before that.";

/** A blocker's constraint only holds until its answer. */
export function canBeNarrowed(decision: Decision): boolean {
  return isStandingRule(decision) && decision.record.type !== "blocker";
}

export function wordsAndScopeOf({ record, attributes }: Decision): Required<Narrowing> {
  return { constraint: record.constraint!, scope: attributes.scope ?? [] };
}

/** Whether `rule` has the words and the scope that this would give `old`. */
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

/** A space that cannot be part of a name: after a wildcard, an extension or a slash, or before `!`. */
const BETWEEN_GLOBS = /(?<=[*/}]|\.[a-z]\w*)\s+(?![^{]*\})|\s+(?=[!*])(?![^{]*\})/i;

/** Two paths in one top folder, such as `src/a src/b`, are not one with a space in a name. */
function splitAtTopFolder(glob: string): string[] {
  const [top] = /^[^\s/]+\//.exec(glob) ?? [];
  return top ? glob.replaceAll(` ${top}`, `\n${top}`).split("\n") : [glob];
}

/** Globs as a person types them. A comma between braces is part of its glob. */
export function parseScope(text: string): string[] {
  return (text.match(/(?:\{[^{}\n]*\}|[^,\n])+/g) ?? [])
    .flatMap((piece) => piece.trim().split(BETWEEN_GLOBS)).flatMap(splitAtTopFolder)
    .map((glob) => glob.trim()).filter(Boolean);
}

function withoutUnset<Fields extends object>(fields: Fields): Fields {
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== undefined),
  ) as Fields;
}

/**
 * It has all else as the old rule does. Its history is the one event that goes with its record, and
 * it gets its run when it is stored.
 */
export function narrowedSuccessor(
  old: Decision,
  narrowing: Narrowing,
  { id, ts, agent }: Pick<DecisionRecord, "id" | "ts" | "agent">,
): Decision {
  const { constraint, scope } = { ...wordsAndScopeOf(old), ...narrowing };
  const { type, tier, reversible, why, alternatives, code_refs } = old.record;
  const { owner, detail, triggers, review_on, tags, affects, adopts } = old.attributes;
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
  const attributes = withoutUnset<Attributes>({
    scope: scope.length > 0 ? scope : undefined,
    ...checksOf(old.attributes),
    adopts: adopts && old.basis && isLive(old.basis) ? old.basis.id : undefined,
    triggers,
    review_on,
    affects,
    tags,
  });
  const event = {
    v: 1,
    id: companionEventId(record),
    ts,
    by: agent,
    kind: "recorded",
    on: id,
    attributes,
  } as const;
  return { ...newDecision(record, "", 0), attributes, history: [event], predecessors: [old] };
}
