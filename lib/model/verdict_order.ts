// The order of the verdicts on one decision, and which of them disagree. A verdict follows those
// that it saw, whatever the clocks said. Only one that names nothing is placed by its time.
import type { Sight } from "../../schema/events.ts";
import type { GivenVerdict } from "./decision.ts";

export function sightOf(verdict: GivenVerdict): Sight | undefined {
  return "saw" in verdict ? verdict.saw : undefined;
}

/** How a later verdict refers to it. A line of acks.jsonl has no ID, and goes by its time. */
export function nameOf(verdict: GivenVerdict): string {
  return "id" in verdict ? verdict.restates ?? verdict.id : verdict.ts;
}

export function isNamedIn(names: ReadonlySet<string>, verdict: GivenVerdict): boolean {
  // A checkout may have had an acknowledgement's line without its ruling.
  return names.has(nameOf(verdict)) || (verdict.kind === "ack" && names.has(verdict.ts));
}

/** Each verdict with those that it saw, and after them. */
export type VerdictOrder = Map<GivenVerdict, Set<GivenVerdict>>;

export function orderVerdicts(byTime: readonly GivenVerdict[]): VerdictOrder {
  const order: VerdictOrder = new Map();
  const met = new Set<GivenVerdict>();
  function place(verdict: GivenVerdict): void {
    if (met.has(verdict)) return;
    met.add(verdict);
    const sight = sightOf(verdict);
    const names = new Set(sight?.verdicts);
    const earlier = sight
      ? byTime.filter((other) => isNamedIn(names, other))
      : byTime.slice(0, byTime.indexOf(verdict)).filter((other) => !sightOf(other));
    earlier.forEach(place);
    const seen = new Set(earlier.filter((other) => order.has(other)));
    // In the contract the latest acknowledgement wins, and its programs see no other verdict.
    if (!sight && verdict.kind === "ack") {
      for (const other of order.keys()) if (other.kind === "ack") seen.add(other);
    }
    order.set(verdict, seen);
  }
  byTime.forEach(place);
  return order;
}

type Kind = GivenVerdict["kind"];

/** What each says of the decision, and which later ones take it back. */
const STANCES: Record<Kind, { says: "stands" | "ends" | "open" | "reach"; until: Kind[] }> = {
  ack: { says: "stands", until: ["ack", "reject", "reopen"] },
  keep: { says: "stands", until: ["reject", "reopen", "retire"] },
  reject: { says: "ends", until: ["ack", "reopen"] },
  retire: { says: "ends", until: ["keep", "reopen"] },
  reopen: { says: "open", until: ["ack", "reject"] },
  amend: { says: "reach", until: ["amend"] },
};

/** Answers and amendments also disagree with their own kind: on the words, or on an attribute. */
function valuesOf(verdict: GivenVerdict, isBlocker: boolean): Record<string, unknown> {
  if (verdict.kind === "amend") return verdict.attributes;
  return isBlocker && verdict.kind === "ack" && verdict.note ? { answer: verdict.note } : {};
}

export type Clash = [earlier: GivenVerdict, later: GivenVerdict];

/** The pairs that disagree, of which neither saw the other, nor was taken back before they met. */
export function clashesIn(order: VerdictOrder, isBlocker: boolean): Clash[] {
  function stood(verdict: GivenVerdict, rival: GivenVerdict, on?: string): boolean {
    return ![...order].some(([later, seen]) =>
      seen.has(verdict) && !seen.has(rival) && STANCES[verdict.kind].until.includes(later.kind) &&
      (on === undefined || later.kind !== verdict.kind || on in valuesOf(later, isBlocker))
    );
  }
  function clash(a: GivenVerdict, b: GivenVerdict): boolean {
    if (a.kind !== b.kind) {
      const says = [STANCES[a.kind].says, STANCES[b.kind].says];
      return says[0] !== says[1] && !says.includes("reach") && stood(a, b) && stood(b, a);
    }
    const [ours, theirs] = [valuesOf(a, isBlocker), valuesOf(b, isBlocker)];
    return Object.keys(ours).some((on) =>
      on in theirs && JSON.stringify(ours[on]) !== JSON.stringify(theirs[on]) &&
      stood(a, b, on) && stood(b, a, on)
    );
  }
  const verdicts = [...order.keys()];
  return verdicts.flatMap((later, index) =>
    verdicts.slice(0, index).filter((earlier) =>
      !order.get(later)!.has(earlier) && clash(earlier, later)
    ).map((earlier): Clash => [earlier, later])
  );
}

/** The first verdict that was given in view of both. An amendment resolves only amendments. */
export function resolutionOf([a, b]: Clash, order: VerdictOrder): GivenVerdict | undefined {
  return [...order].find(([{ kind }, seen]) =>
    seen.has(a) && seen.has(b) && (kind !== "amend" || a.kind === "amend")
  )?.[0];
}
