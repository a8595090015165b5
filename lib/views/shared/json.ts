// Decisions and topics as `--json` prints them. Scripts depend on these keys.
import type { Attributes } from "../../../schema/attributes.ts";
import type { DecisionRecord } from "../../../schema/record.ts";
import type { Topic } from "../../model/backlog/topics.ts";
import { type Decision, reachable } from "../../model/decision.ts";
import { isArchived } from "../../model/layout.ts";
import type { Neighbours } from "../../model/chains/neighbours.ts";
import { undoesKeep } from "../../model/replay.ts";
import { fingerprintsOf } from "../../model/verdicts/review_fingerprint.ts";
import type { Bench, Panel } from "../../model/signing/reviewers/panel.ts";
import { reviewersOf } from "../../model/signing/reviewers/queues.ts";
import type { SearchHit } from "../../model/search/mod.ts";
import { isDecision, type Subject } from "../../model/lookup/subjects.ts";
import { liveEnds } from "../../model/chains/supersession.ts";
import { type Branches, whereOf } from "./reach.ts";
import { waiversOf } from "./waivers.ts";

export interface DecisionJson
  extends DecisionRecord, Attributes, Pick<Decision, "signoff" | "force" | "blocker" | "queue"> {
  kind: "decision";
  /** The latest briefing, if it came after the acknowledgement. */
  later_briefing?: string;
  /** Of an acknowledged decision. `by` is a claim; `signers` are the names of the keys. */
  signed?: { by: string; ts: string; verified: boolean; signers: string[] };
  /** Under a policy of reviewers: a list of names for each of its lines that the decision needs. */
  reviewers?: Panel;
  /** With signing on, the verdicts that have no valid signature, if there are any. */
  unverified?: Decision["unverified"];
  /** The unsigned verdicts that only an unmerged branch has. */
  claims?: Decision["claims"];
  /** The successors that have taken effect. */
  superseded_by: string[];
  archived: boolean;
  /** If this ledger has only a copy of it: the branch where it was recorded. */
  elsewhere?: string;
  inherited?: string;
}

export interface TopicJson extends Omit<Topic, "history"> {
  kind: "topic";
  /** When it was raised, and by whom. */
  ts: string;
  by: string;
}

export type SubjectJson = DecisionJson | TopicJson;

/** Another decision, as a chain names it. */
export interface LinkJson extends Pick<Decision, "id" | "signoff" | "force"> {
  ts: string;
  summary: string;
  constraint?: string;
}

export interface DecisionDetailJson
  extends DecisionJson, Pick<Decision, "verdict" | "retirement" | "advisor" | "history"> {
  /** The whole chain in each direction, nearest first, whether or not a link has taken effect. */
  predecessors: LinkJson[];
  successors: LinkJson[];
  rivals: LinkJson[];
  /** What stands now: itself if it is live, and otherwise whatever has taken its place. */
  current: string[];
  /** Its waivers and the rules adopted from it, whatever their state. */
  waivers: (LinkJson & Pick<Attributes, "scope" | "until">)[];
  adopted_as: LinkJson[];
  /** The IDs of the `fire` events that no `keep` has settled. */
  fired: string[];
  /** For a batch entry. */
  seen: string;
  warned: string;
  file: string;
  line: number;
}

interface CardJson extends DecisionDetailJson {
  branches?: readonly string[];
  neighbours: (
    & LinkJson
    & Pick<Attributes, "scope">
    & Pick<Neighbours["closest"][number], "shares">
    & Pick<CardJson, "branches">
  )[];
}

export type DetailJson = DecisionDetailJson | (TopicJson & Pick<Topic, "history">);
export type HitJson = SubjectJson & { match: Omit<SearchHit, "subject"> };

function idsOf(entries: readonly { id: string }[]): string[] {
  return entries.map(({ id }) => id);
}

function signedJson({ signoff, verdict, signatures }: Decision): DecisionJson["signed"] {
  if (signoff !== "acknowledged" || !verdict) return undefined;
  const since = signatures.findLastIndex(({ verdict: one }) =>
    ["reject", "reopen"].includes(one.kind) && !undoesKeep(one)
  );
  const signers = signatures.slice(since + 1).flatMap((one) =>
    one.verdict.kind === "ack" ? one.signer : []
  );
  return {
    by: verdict.by,
    ts: verdict.ts,
    verified: signers.length > 0,
    signers: [...new Set(signers)],
  };
}

/** To add to a decision's JSON. The policy is no part of the ledger. */
export function reviewersJson(bench: Bench, subject: Subject): Pick<DecisionJson, "reviewers"> {
  return bench.policy.length > 0 && isDecision(subject)
    ? { reviewers: reviewersOf(bench, subject) }
    : {};
}

export function decisionJson(decision: Decision): DecisionJson {
  const { attributes, briefing, signoff, force, blocker, queue } = decision;
  // An annotation may have cleared these two.
  const { owner: _owner, detail: _detail, ...record } = decision.record;
  return {
    kind: "decision",
    ...record,
    briefing,
    later_briefing: decision.laterBriefing,
    ...attributes,
    signoff,
    force,
    blocker,
    queue,
    signed: signedJson(decision),
    unverified: decision.unverified.length > 0 ? decision.unverified : undefined,
    claims: decision.claims.length > 0 ? decision.claims : undefined,
    superseded_by: idsOf(decision.supersededBy),
    archived: isArchived(decision.path),
    elsewhere: decision.elsewhere,
    inherited: decision.inherited,
  };
}

export function topicJson({ history: [{ ts, by }], ...fields }: Topic): TopicJson {
  return { kind: "topic", ...fields, ts, by };
}

/** One entry of `list --json`. */
export function subjectJson(subject: Subject): SubjectJson {
  return isDecision(subject) ? decisionJson(subject) : topicJson(subject);
}

/** One entry of `search --json`. */
export function hitJson({ subject, ...match }: SearchHit): HitJson {
  return { ...subjectJson(subject), match };
}

function linkJson({ id, record: { ts, summary, constraint }, signoff, force }: Decision): LinkJson {
  return { id, ts, summary, constraint, signoff, force };
}

function decisionDetailJson(decision: Decision): DecisionDetailJson {
  const { verdict, retirement, advisor, history, path: file, line } = decision;
  return {
    ...decisionJson(decision),
    verdict,
    retirement,
    advisor,
    predecessors: reachable(decision, (link) => link.predecessors).map(linkJson),
    successors: reachable(decision, (link) => link.successors).map(linkJson),
    rivals: decision.rivals.map(linkJson),
    current: idsOf(liveEnds(decision)),
    waivers: waiversOf(decision).map((waiver) => {
      const { scope, until } = waiver.attributes;
      return { ...linkJson(waiver), scope, until };
    }),
    adopted_as: decision.attached.filter(({ role }) => role !== "waiver").map(linkJson),
    fired: idsOf(decision.fired),
    history,
    ...fingerprintsOf(decision),
    file,
    line,
  };
}

/** What `show --json` prints. */
export function detailJson(subject: Subject): DetailJson {
  return isDecision(subject)
    ? decisionDetailJson(subject)
    : { ...topicJson(subject), history: subject.history };
}

/** A decision as `review --json` and `show --json` print it: with what a reviewer holds it against. */
export function cardJson(
  decision: Decision,
  { closest }: Neighbours,
  branches?: Branches,
): CardJson {
  return {
    ...decisionDetailJson(decision),
    branches: branches?.get(decision.id),
    neighbours: closest.map(({ rule, shares }) => (
      { ...linkJson(rule), scope: rule.attributes.scope, shares, branches: whereOf(rule, branches) }
    )),
  };
}
