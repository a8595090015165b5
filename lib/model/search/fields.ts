// The texts of a decision or topic that a search reads, and how much a match in each counts.
import type { Topic } from "../backlog/topics.ts";
import { requiredHeadings } from "../briefings.ts";
import type { Decision } from "../decision.ts";
import { isDecision, type Subject } from "../subjects.ts";

export const FIELD_WEIGHTS = {
  id: 8,
  title: 4,
  rule: 3,
  name: 3,
  why: 2,
  alternative: 1.5,
  attribute: 1.5,
  evidence: 1,
  note: 1,
  briefing: 1,
  code: 1,
  author: 0.5,
} as const;

export type FieldName = keyof typeof FIELD_WEIGHTS;
export type Visit = (field: FieldName, text: string) => void;

/** Every briefing has these, so they must not make every briefing a match. */
const STOCK_HEADINGS = new RegExp(`^## +(?:${requiredHeadings(1).join("|")})\\s*$`, "gim");

/** The part of a field's text that a search reads. */
export function searchable(field: FieldName, text: string): string {
  return field === "briefing" ? text.replace(STOCK_HEADINGS, "") : text;
}

/** Visits each text in a value of any shape. */
function each(visit: Visit, field: FieldName, value: unknown): void {
  if (typeof value === "string") visit(field, value);
  else if (Array.isArray(value)) {
    for (let at = 0; at < value.length; at++) each(visit, field, value[at]);
  } else if (typeof value === "object") {
    for (const key in value) each(visit, field, value[key as never]);
  }
}

function visitDecision(decision: Decision, visit: Visit): void {
  const { record, attributes, briefing, history } = decision;
  visit("title", record.summary);
  if (record.constraint) visit("rule", record.constraint);
  if (record.why) visit("why", record.why);
  record.alternatives?.forEach((text) => visit("alternative", text));
  record.code_refs?.forEach(({ file }) => visit("code", file));
  visit("author", record.agent);
  if (briefing) visit("briefing", briefing);
  if (decision.advisor?.note) visit("note", decision.advisor.note);
  for (const name in attributes) {
    const value = attributes[name as keyof typeof attributes];
    if (name === "alias" || name === "tags") each(visit, "name", value);
    else if (name !== "also_supersedes" && name !== "imported_from") {
      each(visit, "attribute", value);
    }
  }
  for (const entry of history) {
    if (entry.kind === "evidence") each(visit, "evidence", [entry.text, entry.source]);
    if (entry.kind === "fire") each(visit, "evidence", entry.trigger);
    if ("note" in entry) each(visit, "note", entry.note);
    if ("reason" in entry) visit("note", entry.reason);
  }
}

function visitTopic(topic: Topic, visit: Visit): void {
  visit("title", topic.title);
  each(visit, "name", [topic.alias, topic.tags]);
  each(visit, "why", [topic.reason, topic.until]);
  each(visit, "attribute", [topic.cluster, topic.assignee]);
  each(visit, "note", topic.context);
}

export function visitFields(subject: Subject, visit: Visit): void {
  if (isDecision(subject)) visitDecision(subject, visit);
  else visitTopic(subject, visit);
}
