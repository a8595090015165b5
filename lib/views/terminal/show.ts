// All that the ledger knows of one decision or topic.
import { plural } from "../../base/text.ts";
import type { RuleHealth } from "../../checks/lint/health.ts";
import type { Topic } from "../../model/backlog/topics.ts";
import {
  type Decision,
  isLive,
  isStandingRule,
  reachable,
  type Verdict,
} from "../../model/decision.ts";
import { isArchived } from "../../model/layout.ts";
import { type Neighbour, type Neighbours, NO_NEIGHBOURS } from "../../model/chains/neighbours.ts";
import { shortId } from "../../model/lookup/references.ts";
import { needsUndo } from "../../model/verdicts/rejections.ts";
import type { Panel } from "../../model/signing/reviewers/panel.ts";
import type { Snapshot } from "../../model/snapshot.ts";
import { dayOf, isDecision, type Subject } from "../../model/lookup/subjects.ts";
import { liveEnds, stakesOf } from "../../model/chains/supersession.ts";
import { cautionsOf, mainBriefing } from "../shared/cautions.ts";
import { decisionFacts, type Fact, reachOf, topicFacts } from "../shared/facts.ts";
import { healthFacts } from "../shared/health.ts";
import { ruleLabels, ruleText } from "../shared/labels.ts";
import { type Branches, changeFacts, reviewerFacts, whereOf } from "../shared/reach.ts";
import { waiverLine, waiversOf, waiverState } from "../shared/waivers.ts";
import { citation, dayLabel, statusLabel, subjectLabel, toneOf } from "./listing.ts";
import { type Section, section, type Sheet } from "./sheet.ts";
import { dayIn, decisionTimeline, topicTimeline } from "./timeline.ts";
import type { DecisionCode } from "../../model/code/mod.ts";
import { codeSections, remnantSections } from "./code.ts";

function onDay(day: string | undefined): string {
  return day ? ` on ${day}` : "";
}

function byAndOn(verdict: Verdict | undefined): string {
  const key = verdict?.signer ? `, signed with the key of ${verdict.signer}` : "";
  return verdict ? ` by ${verdict.by} on ${dayIn(verdict)}${key}` : "";
}

function shortIds(decisions: readonly Decision[]): string {
  return decisions.map(({ id }) => shortId(id)).join(" and ");
}

function ending(decision: Decision): string {
  const { force, verdict, retirement, supersededBy } = decision;
  if (force === "rejected") {
    return `rejected${byAndOn(verdict)}${needsUndo(decision) ? "; undo needed" : ""}`;
  }
  if (force === "retired") return `retired${byAndOn(retirement)}`;
  if (supersededBy.length === 0) return "superseded, as its source document says";
  return `${statusLabel(decision)} by ${shortIds(supersededBy)}${onDay(dayOf(supersededBy[0]))}`;
}

/** "In force" is said only of what binds. */
function forceWords(decision: Decision, today: string | undefined): string {
  const underReview = decision.force === "under_review";
  if (isStandingRule(decision)) return underReview ? "UNDER REVIEW, still in force" : "IN FORCE";
  const kind = decision.role === "waiver"
    ? `WAIVER, ${waiverState(decision, today)}`
    : decision.role === "once"
    ? "ONCE-ONLY, not a rule"
    : `${decision.attributes.stated_status === "accepted" ? "ACCEPTED" : "CURRENT"}, not a rule`;
  return underReview ? `UNDER REVIEW; ${kind}` : kind;
}

function standingOf(decision: Decision, today: string | undefined): string {
  if (!isLive(decision)) return `NOT IN FORCE: ${ending(decision)}`;
  const { signoff, verdict, blocker, rivals } = decision;
  const unsigned = signoff === "pending" ? "pending human confirmation" : "needs no sign-off";
  const signed = signoff === "acknowledged" ? `acknowledged${byAndOn(verdict)}` : unsigned;
  const remarks = [
    blocker === "answered" ? `a blocker answered${byAndOn(verdict)}; follow-up record needed` : [],
    blocker === "needs_answer" ? "a blocker that needs an answer" : [],
    blocker ? [] : signed,
    rivals.length > 0 ? `competing with ${shortIds(rivals)}` : [],
  ];
  return `${forceWords(decision, today)}: ${remarks.flat().join("; ")}`;
}

