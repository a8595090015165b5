// The part of a decision that agents are told. It is plain data, so it can be cached.
import type { Attributes } from "../../../schema/attributes.ts";
import type { DecisionRecord } from "../../../schema/record.ts";
import type { Decision } from "../decision.ts";
import { type CheckKind, checksOf, hasChecks } from "../rule_checks.ts";

type State =
  | "protected"
  | "role"
  | "grants"
  | "signoff"
  | "force"
  | "verdict"
  | "blocker"
  | "queue";
type Links = readonly { id: string }[];

/** Every `Decision` is one. */
export interface Excerpt extends Pick<Decision, "id" | State> {
  record: Pick<DecisionRecord, "ts" | "tier" | "type" | "summary" | "constraint" | "detail">;
  attributes: Pick<Attributes, "scope" | CheckKind>;
  history: readonly { kind: string }[];
  successors: Links;
  rivals: Links;
}

export function excerptOf(decision: Decision): Excerpt {
  const { id, signoff, force, verdict, blocker, queue } = decision;
  const { ts, tier, type, summary, constraint } = decision.record;
  // The hook needs it to know which file may quote what the rule forbids.
  const detail = hasChecks(decision.attributes) ? decision.record.detail : undefined;
  const links = (linked: Links): Links => linked.map(({ id }) => ({ id }));
  return {
    id,
    protected: decision.protected,
    role: decision.role,
    grants: decision.grants,
    signoff,
    force,
    verdict,
    blocker,
    queue,
    record: { ts, tier, type, summary, constraint, ...detail && { detail } },
    attributes: { scope: decision.attributes.scope, ...checksOf(decision.attributes) },
    history: decision.history.map(({ kind }) => ({ kind })),
    successors: links(decision.successors),
    rivals: links(decision.rivals),
  };
}

/** A rule as a list, which parses in half the time. What is usual for a signed rule is left out. */
export type PackedRule = [
  id: string,
  ts: string,
  summary: string,
  constraint: string,
  attributes: Excerpt["attributes"],
  verdict: Excerpt["verdict"] | null,
  history: Excerpt["history"],
  unusual?: Partial<Excerpt>,
];

const NONE: readonly never[] = [];

export function unpackRule(packed: PackedRule): Excerpt {
  const rule: Excerpt = {
    id: packed[0],
    protected: true,
    signoff: "acknowledged",
    force: "in_force",
    verdict: packed[5] ?? undefined,
    blocker: undefined,
    queue: NONE,
    record: { ts: packed[1], tier: 1, type: "choice", summary: packed[2], constraint: packed[3] },
    attributes: packed[4],
    history: packed[6],
    successors: NONE,
    rivals: NONE,
  };
  return packed[7] ? Object.assign(rule, packed[7]) : rule;
}

export function packRule(rule: Excerpt): PackedRule {
  const { id, record: { ts, summary, constraint }, attributes, verdict, history } = rule;
  const packed: PackedRule = [id, ts, summary, constraint!, attributes, verdict ?? null, history];
  const usual = unpackRule(packed);
  const unusual = Object.entries(rule)
    .filter(([name, value]) =>
      JSON.stringify(value) !== JSON.stringify(usual[name as keyof Excerpt])
    );
  if (unusual.length > 0) packed[7] = Object.fromEntries(unusual);
  return packed;
}
