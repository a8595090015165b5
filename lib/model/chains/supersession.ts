// Which supersessions take effect, and what they put in the queue.
import { stronglyConnected } from "../../base/cycles.ts";
import { addTo } from "../../base/groups.ts";
import {
  type Decision,
  isLive,
  isStandingRule,
  oldestFirst,
  reachable,
  withReachable,
} from "../decision.ts";
import { isRuling } from "../replay.ts";

/** Few decisions have links, so this test spares most a call of `declaredTargets`. */
export function hasLinks({ record, attributes }: Decision): boolean {
  return !!(record.supersedes || attributes.also_supersedes);
}

export function declaredTargets(decision: Decision): string[] {
  const { supersedes } = decision.record;
  const also = decision.attributes.also_supersedes ?? [];
  return [...new Set(supersedes ? [supersedes, ...also] : also)];
}

/** Links that can take effect, and an order in which each decision follows all that it supersedes. */
export interface Chains {
  order: Decision[];
  before: Map<Decision, Decision[]>;
  after: Map<Decision, Decision[]>;
}

/** Sets `predecessors` and `successors`. A rejected record's links and those in a cycle are void. */
export function linkChains(
  linking: Decision[],
  byId: ReadonlyMap<string, Decision>,
  warn: (decision: Decision, message: string) => void,
): Chains {
  const successors = new Map<Decision, Decision[]>();
  for (const decision of linking.sort(oldestFirst)) {
    decision.predecessors = declaredTargets(decision).flatMap((id) => {
      const target = byId.get(id);
      if (target?.inherited) {
        warn(decision, `supersedes ${id}, which only the ledger of ${target.inherited} can end`);
        return [];
      }
      if (target) addTo(successors, target, decision);
      else warn(decision, `supersedes ${id}, which is not in this ledger`);
      return target ?? [];
    });
  }
  for (const [target, list] of successors) target.successors = list;

  return chainsFrom(linking, targetsOf, (decision, target) => {
    warn(decision, `supersedes ${target.id} in a cycle, so the link has no effect`);
  });
}

export function targetsOf(decision: Decision): readonly Decision[] {
  return decision.signoff === "rejected" ? [] : decision.predecessors;
}

function chainsFrom(
  starts: Decision[],
  step: typeof targetsOf,
  onCycle?: (decision: Decision, target: Decision) => void,
): Chains {
  const chains: Chains = { order: [], before: new Map(), after: new Map() };
  for (const component of stronglyConnected(starts, step)) {
    const cycle = new Set(component);
    for (const decision of component) {
      chains.order.push(decision);
      for (const target of step(decision)) {
        if (cycle.has(target)) {
          onCycle?.(decision, target);
          continue;
        }
        addTo(chains.before, decision, target);
        addTo(chains.after, target, decision);
      }
    }
  }
  return chains;
}

/** The successor of a decision that needs or has a verdict needs a sign-off too. */
export function inheritSignoff({ order, before }: Chains): void {
  const needsPerson = (target: Decision): boolean =>
    target.protected || target.signoff === "acknowledged" || target.signoff === "rejected" ||
    // An agent may withdraw a question of its own, until someone has given a verdict on it.
    (target.signoff === "pending" &&
      (!isBlocker(target) || before.has(target) || target.history.some(isRuling)));
  for (const decision of order) {
    if (decision.signoff === "not_needed" && before.get(decision)?.some(needsPerson)) {
      decision.signoff = "pending";
    }
  }
}

function isBlocker({ record }: Decision): boolean {
  return record.type === "blocker";
}

function hasOwnWeight({ signoff, record, role }: Decision): boolean {
  return signoff === "acknowledged" || (record.tier === 1 && !role);
}

/**
 * Sets `supersededBy`. What is protected, acknowledged or in doubt gives way only to a successor with weight:
 * one that is Tier 1 or acknowledged, or that has itself given way to such a one. A blocker has
 * weight only against another blocker, since its answer may well be no.
 */