export function natureOf({ record: { tier, type, reversible } }: Decision): string {
  return `Tier ${tier} ${type}, ${reversible ? "reversible" : "irreversible"}`;
}

function ruleHeading(decision: Decision): string {
  if (isStandingRule(decision)) return ["Rule", ...ruleLabels(decision)].join(" ");
  return isLive(decision) ? "Constraint (not a standing rule)" : "Former rule (it does not bind)";
}

/** A waiver's constraint only repeats its facts. */
export function constraintSection(decision: Decision): Section[] {
  if (decision.role === "waiver") return [];
  const heading = decision.role === "once" ? "Decided" : ruleHeading(decision);
  return section(heading, decision.record.constraint);
}

/** Another decision with its state and its rule, which is what a reader compares. */
export function linkLine(decision: Decision): string {
  const { constraint } = decision.record;
  const state = `[${statusLabel(decision)}, ${dayLabel(decision)}]`;
  return `${citation(decision)} ${state}${constraint ? ` Rule: ${constraint}` : ""}`;
}

/** An earlier rule, with its ID, its scope and any remark. */
export function ruleLine(rule: Decision, remark?: string): string {
  const { scope } = rule.attributes;
  const notes = [shortId(rule.id), scope?.length && `for ${scope.join(", ")}`, remark];
  return `${ruleText(rule)} (${notes.filter(Boolean).join("; ")})`;
}

/** What a person must know of earlier rules before they sign. */
export function stakesSections(decision: Decision): Section[] {
  const { ends, displaced, stays } = stakesOf(decision);
  const lines = (rules: Decision[]): string[] => rules.map((rule) => ruleLine(rule));
  const ending = section(`Signing ends ${plural(ends.length, "standing rule")}`, lines(ends));
  if (!isLive(decision)) return ending;
  return [
    ...ending,
    ...section("Signed earlier, and already displaced", lines(displaced)),
    ...section("Still binds, whether or not this is signed", lines(stays)),
  ];
}

export function neighbourLine({ rule, shares }: Neighbour, branches?: Branches): string {
  const where = whereOf(rule, branches);
  const remarks = [`same ${shares}`, statusLabel(rule), ...where ? [`on ${where.join(", ")}`] : []];
  return ruleLine(rule, remarks.join("; "));
}

export function neighbourSections({ closest, total }: Neighbours, branches?: Branches): Section[] {
  const more = total > closest.length ? [`and ${total - closest.length} that are less close`] : [];
  return section("Other rules on these paths or this subject", [
    ...closest.map((one) => neighbourLine(one, branches)),
    ...more,
  ]);
}

function chainSections(decision: Decision): Section[] {
  const { supersededBy, rivals } = decision;
  const later = reachable(decision, (link) => link.successors);
  const ends = supersededBy.length > 0 ? liveEnds(decision) : [];
  return [
    ...section("What stands now", ends.map(linkLine)),
    ...section(
      "Later in its chain",
      later.filter((link) => !ends.includes(link)).map(linkLine),
    ),
    ...section(
      "Earlier in its chain",
      reachable(decision, (link) => link.predecessors).map(linkLine),
    ),
    ...section("Competes with", rivals.map(linkLine)),
  ];
}

function verdictSections({ force, blocker, verdict, retirement }: Decision): Section[] {
  if (force === "rejected") return section("Why it was rejected", verdict?.note);
  if (force === "retired") return section("Why it was retired", retirement?.note);
  return blocker === "answered" ? section("Answer", verdict?.note) : [];
}

export function cautionSections(decision: Decision, today?: string): Section[] {
  return cautionsOf(decision, today).flatMap(({ heading, lines }) =>
    section(heading, lines.length === 1 ? lines[0] : lines)
  );
}

