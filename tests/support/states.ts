// Snapshots from lines alone, as a merge could bring them together. No file is written.
import { newLines } from "../../lib/model/lines/mod.ts";
import { companionEventId } from "../../lib/model/replay.ts";
import { deriveSnapshot } from "../../lib/model/snapshot.ts";
import { ACKS, active, ADVISOR_REVIEWS } from "./observe.ts";

/** That many minutes after the records that `storedRecord` makes. */
export const minute = (count) => `2026-01-05T10:${String(count).padStart(2, "0")}:00Z`;

export function ack({ id }, at, fields = {}) {
  return { id, ack_ts: minute(at), by: "lead", ...fields };
}

/** An event or a ruling. */
export function said({ id: on }, at, kind, fields = { reason: "Because" }) {
  const id = `E-${crypto.randomUUID().replaceAll("-", "")}`;
  return { v: 1, id, ts: minute(at), by: "lead", kind, on, ...fields };
}

/** The event that `record` writes beside a record. */
export function recorded(record, attributes) {
  const { id: on, ts, agent: by } = record;
  return { v: 1, id: companionEventId(record), ts, by, kind: "recorded", on, attributes };
}

export function snapshotFrom({ records, acks = [], events = [], rulings = [], reviews = [] }) {
  return deriveSnapshot([
    newLines("segment", active(records[0].run), records),
    newLines("acks", ACKS, acks),
    newLines("advisor_reviews", ADVISOR_REVIEWS, reviews),
    newLines("events", ".decisions/events/a.jsonl", events),
    newLines("rulings", ".decisions/rulings/a.jsonl", rulings),
  ]);
}

/** The decision of each record, in their order. */
export function decisionsFrom(lines) {
  const { decisions } = snapshotFrom(lines);
  return lines.records.map(({ id }) => decisions.get(id));
}
