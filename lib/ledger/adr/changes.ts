// Works out the lines that bring the ledger level with a folder of ADRs. It writes nothing.
import type { Draft, LedgerEvent } from "../../../schema/events.ts";
import { LIMITS } from "../../../schema/constants.ts";
import type { Briefing } from "../../../schema/sidecars.ts";
import {
  fit,
  importedAttributes,
  originOf,
  recordFieldsOf,
  type Source,
  topicFieldsOf,
} from "../../adr/convert.ts";
import { isDecided } from "../../adr/read/links.ts";
import { fileOfKey } from "../../adr/standing.ts";
import type { Decision } from "../../model/decision.ts";
import { shortId } from "../../model/references.ts";
import type { Snapshot } from "../../model/snapshot.ts";
import {
  attributesOfSubject,
  findSubject,
  isDecision,
  type Subject,
} from "../../model/subjects.ts";
import type { Topic } from "../../model/topics.ts";
import type { Host } from "../../store/host.ts";
import type { Place } from "../../store/ledger.ts";
import { resolve } from "../../store/path.ts";
import { note, type Sources } from "./sources.ts";
import { newTopicId } from "../events.ts";
import { newIdentity } from "../record.ts";

export const IMPORTER = "adr-import";

export type Change = "new" | "changed" | "unchanged";

interface Outcome {
  id: string;
  change: Change;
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
  const find = finder(place, snapshot);
  const predecessors = Map.groupBy(heir.keys(), (old) => heir.get(old));
  const visit = (source: Source): string => {
    if (!plan.outcomes.has(source)) {
      const replaces = (predecessors.get(source) ?? []).map(visit);
      plan.outcomes.set(source, planSource(plan, source, find(source), replaces));
    }
    return plan.outcomes.get(source)!.id;
  };
  sources.forEach(visit);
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
  // A page or a long record that was written from this ledger has nothing to tell it.
  if (own) {
    source.findings.length = 0;
    return { id: own.id, change: "unchanged" };
  }
  const before = plan.events.length;
  const id = isDecided(source)
    ? planDecision(plan, source, current, replaces)
    : planImportedTopic(plan, source, current);
  return { id, change: !current ? "new" : plan.events.length > before ? "changed" : "unchanged" };
}

/** What the ledger already has for a source: by its path or, if it has moved, by its text. */
function finder(place: Place, snapshot: Snapshot): (source: Source) => Subject | undefined {
  const { files } = place.host;
  const isGone = (key: string): boolean => {
    const path = resolve(place.root, fileOfKey(key));
    return files.allowed("read", path) && !files.stat(path);
  };
  const [byKey, moved] = [new Map<string, Subject>(), new Map<string, Subject>()];
  for (const subject of [...snapshot.topics.values(), ...snapshot.decisions.values()]) {
    const { imported_from: origin, detail, rigor } = attributesOfSubject(subject);
    if (origin) byKey.set(origin.file, subject);
    else if (rigor && detail) byKey.set(detail.file, subject);
    if (origin && isGone(origin.file)) moved.set(origin.hash, subject);
  }
  return (source) => {
    const { hash } = originOf(source);
    const found = byKey.get(source.key) ?? moved.get(hash);
    moved.delete(hash);
    return found;
  };
}

function isCurrent(subject: Subject, source: Source): boolean {
  const [had, has] = [attributesOfSubject(subject).imported_from, originOf(source)];
  return had?.file === has.file && had.hash === has.hash;
}

/** `next`, and null for each field that an earlier import set and the file no longer has. */
function replacing<Fields extends object>(next: Fields, subject: Subject): Fields {
  const earlier = subject.history.flatMap((entry) =>
    entry.by !== IMPORTER ? [] : Object.keys(
      "fields" in entry ? entry.fields : "attributes" in entry ? entry.attributes : {},
    )
  ).filter((name) => name !== "also_supersedes" && name in attributesOfSubject(subject));
  return { ...Object.fromEntries(earlier.map((name) => [name, null])), ...next };
}

function planImportedTopic(plan: Plan, source: Source, current: Subject | undefined): string {
  const fields = topicFieldsOf(source);
  if (current && !isDecision(current)) {
    if (!isCurrent(current, source)) updateImportedTopic(plan, current, fields);
    return current.id;
  }
  if (current) {
    const attributes = { ...RELEASED, stated_status: "deprecated" as const };
    plan.events.push({ by, kind: "annotate", on: current.id, attributes });
  }
  const on = newTopicId(plan.host);
  plan.events.push({ by, kind: "topic", on, fields });
  return on;
}

/** An edit to the file does not undo triage. Only a new status in the file changes the topic's. */
function updateImportedTopic(
  plan: Plan,
  topic: Topic,
  next: ReturnType<typeof topicFieldsOf>,
): void {
  const stated = topic.history.findLast((event) => event.by === IMPORTER && event.fields.status);
  const fields = replacing(next, topic);
  if (stated?.fields.status === next.status) delete fields.status;
  plan.events.push({ by, kind: "topic", on: topic.id, fields });
}

function planDecision(
  plan: Plan,
  source: Source,
  current: Subject | undefined,
  replaces: string[],
): string {
  if (current && isDecision(current)) {
    const { summary, constraint } = recordFieldsOf(source);
    const linked = new Set(current.predecessors.map(({ id }) => id));
    const outgrown = summary !== current.record.summary ||
      constraint !== current.record.constraint ||
      replaces.some((id) => !linked.has(id));
    if (outgrown && !hasMovedOn(current)) {
      plan.events.push({ by, kind: "annotate", on: current.id, attributes: RELEASED });
      return addRecord(plan, source, [current.id, ...replaces.filter((id) => !linked.has(id))]);
    }
    if (outgrown) {
      note(
        source,
        `${
          shortId(current.id)
        } has been ruled on or replaced since its import, so it keeps its title and links`,
      );
    }
    if (!isCurrent(current, source)) updateDecision(plan, source, current);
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
  const { id, briefing: had, supersededBy } = decision;
  const attributes = replacing(importedAttributes(source), decision);
  // A long record written since then stays the decision's document.
  if (decision.attributes.rigor) delete attributes.detail;
  plan.events.push({ by, kind: "annotate", on: id, attributes });
  const { briefing } = recordFieldsOf(source);
  if (briefing !== had) plan.briefings.push({ id, briefing });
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
