// Says what has changed about a decision since a reviewer looked at it. What they saw is kept as
// hashes, so that no text of the ledger outlives a redaction in a draft.
import { fingerprint } from "../../../base/hash.ts";
import { stakesOf } from "../../chains/supersession.ts";
import { type Decision, isLive } from "../../decision.ts";
import { listChecks } from "../../rules/checks.ts";
import type { ActionName } from "../actions.ts";
import { verdictsOn } from "../changed_since.ts";
import { nameOf } from "../order.ts";
import { RULING_KINDS } from "../table.ts";

interface Aspect {
  /** Each thing that is so now: what tells it from others, and the news that it has come about. */
  now(decision: Decision): [identity: unknown, news: string][];
  /** The news that one of those is no longer so. */
  gone: string;
}

function links(lead: string, linked: readonly Decision[]): ReturnType<Aspect["now"]> {
  return linked.map(({ id, record }) => [id, `${lead} “${record.summary}”.`]);
}

const ASPECTS: Record<string, Aspect> = {
  words: {
    now: ({ record }) => [[[record.summary, record.constraint, record.why], "Its words changed."]],
    gone: "",
  },
  briefing: {
    now: ({ briefing, laterBriefing }) =>
      [briefing ?? [], laterBriefing ?? []].flat().map((text) => [text, "It has a new briefing."]),
    gone: "Its briefing was withdrawn.",
  },
  scope: {
    now: ({ attributes: { scope = [] } }) => [
      [scope, `It now applies ${scope.length > 0 ? `to ${scope.join(", ")}` : "everywhere"}.`],
    ],
    gone: "",
  },
  checks: {
    now: ({ attributes: all }) => [
      [[listChecks(all), all.bad_examples, all.good_examples], "Its checks or examples changed."],
    ],
    gone: "",
  },
  verdict: {
    now: (decision) =>
      verdictsOn(decision).map((one) => [
        nameOf(one),
        `${RULING_KINDS[one.kind].done} by ${one.by}.`,
      ]),
    gone: "A verdict on it is gone.",
  },
  trigger: {
    now: ({ fired }) => fired.map(({ id, reason }) => [id, `A trigger fired: ${reason}`]),
    gone: "A fired trigger was settled.",
  },
  annotation: {
    now: ({ upkeepRequest }) =>
      upkeepRequest?.events.map((id) => [id, "An annotation waits for a verdict."]) ?? [],
    gone: "An annotation was settled.",
  },
  flag: {
    now: ({ advisor }) =>
      advisor?.verdict === "needs_attention"
        ? [[advisor.note, `An advisor flagged it: ${advisor.note}`]]
        : [],
    gone: "The advisor's flag is gone.",
  },
  challenge: {
    now: ({ history }) =>
      history.flatMap((entry) =>
        entry.kind === "evidence" && entry.stance !== "supports"
          ? [[entry.id, `New evidence ${entry.stance} it: ${entry.text}`]]
          : []
      ),
    gone: "Evidence against it is gone.",
  },
  rival: {
    now: ({ rivals }) => links("It now competes with", rivals),
    gone: "A rival no longer competes with it.",
  },
  successor: {
    now: ({ successors }) =>
      links("It has a successor:", successors.filter(({ force }) => force !== "rejected")),
    gone: "A successor of it was rejected or is gone.",
  },
  ends: {
    now: (decision) =>
      links("Signing it now ends", isLive(decision) ? stakesOf(decision).ends : []),
    gone: "Signing it ends fewer rules than before.",
  },
};

/** By a mark that starts with the name of its aspect. */
function newsOf(decision: Decision): [mark: string, news: string][] {
  return Object.entries(ASPECTS).flatMap(([name, { now }]) =>
    now(decision).map(([identity, news]): [string, string] => [
      `${name} ${fingerprint(JSON.stringify([decision.id, identity])).slice(0, 8)}`,
      news,
    ])
  );
}

/** A choice also rejects its rivals, so it rests on what they were. */
function newsFor(decision: Decision, action: ActionName): Map<string, string> {
  const ofRivals = (action === "choose" ? decision.rivals : []).flatMap((rival) =>
    newsOf(rival).map(([mark, news]): [string, string] => [
      `of_rival ${mark}`,
      `Its rival “${rival.record.summary}”: ${news}`,
    ])
  );
  return new Map([...newsOf(decision), ...ofRivals]);
}

/** What `changesSince` needs to know of the decision as it is now. */
export function marksOf(decision: Decision, action: ActionName): string[] {
  return [...newsFor(decision, action).keys()];
}

/** A sentence for each change. */
export function changesSince(decision: Decision, action: ActionName, marks?: string[]): string[] {
  if (!marks) return [];
  const [then, now] = [new Set(marks), newsFor(decision, action)];
  const aspectOf = (mark: string): string => mark.split(" ")[0];
  const fresh = [...now.keys()].filter((mark) => !then.has(mark));
  const told = new Set(fresh.map(aspectOf));
  const gone = marks.filter((mark) => !now.has(mark) && !told.has(aspectOf(mark)))
    .flatMap((mark) => ASPECTS[aspectOf(mark)]?.gone || []);
  return [...new Set([...fresh.map((mark) => now.get(mark)!), ...gone])];
}
