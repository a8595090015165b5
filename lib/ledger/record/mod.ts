import { resolveOwnDecision } from "../../model/rules/inherited.ts";
import type { LedgerEvent } from "../../../schema/events.ts";
import { refusal } from "../../base/errors.ts";
import { formatTime } from "../../base/text.ts";
import { type Decision, isLive } from "../../model/decision.ts";
import { recordedEvent } from "../../model/replay.ts";
import { takenIds } from "../../store/cache/agent_view.ts";
import type { Host } from "../../store/host.ts";
import type { Ledger } from "../../store/ledger.ts";
import { withLockAfter } from "../../store/write/lock.ts";
import { readState } from "../../store/read_state.ts";
import type { Writer } from "../../store/write/writer.ts";
import { eventsPath } from "../events.ts";
import { markOnce } from "../rules/once.ts";
import {
  draftEntry,
  type NewDecision,
  type Payload,
  requireObject,
  resolveLinks,
} from "./payload.ts";
import { activateRun, inRun, type Recorder, requireRunId } from "./runs.ts";
import { inheritedSource } from "../../model/written/watch.ts";

export interface Recorded extends NewDecision {
  /** The decisions that the record supersedes, as they stood before it was written. */
  predecessors: Decision[];
}

/** A time, and an ID of that day that `isTaken` does not know. */
export function newIdentity(
  host: Host,
  isTaken: (id: string) => boolean,
): { id: string; ts: string } {
  const ts = formatTime(host.now());
  for (;;) {
    const id = `D-${ts.slice(0, 10)}-${host.randomHex(32)}`;
    if (!isTaken(id)) return { id, ts };
  }
}

export function companionEvent({ record, attributes }: NewDecision): LedgerEvent[] {
  return Object.keys(attributes).length > 0 ? [recordedEvent(record, attributes)] : [];
}

/** Stores checked entries in their run, for a caller that holds the lock. */
export function writeEntries(
  ledger: Ledger,
  writer: Writer,
  run: string,
  entries: NewDecision[],
): void {
  const segment = activateRun(ledger, writer, run);
  const [events, companions] = [eventsPath(ledger.host, run), entries.flatMap(companionEvent)];
  // The event goes first. If the writer dies between the two, an event on its own does nothing.
  writer.append(events, companions);
  writer.append(segment, entries.map(({ record }) => record));
}

function refuseAttachment(fields: Record<string, unknown>): void {
  const setters = {
    waives: "waive",
    until: "waive",
    adopts: "adopt",
    source_text: "adopt",
    watched: "record --watch",
  };
  const [name, command] = Object.entries(setters).find(([name]) => name in fields) ?? [];
  if (!name) return;
  throw refusal(
    `${name} is not a field of a payload`,
    `Nothing was written. \`decisionctl ${command}\` sets it.`,
  );
}

/** Checks a payload, and stores nothing. The record has stand-ins for its ID, time and run. */
export async function draftRecord(
  ledger: Ledger,
  recorder: Recorder,
  payload: Payload,
): Promise<Recorded> {
  const predecessors: Decision[] = [];
  const given = requireObject(ledger, payload, "the payload");
  refuseAttachment(given);
  const hasLinks = typeof given.supersedes === "string" || Array.isArray(given.also_supersedes);
  // Before the lock, to keep it short: a record that exists now will still exist then.
  const state = hasLinks && await readState(ledger, { delivered: true });
  const linked = !state ? { ...given } : resolveLinks(given, (reference) => {
    const target = resolveOwnDecision(state.snapshot, reference);
    predecessors.push(target);
    return target.id;
  });
  const fields = "once" in linked ? markOnce(linked, predecessors) : linked;
  // A revised rule is still from its decision, and should come under review when that ends.
  const source = predecessors.find(({ attributes }) => attributes.adopts)?.basis;
  if (fields.tier === 1 && !fields.once) {
    if (source && isLive(source)) fields.adopts = source.id;
    const adopted = predecessors.find(({ attributes }) => attributes.source_text);
    if (adopted && (!adopted.attributes.adopts || fields.adopts)) {
      fields.source_text = inheritedSource(adopted);
      fields.detail ??= adopted.record.detail;
    }
  }
  return await withWatched(ledger, draftOf(recorder, fields, predecessors));
}

/** Adds the state of the files that the draft watches. Few do, so the code for that loads late. */
export async function withWatched(ledger: Ledger, draft: Recorded): Promise<Recorded> {
  const { watch } = draft.attributes;
  if (!watch?.length) return draft;
  const { readFileStates } = await import("../written/watched_files.ts");
  const watched = readFileStates(ledger, watch);
  return watched ? { ...draft, attributes: { ...draft.attributes, watched } } : draft;
}

/** Records one decision, durably. It works even while other lines of the ledger are damaged. */
export async function record(
  ledger: Ledger,
  recorder: Recorder,
  payload: Payload,
): Promise<Recorded> {
  return await storeDraft(ledger, recorder, await draftRecord(ledger, recorder, payload));
}

/** As `draftRecord`, for a payload whose links are full IDs. */
export function draftOf(
  recorder: Recorder,
  fields: Record<string, unknown>,
  predecessors: Decision[] = [],
): Recorded {
  const draft = draftEntry(fields, recorder.agent);
  if (recorder.run !== undefined) requireRunId(recorder.run);
  return { ...draft, predecessors };
}

/** Stores all of the drafts or none. */
export async function storeDrafts(
  ledger: Ledger,
  recorder: Recorder,
  drafts: readonly Recorded[],
): Promise<Recorded[]> {
  return await withLockAfter(ledger, "record", () => takenIds(ledger), (writer, isTaken) => {
    const given = new Set<string>();
    const identities = drafts.map(() => {
      const identity = newIdentity(ledger.host, (id) => given.has(id) || isTaken(id));
      given.add(identity.id);
      return identity;
    });
    return inRun(ledger, writer, recorder, (run) => {
      const entries = drafts.map((draft, at) => (
        { ...draft, record: { ...draft.record, ...identities[at], run } }
      ));
      writeEntries(ledger, writer, run, entries);
      return entries;
    });
  });
}

export async function storeDraft(
  ledger: Ledger,
  recorder: Recorder,
  draft: Recorded,
): Promise<Recorded> {
  return (await storeDrafts(ledger, recorder, [draft]))[0];
}
