// The ledger's states in the words that ADRs use.

import type { Attributes } from "../../schema/attributes.ts";
import { type Decision, isLive } from "../model/decision.ts";
import { isDecision, type Subject } from "../model/references.ts";
import type { TopicStatus } from "../model/topics.ts";
import type { Status } from "./vocabulary.ts";

const TOPIC_STATUS: Partial<Record<TopicStatus, Status>> = {
  proposed: "proposed",
  draft: "proposed",
  deferred: "deferred",
  ruled_out: "rejected",
};

/** Undefined for a topic that was dismissed, or that a decision has taken over. */
export function adrStatus(subject: Subject): Status | undefined {
  return isDecision(subject) ? decisionStatus(subject) : TOPIC_STATUS[subject.status];
}

export function decisionStatus(decision: Decision): Status {
  if (decision.force === "retired") return "deprecated";
  if (!isLive(decision)) return decision.force === "rejected" ? "rejected" : "superseded";
  if (decision.signoff === "pending") return "proposed";
  const unstated = decision.attributes.stated_status === "unknown";
  return unstated && decision.signoff !== "acknowledged" ? "unknown" : "accepted";
}

/** The day of the decision. The day of an import is not one. */
export function adrDate(subject: Subject): string | undefined {
  const { imported_from } = attributesOfSubject(subject);
  const stated = isDecision(subject) ? subject.attributes.decided_on : subject.stated_on;
  const { ts } = isDecision(subject) ? subject.record : subject.history[0];
  return stated ?? (imported_from ? undefined : ts.slice(0, 10));
}

/** How a document refers to a decision. */
export function nameOf({ id, attributes }: Decision): string {
  return attributes.alias ?? id;
}

/** A topic has its alias, tags and origin as fields of its own. */
export function attributesOfSubject(subject: Subject): Attributes {
  return isDecision(subject) ? subject.attributes : subject;
}

/** `imported_from.file` without the `#number` that names one entry of the file. */
export function fileOfKey(key: string): string {
  return key.replace(/(?<=\.(?:md|mdx|markdown))#[^/]*$/i, "");
}
