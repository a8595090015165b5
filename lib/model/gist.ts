// The part of a decision that agents are told. It is plain data, so it can be cached.
import type { Attributes } from "../../schema/attributes.ts";
import type { DecisionRecord } from "../../schema/record.ts";
import type { Decision } from "./decision.ts";

type State = "protected" | "signoff" | "force" | "verdict" | "blocker" | "queue";
type Links = readonly { id: string }[];

/** Every `Decision` is one. */
export interface Gist extends Pick<Decision, "id" | State> {
  record: Pick<DecisionRecord, "ts" | "tier" | "type" | "summary" | "constraint">;
  attributes: Pick<Attributes, "scope" | "forbid">;
  history: readonly { kind: string }[];
  successors: Links;
  rivals: Links;
}

export function gistOf(decision: Decision): Gist {
  const { id, signoff, force, verdict, blocker, queue } = decision;
  const { ts, tier, type, summary, constraint } = decision.record;
  const { scope, forbid } = decision.attributes;
  const links = (linked: Links): Links => linked.map(({ id }) => ({ id }));
  return {
    ...{ id, protected: decision.protected, signoff, force, verdict, blocker, queue },
    record: { ts, tier, type, summary, constraint },
    attributes: { scope, forbid },
    history: decision.history.map(({ kind }) => ({ kind })),
    successors: links(decision.successors),
    rivals: links(decision.rivals),
  };
}
