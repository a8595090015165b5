// Works out the lines that bring the ledger level with a folder of ADRs. It writes nothing.
import { LIMITS } from "../../../schema/constants.ts";
import type { Draft, LedgerEvent } from "../../../schema/events.ts";
import type { Briefing } from "../../../schema/sidecars.ts";
import type { TopicChanges } from "../../../schema/topic.ts";
import {
  fit,
  importedAttributes,
  originOf,
  recordFieldsOf,
  type Source,
  topicFieldsOf,
} from "../../adr/convert.ts";
import { isDecided, linkTopics, type TopicLinks } from "../../adr/read/links.ts";
import { type Decision, isLive, reachable } from "../../model/decision.ts";
import { shortId } from "../../model/lookup/references.ts";
import type { Snapshot } from "../../model/snapshot.ts";
import {
  attributesOfSubject,
  findSubject,
  isDecision,
  type Subject,
} from "../../model/lookup/subjects.ts";
import { IMPORTER } from "../../model/chains/duplicate_imports.ts";
import type { Host } from "../../store/host.ts";
import type { Place } from "../../store/ledger.ts";
import { newTopicId } from "../events.ts";
import { newIdentity } from "../record/mod.ts";
import { additions, fileChanges, TOPIC_LINKS } from "./edits.ts";
import { matchSources } from "./matching.ts";
import { note, type Sources } from "./sources.ts";

export type Change = "new" | "changed" | "unchanged";

interface Outcome {
  id: string;
  kind: "decision" | "topic";
  change: Change;
  /** The file was written from this ledger. */
  own?: boolean;
}

export interface Changes {
  outcomes: Map<Source, Outcome>;
  records: { id: string; ts: string; payload: Record<string, unknown> }[];
  events: Draft<LedgerEvent>[];
  briefings: Briefing[];
}

interface Plan extends Changes {
  host: Host;
  snapshot: Snapshot;
}

const by = IMPORTER;
/**
 * The author of carried-over attributes. Under the importer's name, a later import would take them
 * for the file's.
 */
const CARRIER = "adr-import-carried";
const RELEASED = { alias: null, imported_from: null };

export function planImport(place: Place, snapshot: Snapshot, { sources, heir }: Sources): Changes {
  const { host } = place;
  const plan: Plan = {
    host,
    snapshot,
    outcomes: new Map(),
    records: [],
    events: [],
    briefings: [],
  };
  const matches = matchSources(place, snapshot, sources);
  const predecessors = Map.groupBy(heir.keys(), (old) => heir.get(old));
  const visit = (source: Source): string => {
    if (!plan.outcomes.has(source)) {
      const replaces = (predecessors.get(source) ?? []).map(visit);
      plan.outcomes.set(source, planSource(plan, source, matches.get(source), replaces));
    }
    return plan.outcomes.get(source)!.id;
  };
  sources.forEach(visit);
  for (const [source, links] of linkTopics(sources)) planTopicLinks(plan, source, links);
  return plan;
}

function planSource(
  plan: Plan,
  source: Source,
  current: Subject | undefined,
  replaces: string[],
): Outcome {
  const own = findSubject(plan.snapshot, source.ledgerId) ??
    (current && !attributesOfSubject(current).imported_from ? current : undefined);
  // A page or a long record that was written from this ledger is not imported back into it.
  if (own) {
    source.findings.length = 0;
    return {
      id: own.id,
      kind: isDecided(source) ? "decision" : "topic",
      change: "unchanged",
      own: true,
    };
  }
  const before = plan.events.length;
  const isSigned = current && isDecision(current) && current.signoff !== "not_needed";
  const id = isDecided(source)
    ? planDecision(plan, source, current, replaces)
    : isSigned
    ? reopenSigned(plan, source, current)
    : planImportedTopic(plan, source, current);
  return {
    id,
    kind: isDecided(source) || isSigned ? "decision" : "topic",
    change: !current ? "new" : plan.events.length > before ? "changed" : "unchanged",
  };
}

/** An edit to a file cannot end what a person signed, so the decision goes back to a person. */
function reopenSigned(plan: Plan, source: Source, decision: Decision): string {
  const on = decision.id;
  const says = source.unclear ? "no longer clearly accepted" : `now ${source.status}`;
  source.findings.length = 0;
  note(source, `is ${says}, but ${shortId(on)} has a verdict, so it stays a decision`);
  if (isCurrent(decision, source)) return on;
  plan.events.push({ by, kind: "annotate", on, attributes: { imported_from: originOf(source) } });
  if (isLive(decision)) {
    plan.events.push({ by, kind: "fire", on, reason: `${source.key} is ${says}` });
  }
  return on;
}

function isCurrent(subject: Subject, source: Source): boolean {
  const [had, has] = [attributesOfSubject(subject).imported_from, originOf(source)];
  return had?.file === has.file && had.hash === has.hash;
}

function planImportedTopic(plan: Plan, source: Source, current: Subject | undefined): string {
  const fields = topicFieldsOf(source);
  if (current && !isDecision(current)) {
    if (!isCurrent(current, source)) changeTopic(plan, current.id, fileChanges(fields, current));
    return current.id;
  }
  if (current) {
    const attributes = { ...RELEASED, stated_status: "deprecated" as const };
    plan.events.push({ by, kind: "annotate", on: current.id, attributes });
    if (source.unclear) note(source, `its decision ${shortId(current.id)} no longer stands`);
  }
  const on = newTopicId(plan.host);
  plan.events.push({ by, kind: "topic", on, fields });
  return on;
}

