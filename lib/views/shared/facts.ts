// The labelled details of decisions and topics, and their timelines, as plain text.
import { asWords } from "../../base/text.ts";
import type { Topic } from "../../model/backlog/topics.ts";
import type { Decision, HistoryEntry } from "../../model/decision.ts";
import { shortId } from "../../model/references.ts";
import type { Snapshot } from "../../model/snapshot.ts";
import { findSubject, titleOf } from "../../model/subjects.ts";
import { locationLabel } from "./labels.ts";
import type { Moment } from "./moments.ts";

/** A label and its values. */
export type Fact = [label: string, values: string[]];

export function valuesOf(value: unknown): string[] {
  if (value === undefined || value === null || value === "") return [];
  if (Array.isArray(value)) return value.flatMap(valuesOf);
  if (typeof value === "boolean") return [value ? "yes" : "no"];
  if (typeof value !== "object") return [String(value)];
  if ("file" in value) return [locationLabel(value as { file: string })];
  return Object.entries(value)
    .map(([name, part]) => `${asWords(name)}: ${valuesOf(part).join(", ") || "none"}`);
}

const LABELS: Record<string, string> = { daci: "DACI", ai_assistance: "AI assistance" };

/** One fact for each field that has a value, labelled after the field's name. */
function factsOf(fields: Record<string, unknown>): Fact[] {
  const facts: Fact[] = [];
  for (const name in fields) {
    const values = valuesOf(fields[name]);
    if (values.length === 0) continue;
    facts.push([LABELS[name] ?? name[0].toUpperCase() + asWords(name.slice(1)), values]);
  }
  return facts;
}

export function reachOf({ attributes }: Decision): Fact[] {
  return factsOf({ applies_to: attributes.scope, forbids: attributes.forbid });
}

export function decisionFacts({ record, attributes, predecessors }: Decision): Fact[] {
  // The card has a place of its own for these four.
  const { scope: _s, forbid: _f, triggers: _t, also_supersedes = [], ...described } = attributes;
  const missing = [record.supersedes, ...also_supersedes]
    .filter((id) => id && !predecessors.some((found) => found.id === id));
  return factsOf({
    alternatives: record.alternatives,
    code: record.code_refs,
    ...described,
    supersedes: missing.map((id) => `${id} (not in this ledger)`),
  });
}

export function topicFacts(topic: Topic, snapshot: Snapshot): Fact[] {
  const named = (id: string | undefined): string | undefined => {
    const subject = findSubject(snapshot, id);
    return subject ? `${titleOf(subject)} (${shortId(subject.id)})` : id;
  };
  return factsOf({
    reason: topic.reason,
    resume_when: topic.until,
    depends_on: topic.depends_on?.map(named),
    tangent_of: named(topic.parent),
    duplicate_of: named(topic.duplicate_of),
    resolved_by: named(topic.resolved_by),
    assignee: topic.assignee,
    cluster: topic.cluster,
    effort: topic.effort && asWords(topic.effort),
    tags: topic.tags,
    alias: topic.alias,
    stated_on: topic.stated_on,
    imported_from: topic.imported_from,
  });
}

function momentOf(entry: HistoryEntry, decision: Decision): Moment {
  const moment: Moment = { kind: entry.kind, ts: entry.ts, by: entry.by };
  if ("note" in entry) moment.text = entry.note;
  if ("reason" in entry) moment.text = entry.reason;
  if (entry.kind === "annotate" || entry.kind === "amend") {
    moment.text = [moment.text ?? [], valuesOf(entry.attributes)].flat().join("; ");
  } else if (entry.kind === "evidence") {
    moment.stance = entry.stance;
    moment.text = entry.text;
    moment.source = [entry.source, entry.observed_on && `observed ${entry.observed_on}`]
      .filter(Boolean).join(", ");
  } else if (entry.kind === "fire") {
    moment.source = entry.trigger;
    moment.unsettled = decision.force === "under_review" && decision.fired.includes(entry);
  }
  return moment;
}

/** All that was said about a decision after it was recorded, oldest first. */
export function timelineOf(decision: Decision): Moment[] {
  return decision.history.filter((entry) => entry.kind !== "recorded")
    .map((entry) => momentOf(entry, decision));
}
