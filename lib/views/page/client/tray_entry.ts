// One verdict in the tray, and what the ledger has done about its decision since it was given.
import type { Narrowing } from "../../../../schema/batch.ts";
import { type ActionName, actionsFor, type Intent } from "../../../model/actions.ts";
import { type Decision, type GivenVerdict, waitingOn } from "../../../model/decision.ts";
import { narrowedAs } from "../../../model/narrowing.ts";
import { fingerprintsOf, hasChangedSince } from "../../../model/review_fingerprint.ts";
import { verdictsOn } from "../../../model/sight.ts";
import { nameOf } from "../../../model/verdict_order.ts";

/** As the browser stores it. An earlier release's has none of the fields from `title` on. */
export interface Entry {
  id: string;
  verdict: ActionName;
  note?: string;
  seen: string;
  givenAt: number;
  title?: string;
  narrowed?: Narrowing;
  warned?: string;
  /** The verdicts that the decision had already. */
  known?: string[];
  /** Whether it has been in a command or a file that the person took. */
  handedOver?: boolean;
}

/** Only a ready one goes into the batch. */
export type Fate =
  | { is: "ready" | "changed" | "absent" }
  /** By this person's own command, or by someone's verdict that came first. */
  | { is: "recorded" | "overtaken"; verdict: GivenVerdict };

function waitingVerdicts(decision: Decision): GivenVerdict[] {
  return waitingOn(decision).map(({ verdict }) => verdict);
}

export function entryFor({ decision, action, note, narrowed }: Intent): Entry {
  return {
    id: decision.id,
    verdict: action,
    note,
    narrowed,
    ...fingerprintsOf(decision),
    givenAt: Date.now(),
    title: decision.record.summary,
    known: [...verdictsOn(decision), ...waitingVerdicts(decision)].map(nameOf),
  };
}

function sameVerdict(
  entry: Entry,
  decision: Decision,
  later: GivenVerdict[],
): GivenVerdict | undefined {
  if (entry.narrowed) {
    const successor = narrowedAs(decision, entry.narrowed);
    return successor && verdictsOn(successor)[0];
  }
  if (entry.verdict === "choose") {
    const rejections = decision.predecessors.flatMap(({ successors }) =>
      successors.flatMap(verdictsOn)
    );
    // To choose what is signed already adds no verdict of its own.
    const isChosen = decision.signoff === "acknowledged" && decision.rivals.length === 0;
    return isChosen
      ? later.at(-1) ?? rejections.findLast(({ kind }) => kind === "reject")
      : undefined;
  }
  return later.find((verdict) =>
    verdict.kind === entry.verdict &&
    (!entry.note || entry.note === (verdict.kind === "ack" ? verdict.note : verdict.reason))
  );
}

/** `by` is the name that the tray gives its verdicts, if any. */
export function fateOf(entry: Entry, decision: Decision | undefined, by: string): Fate {
  if (!decision) return { is: "absent" };
  const { known, givenAt, handedOver = !known } = entry;
  const isLater = (verdict: GivenVerdict): boolean =>
    known ? !known.includes(nameOf(verdict)) : Date.parse(verdict.ts) >= givenAt - 1000;
  const later = verdictsOn(decision).filter(isLater);
  // Someone else's verdict that waits for this one does not overtake it.
  const own = waitingVerdicts(decision).filter((verdict) =>
    isLater(verdict) && (!by || verdict.by === by)
  );
  const waiting = handedOver && own.find(({ kind }) => kind === entry.verdict);
  if (waiting) return { is: "recorded", verdict: waiting };
  const same = sameVerdict(entry, decision, later);
  if (same && handedOver && (!by || same.by === by)) return { is: "recorded", verdict: same };
  const other = same ?? later.at(-1);
  if (other) return { is: "overtaken", verdict: other };
  const isStale = hasChangedSince(decision, entry) || !actionsFor(decision).includes(entry.verdict);
  return { is: isStale ? "changed" : "ready" };
}
