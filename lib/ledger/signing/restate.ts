// Gives unverified verdicts again, in a form that can be signed. Each keeps its author, its time and
// its place among the others.
import { LIMITS } from "../../../schema/constants.ts";
import type { Ruling } from "../../../schema/events.ts";
import { signerLines } from "../../base/ssh/allowed_signers.ts";
import { formatTime, shorten } from "../../base/text.ts";
import { type Decision, type GivenVerdict, oldestFirst } from "../../model/decision.ts";
import { currentSight, verdictsOn } from "../../model/sight.ts";
import { deriveSnapshot, select, type Snapshot } from "../../model/snapshot.ts";
import { hashOf, rehashOf } from "../../model/terms.ts";
import { nameOf, orderVerdicts, sightOf } from "../../model/verdict_order.ts";

export interface Restatement {
  /** As it would be if every verdict counted. */
  decision: Decision;
  verdict: GivenVerdict;
  /** Without its ID. */
  ruling: Omit<Ruling, "id">;
  /** Names all of the above, so that nothing else can be signed in its place. */
  token: string;
}

export function tokenOf(value: unknown): string {
  return hashOf({ value }).slice(0, 32);
}

export function listedSigners({ trust }: Snapshot): string[] {
  return signerLines(trust!.text).map(({ text }) => text);
}

/** Another program's line of acks.jsonl need not fit a ruling. */
function bodyOf(verdict: GivenVerdict): object {
  if ("id" in verdict) {
    const { id: _id, ...body } = verdict;
    return body;
  }
  const { ts, by, note, ...rest } = verdict;
  return {
    ts: formatTime(Date.parse(ts)),
    by: by.replace(/[\r\n]+/g, " "),
    ...rest,
    ...note?.trim() && { note: shorten(note, LIMITS.why) },
  };
}

/** One for each unverified verdict, but for an acknowledgement of terms that have since changed. */
export function restatements(snapshot: Snapshot): Restatement[] {
  const unsigned = deriveSnapshot(snapshot.files, undefined).decisions;
  const rehash = rehashOf(snapshot.files);
  const lacking = select(snapshot, ({ unverified }) => unverified.length > 0).sort(oldestFirst);
  return lacking.flatMap(({ id, unverified }) => {
    const decision = unsigned.get(id)!;
    const wanted = new Set(unverified.map(nameOf));
    const { verdicts: _all, ...now } = currentSight(decision);
    return [...orderVerdicts(verdictsOn(decision))].flatMap(([verdict, seen]) => {
      const then = sightOf(verdict);
      const hasLapsed = verdict.kind === "ack" && then && rehash(then.terms) !== now.terms;
      if (!wanted.has(nameOf(verdict)) || hasLapsed) return [];
      const saw = then
        ? { ...then, terms: now.terms }
        : { ...now, ...seen.size > 0 && { verdicts: [...seen].map(nameOf) } };
      const ruling = { ...bodyOf(verdict), v: 2, restates: nameOf(verdict), saw } as Ruling;
      return { decision, verdict, ruling, token: tokenOf(ruling) };
    });
  });
}
