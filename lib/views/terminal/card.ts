// One item of the review queue, led by what a verdict on it would mean.
import type { BatchEntry } from "../../../schema/batch.ts";
import { asWords, plural } from "../../base/text.ts";
import { COMMITMENT_HEADING } from "../../model/record/briefings.ts";
import { type Decision, isOpen, reachable } from "../../model/decision.ts";
import { NO_NEIGHBOURS } from "../../model/chains/neighbours.ts";
import { stakesOf } from "../../model/chains/supersession.ts";
import { carriedBriefing } from "../../model/verdicts/narrowing.ts";
import { timelineOf } from "../shared/facts.ts";
import { cardReachOf, healthFacts } from "../shared/health.ts";
import { ruleText, stateLabel, statesOf } from "../shared/labels.ts";
import { commitsAnyone, mainBriefing } from "../shared/cautions.ts";
import { headedParts, splitApart } from "../shared/markdown.ts";
import { changeFacts, reviewerFacts, whereOf } from "../shared/reach.ts";
import { citation, toneOf } from "./listing.ts";
import { type Section, section, type Sheet } from "./sheet.ts";
import {
  cautionSections,
  constraintSection,
  linkLine,
  natureOf,
  neighbourSections,
  ruleLine,
  type Setting,
  stakesSections,
} from "./show.ts";
import { dayIn, momentLine } from "./timeline.ts";
import { codeFacts, remnantSections } from "./code.ts";

/** A card should fit on a screen. `show` has the rest. */
const BRIEFING_LINES = 12;
const RIVALS_SHOWN = 5;

/** Each rule that it replaces, directly above its own. */
function ruleSections(decision: Decision): Section[] {
  const { record, predecessors, attributes } = decision;
  if (predecessors.length === 0) return constraintSection(decision);
  const { ends, displaced } = stakesOf(decision);
  const old = predecessors.map((link) => {
    const state = link.force === "superseded" ? undefined : stateLabel(link);
    const answer = link.blocker === "answered" && `answered: ${link.verdict!.note}`;
    const remark = answer || (ends.includes(link) ? "it binds until you acknowledge this" : state);
    return `old: ${ruleLine(link, remark)}`;
  });
  const unbinds = (!decision.protected || decision.role) &&
    [...ends, ...displaced, ...predecessors].some((link) =>
      link.protected && !link.role && link.force !== "rejected"
    );
  const kind = decision.role ? "it makes no rule" : `Tier ${record.tier}`;
  const remark = unbinds ? ` (${kind}, so no standing rule takes its place)` : "";
  const earlier = reachable(decision, (link) => link.predecessors).length - predecessors.length;
  const chain = earlier > 0 ? ` (after ${plural(earlier, "earlier link")})` : "";
  return section(
    `${attributes.reverses ? "Reverses" : "Replaces"}${chain}`,
    [...old, `new: ${ruleText(decision)}${remark}`],
  );
}

function reviewSections(decision: Decision): Section[] {
  const moments = timelineOf(decision);
  const evidence = moments.filter(({ kind }) => ["evidence", "revisit", "keep"].includes(kind));
  return [
    ...section("Review when", decision.attributes.triggers),
    ...section("What fired", moments.filter(({ unsettled }) => unsettled).map(momentLine)),
    ...section("Evidence and earlier reviews", evidence.map(momentLine)),
  ];
}

function opening(text: string): string {
  const lines = text.trim().split("\n").filter((line) => line.trim());
  const left = lines.length - BRIEFING_LINES;
  if (left <= 1) return lines.join("\n");
  return [...lines.slice(0, BRIEFING_LINES), `… and ${left} more lines in the details`].join("\n");
}

/** The briefing's own headings stay indented, so that none can pass for one of the card's. */
function briefingSections(markdown: string): Section[] {
  const parts = headedParts(markdown).map(({ heading, body }) => {
    if (heading === undefined) return body;
    return `${heading.toUpperCase()}\n${body.replace(/^/gm, "  ")}`;
  });
  return section("Briefing", opening(parts.join("\n")));
}

function rivalSections({ rivals }: Decision, staged: readonly BatchEntry[]): Section[] {
  const lines = rivals.slice(0, RIVALS_SHOWN).map((rival) => {
    const pending = staged.findLast(({ id }) => id === rival.id);
    const signed = rival.signoff === "acknowledged"
      ? `(acknowledged by ${rival.verdict!.by}) `
      : "";
    return (pending ? `(in your draft: ${pending.verdict}) ` : signed) +
      linkLine(rival);
  });
  const more = rivals.length - lines.length;
  return section("Competes with", more > 0 ? [...lines, `and ${more} more`] : lines);
}

/** `staged` are the verdicts of this sitting, which are not recorded yet. */
export function cardOf(
  decision: Decision,
  setting: Setting,
  staged: readonly BatchEntry[] = [],
): Sheet {
  const { today, health, branches, neighbours = NO_NEIGHBOURS } = setting;
  const labels = whereOf(decision, branches) ?? [];
  const { record, advisor, verdict, successors, supersededBy } = decision;
  // It speaks of the old words, and the details have it.
  const carried = carriedBriefing(decision);
  const briefing = splitApart(carried ? "" : mainBriefing(decision) ?? "", COMMITMENT_HEADING);
  const reopened = isOpen(decision) && decision.signoff === "pending" && verdict;
  const proposed = successors.filter((one) =>
    one.force !== "rejected" && !supersededBy.includes(one)
  );
  const owner = decision.attributes.owner ? `, owned by ${decision.attributes.owner}` : "";
  return {
    standing: statesOf(decision).join(", ").toUpperCase(),
    tone: toneOf(decision),
    title: citation(decision),
    facts: [
      ["Kind", [natureOf(decision)]],
      ["Recorded", [`${dayIn(record)} by ${record.agent}${owner}`]],
      ["Found in", labels.length > 0 ? [labels.join(", ")] : []],
      ...reviewerFacts(setting.reviewers),
      ...cardReachOf(decision, health, today),
      ...changeFacts(decision),
      ...healthFacts(health),
      ...codeFacts(setting.code),
      ["Advisor", advisor ? [`${asWords(advisor.verdict)}: ${advisor.note}`] : []],
      ["Reopened", reopened ? [`by ${verdict.by}: ${verdict.note}`] : []],
    ],
    sections: [
      ...cautionSections(decision, today),
      ...remnantSections(setting.code),
      ...stakesSections(decision),
      ...section(
        "Signing commits you to",
        commitsAnyone(decision, today) ? briefing.section : undefined,
      ),
      ...ruleSections(decision),
      ...rivalSections(decision, staged),
      ...neighbourSections(neighbours, branches),
      ...section("Superseded by", supersededBy.map(linkLine)),
      ...section("Proposed successor", proposed.map(linkLine)),
      ...section("Why", record.why),
      ...section("Alternatives considered", record.alternatives),
      ...reviewSections(decision),
      ...briefingSections(briefing.rest),
    ],
  };
}