function relatedTopics({ id }: Subject, snapshot: Snapshot): Section[] {
  const lines = [...snapshot.topics.values()].flatMap((topic) =>
    Object.entries({
      "Tangent": topic.parent === id,
      "Resolved by this": topic.resolved_by === id,
      "Depends on this": topic.depends_on?.includes(id),
      "Duplicate": topic.duplicate_of === id,
    }).filter(([, holds]) => holds)
      .map(([relation]) => `${relation}: ${subjectLabel(topic)}`)
  );
  return section("Related topics", lines);
}

/** Its attributes. The alternatives are sentences, and have a section of their own. */
function attributeFacts(decision: Decision, { health, today }: Setting): Fact[] {
  const described = decisionFacts(decision).filter(([label]) => label !== "Alternatives");
  return [
    ...reachOf(decision, today),
    ...changeFacts(decision),
    ...healthFacts(health),
    ...described,
  ];
}

/** What a sheet says of a decision that the decision itself does not hold. */
export interface Setting {
  today?: string;
  health?: RuleHealth;
  branches?: Branches;
  neighbours?: Neighbours;
  reviewers?: Panel;
  code?: DecisionCode;
}

function decisionSheet(decision: Decision, snapshot: Snapshot, setting: Setting): Sheet {
  const { today, branches, neighbours = NO_NEIGHBOURS } = setting;
  const { id, record, attributes } = decision;
  const where = decision.elsewhere
    ? `, on ${decision.elsewhere}; this checkout has a copy`
    : decision.inherited
    ? `, in the ledger of ${decision.inherited}`
    : isArchived(decision.path)
    ? " (archived)"
    : "";
  const place = record.run + where;
  return {
    standing: standingOf(decision, today),
    tone: toneOf(decision),
    title: record.summary,
    facts: [
      ["ID", [id]],
      ["Kind", [natureOf(decision)]],
      ["Recorded", [`${dayIn(record)} by ${record.agent} in ${place}`]],
      ["Found in", branches?.has(id) ? [branches.get(id)!.join(", ")] : []],
      ...reviewerFacts(setting.reviewers),
      ...attributeFacts(decision, setting),
    ],
    sections: [
      ...verdictSections(decision),
      ...cautionSections(decision, today),
      ...remnantSections(setting.code),
      ...stakesSections(decision),
      ...constraintSection(decision),
      ...section("Waivers", waiversOf(decision).map((waiver) => waiverLine(waiver, today))),
      ...section("Why", record.why),
      ...section("Alternatives considered", record.alternatives),
      ...section("Review when", attributes.triggers),
      ...codeSections(setting.code),
      ...chainSections(decision),
      ...neighbourSections(neighbours, branches),
      ...relatedTopics(decision, snapshot),
      ...section("Briefing", mainBriefing(decision), true),
      ...section("Timeline", decisionTimeline(decision)),
    ],
  };
}

/** Who gave it its status, and when. An import only repeats what its source says. */
function topicStanding(topic: Topic): string {
  const change = topic.history.findLast(({ fields }) => fields.status) ?? topic.history[0];
  const cause = change.fields.imported_from
    ? `${onDay(topic.stated_on)}, as its source document says`
    : byAndOn(change);
  return `NOT A DECISION: a topic, ${statusLabel(topic)}${cause}; it binds no one`;
}

function topicSheet(topic: Topic, snapshot: Snapshot): Sheet {
  return {
    standing: topicStanding(topic),
    tone: toneOf(topic),
    title: topic.title,
    facts: [["ID", [topic.id]], ...topicFacts(topic, snapshot)],
    sections: [
      ...section("Context", topic.context, true),
      ...relatedTopics(topic, snapshot),
      ...section("Timeline", topicTimeline(topic)),
    ],
  };
}

export function sheetOf(
  subject: Subject,
  snapshot: Snapshot,
  setting: Setting = {},
): Sheet {
  return isDecision(subject)
    ? decisionSheet(subject, snapshot, setting)
    : topicSheet(subject, snapshot);
}
