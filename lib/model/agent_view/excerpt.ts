// The part of a decision that agents are told. It is plain data, so it can be cached.
import type { Attributes } from "../../../schema/attributes.ts";
import type { DecisionRecord } from "../../../schema/record.ts";
import type { CheckKind } from "../../check_kinds/mod.ts";
import type { Decision } from "../decision.ts";
import { checksOf, hasChecks } from "../rules/checks.ts";
import { cluesOf, type CodeClues, type UndoList } from "../code/mod.ts";
import { needsUndo } from "../verdicts/rejections.ts";

type State =
  | "protected"
  | "elsewhere"
  | "unmerged"
  | "inherited"
  | "role"
  | "grants"
  | "signoff"
  | "force"
  | "unsignedSuccessor"
  | "verdict"
  | "blocker"
  | "queue";

/** The part of a `Decision` that agents are told. */
export interface Excerpt extends Pick<Decision, "id" | State> {
  record: Pick<DecisionRecord, "ts" | "tier" | "type" | "summary" | "constraint" | "detail">;
  attributes: Pick<Attributes, "scope" | CheckKind>;
  history: readonly { kind: string }[];
  successors: readonly { id: string }[];
  /** Set while this branch has to undo it. */
  clues?: CodeClues;
  /** What `clues` lead to. It is never cached. "unknown" means that git could not be read. */
  toUndo?: UndoList | "unknown";
}

export function excerptOf(decision: Decision): Excerpt {
  const { id, signoff, force, verdict, blocker, queue } = decision;
  const { ts, tier, type, summary, constraint } = decision.record;
  // The hook needs it to know which file may quote what the rule forbids.
  const detail = hasChecks(decision.attributes) ? decision.record.detail : undefined;
  return {
    id,
    protected: decision.protected,
    elsewhere: decision.elsewhere,
    unmerged: decision.unmerged,
    inherited: decision.inherited,
    role: decision.role,
    grants: decision.grants,
    signoff,
    force,
    unsignedSuccessor: decision.unsignedSuccessor,
    verdict,
    blocker,
    queue,
    record: { ts, tier, type, summary, constraint, ...detail && { detail } },
    attributes: { scope: decision.attributes.scope, ...checksOf(decision.attributes) },
    history: decision.history.map(({ kind }) => ({ kind })),
    successors: decision.successors.map(({ id }) => ({ id })),
    clues: needsUndo(decision) ? cluesOf(decision) : undefined,
  };
}
