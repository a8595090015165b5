// Checked lines to decisions and events, each of them once, before any history is replayed.
import { isProtected } from "../../schema/constants.ts";
import type { Ruling } from "../../schema/events.ts";
import type { DecisionRecord } from "../../schema/record.ts";
import { addTo } from "../base/groups.ts";
import type { Decision, DecisionEvent, HistoryEntry } from "./decision.ts";
import { isCopy } from "./layout.ts";
import type { LedgerFile, Line, LineTypes, Problem } from "./lines/mod.ts";
import { attributesOf } from "./replay.ts";
import type { InheritedRule } from "./rules/inherited.ts";

const NONE: readonly never[] = [];

export function newDecision(record: DecisionRecord, path: string, line: number): Decision {
  const guarded = isProtected(record);
  return {
    id: record.id,
    record,
    path,
    line,
    attributes: attributesOf(record, NONE),
    history: NONE,
    briefing: record.briefing || undefined,
    laterBriefing: undefined,
    briefings: record.briefing ? [record.briefing] : NONE,
    advisor: undefined,
    protected: guarded,
    role: undefined,
    signoff: guarded || record.type === "blocker" ? "pending" : "not_needed",
    verdict: undefined,
    doubt: undefined,
    signatures: NONE,
    unverified: NONE,
    claims: NONE,
    setAside: NONE,
    force: "in_force",
    retirement: undefined,
    fired: NONE,
    upkeepRequest: undefined,
    blocker: undefined,
    predecessors: NONE,
    successors: NONE,
    supersededBy: NONE,
    unsignedSuccessor: undefined,
    rivals: NONE,
    fewRivals: undefined,
    basis: undefined,
    attached: NONE,
    grants: undefined,
    queue: NONE,
    closed: false,
  };
}

export function inheritedDecision(rule: InheritedRule): Decision {
  const { source: inherited, record, path, line, attributes, verdict } = rule;
  return {
    ...newDecision(record, path, line),
    inherited,
    attributes,
    verdict,
    signoff: "acknowledged",
  };
}

/** Of two different lines with one ID, every clone must pick the same. */
function precedes(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) < JSON.stringify(b);
}

function duplicate(file: string, line: Line<{ id: string }>, first: Place): Problem {
  const message = `duplicate ID ${line.value.id}, also at ${first.path}:${first.line}`;
  return { file, line: line.number, message, severity: "error" };
}

interface Place {
  path: string;
  line: number;
}

export function collectDecisions(
  files: readonly LedgerFile[],
  problems: Problem[],
): Map<string, Decision> {
  const decisions = new Map<string, Decision>();
  for (const file of files) {
    if (file.kind !== "segment") continue;
    file.lines.forEach((line) => {
      const first = decisions.get(line.value.id);
      if (first) problems.push(duplicate(file.path, line, first));
      if (first && !precedes(line.value, first.record)) return;
      decisions.set(line.value.id, newDecision(line.value, file.path, line.number));
    });
  }
  return decisions;
}

type Event = LineTypes["events" | "rulings"];

/** Each event and ruling once: a merge or an import may bring the same line twice. */
export function collectEvents(files: readonly LedgerFile[], problems: Problem[]): Event[] {
  const events = new Map<string, Place & { value: Event }>();
  for (const file of files) {
    if (file.kind !== "events" && file.kind !== "rulings") continue;
    for (const line of file.lines) {
      const first = events.get(line.value.id);
      const earlier = first && precedes(line.value, first.value);
      if (first && (earlier || precedes(first.value, line.value))) {
        problems.push(duplicate(file.path, line, first));
      }
      if (first && !earlier) continue;
      events.set(line.value.id, { path: file.path, line: line.number, value: line.value });
    }
  }
  return Array.from(events.values(), ({ value }) => value);
}

export function isAboutDecision(event: Event): event is DecisionEvent | Ruling {
  return event.kind !== "topic" && event.kind !== "copied" && "on" in event;
}

/** Sets briefings and advisor reviews, of which the last line wins, and files the ack lines. */
export function applySidecars(
  files: readonly LedgerFile[],
  decisions: Map<string, Decision>,
  histories: Map<Decision, HistoryEntry[]>,
  problems: Problem[],
): void {
  const seenAcks = new Set<string>();
  for (const file of files) {
    if (file.kind === "segment" || file.kind === "events" || file.kind === "rulings") continue;
    for (const { number, value } of file.lines) {
      const decision = decisions.get(value.id);
      if (!decision) {
        if (isCopy(file.path)) continue;
        const message = `${value.id} is not in this ledger`;
        problems.push({ file: file.path, line: number, message, severity: "warning" });
      } else if ("briefing" in value) {
        decision.briefing = value.briefing || undefined;
        decision.briefings = [...decision.briefings, value.briefing];
      } else if ("verdict" in value) {
        decision.advisor = value;
      } else {
        const { id: on, ack_ts: ts, by, note } = value;
        const key = `${on}\n${ts}\n${by}\n${note}`;
        if (seenAcks.has(key)) continue;
        seenAcks.add(key);
        addTo(histories, decision, { kind: "ack", on, ts, by, ...(note ? { note } : {}) });
      }
    }
  }
}