export function applySupersession({ order, after }: Chains): void {
  const weighty = new Set<Decision>();
  const endsAcknowledged = new Set<Decision>();
  for (const decision of order.toReversed()) {
    const signed = decision.signoff === "acknowledged";
    decision.supersededBy = (after.get(decision) ?? []).filter((successor) =>
      !(decision.protected || signed || decision.doubt) || weighty.has(successor) ||
      (isBlocker(decision) && hasOwnWeight(successor))
    ).sort(oldestFirst);
    const followedBy = (set: Set<Decision>): boolean =>
      decision.supersededBy.some((successor) => set.has(successor));
    const weighs = hasOwnWeight(decision) && !isBlocker(decision);
    if (weighs || followedBy(weighty)) weighty.add(decision);
    if (signed || decision.retirement || followedBy(endsAcknowledged)) {
      endsAcknowledged.add(decision);
      decision.closed = true;
    }
  }
}

/** The live decisions, and for each other decision the live successors that replace it. */
function liveEndsOfAll(decisions: readonly Decision[]): Decision[] {
  return withReachable(decisions, (link) => link.supersededBy).filter(isLive);
}

/** The decision itself if it is live; otherwise whatever has taken its place. */
export function liveEnds(decision: Decision): Decision[] {
  return liveEndsOfAll([decision]);
}

/** What a decision means for the rules earlier in its chain, however far back. Nearest first. */
export interface Stakes {
  /** Rules that bind now, and stop when it is acknowledged. */
  ends: Decision[];
  /** Signed rules whose place it has already taken through other links, none of them signed. */
  displaced: Decision[];
  /** Rules that bind whether or not it is acknowledged, because it is a blocker or a link is void. */
  stays: Decision[];
}

export function stakesOf(decision: Decision): Stakes {
  if (decision.predecessors.length === 0) return { ends: [], displaced: [], stays: [] };
  // An acknowledgement would revive the links of a decision that is now rejected.
  const { before } = chainsFrom(
    [decision],
    (link) => link === decision ? link.predecessors : targetsOf(link),
  );
  const targets = (link: Decision): Decision[] => before.get(link) ?? [];
  const isSigned = (link: Decision): boolean => link.signoff === "acknowledged";
  const replaced = new Set(
    isBlocker(decision) ? targets(decision).filter(isBlocker) : reachable(decision, targets),
  );
  const bypassed = reachable(decision, (link) => link.predecessors)
    .filter((link) => !replaced.has(link));
  const named = new Set(decision.predecessors);
  const rivals = new Set(bypassed.length > 0 ? decision.rivals : []);
  return {
    ends: [...replaced].filter(isStandingRule),
    displaced: reachable(decision, (link) => isSigned(link) ? [] : targets(link)).filter((link) =>
      link.protected && isSigned(link) && link.force === "superseded" && !link.retirement &&
      !named.has(link)
    ),
    stays: liveEndsOfAll(bypassed).filter((rule) =>
      isStandingRule(rule) && rule !== decision && !replaced.has(rule) &&
      !rivals.has(rule)
    ),
  };
}

/** The rules whose place it has taken while it waits: on its own branch, and nowhere else yet. */
export function provisionallyReplaced(decision: Decision): Decision[] {
  const named = isBlocker(decision)
    ? []
    : decision.predecessors.filter((old) => old.protected && old.force === "superseded");
  return [...named, ...stakesOf(decision).displaced];
}

export interface RuleChanges {
  ended: Decision[];
  restored: Decision[];
}

/** Which rules, of a decision and those earlier in its chain, a verdict on it ended or brought back. */
export function ruleChanges(
  id: string,
  before: ReadonlyMap<string, Decision>,
  after: ReadonlyMap<string, Decision>,
): RuleChanges {
  // Both chains, since an amendment may add a link or remove one.
  const chain = [after, before].flatMap((state) => state.get(id) ?? [])
    .flatMap((end) => [end, ...reachable(end, (link) => link.predecessors)]);
  const changes: RuleChanges = { ended: [], restored: [] };
  for (const link of new Set(chain.map(({ id }) => id))) {
    const [then, now] = [before.get(link), after.get(link)];
    if (!then || !now || isStandingRule(then) === isStandingRule(now)) continue;
    changes[isStandingRule(now) ? "restored" : "ended"].push(now);
  }
  return changes;
}