/** An edit to the file does not undo triage: only what the file has changed is changed. */
function changeTopic(plan: Plan, on: string, fields: TopicChanges): boolean {
  const changed = Object.keys(fields).length > 0;
  if (changed) plan.events.push({ by, kind: "topic", on, fields });
  return changed;
}

function planTopicLinks(plan: Plan, source: Source, links: TopicLinks<Source>): void {
  const outcome = plan.outcomes.get(source)!;
  const topic = plan.snapshot.topics.get(outcome.id);
  if (outcome.own) {
    source.findings.length = 0;
    return;
  }
  if (outcome.kind === "decision") return;
  const idOf = (target: Source): string => plan.outcomes.get(target)!.id;
  const next = {
    ...links.dependsOn.length > 0 && { depends_on: [...new Set(links.dependsOn.map(idOf))] },
    ...links.parent && { parent: idOf(links.parent) },
  };
  // When only part of a folder is imported, keep links to files outside that part.
  const covers = (name: string): boolean =>
    TOPIC_LINKS.includes(name) && (links.complete || !(name in topic!));
  const changed = changeTopic(plan, outcome.id, topic ? fileChanges(next, topic, covers) : next);
  if (changed && topic) outcome.change = "changed";
}

function planDecision(
  plan: Plan,
  source: Source,
  current: Subject | undefined,
  replaces: string[],
): string {
  if (current && isDecision(current)) {
    const { summary, constraint } = recordFieldsOf(source);
    const linked = new Set(
      reachable(current, ({ predecessors }) => predecessors).map(({ id }) => id),
    );
    const unlinked = replaces.filter((id) => !linked.has(id));
    const reworded = summary !== current.record.summary || constraint !== current.record.constraint;
    if (reworded || unlinked.length > 0) {
      // A superseded record is not recorded afresh, since each of its successors would have to be
      // too.
      const isPast = current.successors.length > 0 && unlinked.length === 0;
      if (!isPast && !hasMovedOn(current)) return renewRecord(plan, source, current, unlinked);
      note(
        source,
        `${shortId(current.id)} has a verdict or a successor, so it keeps its title and links`,
      );
    }
    // An earlier release may have read another status in the same text.
    const isRestated = "stated_status" in fileChanges(importedAttributes(source), current);
    if (isRestated || !isCurrent(current, source)) updateDecision(plan, source, current);
    return current.id;
  }
  const id = addRecord(plan, source, replaces);
  if (current) {
    const fields = { ...RELEASED, status: "resolved" as const, resolved_by: id };
    plan.events.push({ by, kind: "topic", on: current.id, fields });
  }
  return id;
}

/** A fresh record would bring back what a person ended, or compete with an agent's successor. */
function hasMovedOn({ signoff, retirement, fired, successors }: Decision): boolean {
  return signoff !== "not_needed" || retirement !== undefined ||
    fired.some((fire) => fire.by !== IMPORTER) ||
    successors.some(({ record }) => record.agent !== IMPORTER);
}

/** A record cannot be edited, so a new one takes its place and what people have added to it. */
function renewRecord(plan: Plan, source: Source, old: Decision, replaces: string[]): string {
  const { carried, left } = additions(old, importedAttributes(source));
  plan.events.push({ by, kind: "annotate", on: old.id, attributes: RELEASED });
  const id = addRecord(plan, source, [old.id, ...replaces]);
  const names = Object.keys(carried);
  if (names.length > 0) {
    plan.events.push({ by: CARRIER, kind: "annotate", on: id, attributes: carried });
  }
  note(
    source,
    `a new title, rule or link needs a new record, which supersedes ${shortId(old.id)}. ` +
      (names.length > 0 ? `Carried over: ${names.join(", ")}. ` : "") +
      `Left on the old record: ${left.join(", ")}`,
  );
  return id;
}

function addRecord(plan: Plan, source: Source, [supersedes, ...also]: string[]): string {
  const { id, ts } = newIdentity(plan.host, (id) => plan.snapshot.decisions.has(id));
  const links = { supersedes, also_supersedes: also.length > 0 ? also : undefined };
  plan.records.push({
    id,
    ts,
    payload: { ...recordFieldsOf(source), ...importedAttributes(source), ...links },
  });
  addNotes(plan, source, id);
  return id;
}

function updateDecision(plan: Plan, source: Source, decision: Decision): void {
  const { id, briefings, supersededBy } = decision;
  const attributes = fileChanges(importedAttributes(source), decision);
  // A long record written since then stays the decision's document.
  if (decision.attributes.rigor) delete attributes.detail;
  plan.events.push({ by, kind: "annotate", on: id, attributes });
  const { briefing } = recordFieldsOf(source);
  if (briefing !== briefings.at(-1)) plan.briefings.push({ id, briefing });
  addNotes(plan, source, id, decision);
  if (source.status === "accepted" && supersededBy.length > 0) {
    note(source, `says accepted, but in the ledger ${shortId(supersededBy[0].id)} supersedes it`);
  }
}

/** The source's evidence and its fired trigger, unless the decision has them. */
function addNotes(plan: Plan, source: Source, on: string, decision?: Decision): void {
  const history = decision?.history ?? [];
  for (const { stance, date, ...words } of source.evidence) {
    const text = fit(words.text, LIMITS.why);
    if (
      history.some((had) =>
        had.kind === "evidence" && had.text === text && had.observed_on === date
      )
    ) continue;
    const origin = words.source?.trim() ? fit(words.source, LIMITS.why) : undefined;
    plan.events.push({ by, kind: "evidence", on, stance, text, source: origin, observed_on: date });
  }
  if (source.underReview && !history.some(({ kind }) => kind === "fire")) {
    plan.events.push({
      by,
      kind: "fire",
      on,
      reason: `${source.key} says that it is under review`,
    });
  }
}
