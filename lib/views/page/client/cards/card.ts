// One decision's card. Its body is drawn when it is first unfolded.
import { COMMITMENT_HEADING } from "../../../../model/record/briefings.ts";
import { type Decision, isLive, isStandingRule } from "../../../../model/decision.ts";
import { isDue } from "../../../../model/rules/due.ts";
import { filesToRescore } from "../../../../model/paths/sensitive.ts";
import { hasExpired } from "../../../../model/rules/waivers.ts";
import { cautionsOf, commitsAnyone, mainBriefing } from "../../../shared/cautions.ts";
import { decisionFacts, type Fact } from "../../../shared/facts.ts";
import { renderApart } from "../../../shared/markdown.ts";
import { waiverTerms } from "../../../shared/waivers.ts";
import { isFlagged } from "../../data.ts";
import type { Desk } from "../desk.ts";
import { type Child, code, copyable, h, prose } from "../dom.ts";
import { badge, branchLabels, callout, factList, label, stateBadges } from "./parts.ts";
import { neighbours, pendingBadge, relationsOf, ruleOf } from "./relations.ts";
import { dateOf, today } from "../time.ts";
import { latestVerdictLine, review, standingVerdict, timeline } from "./timeline.ts";
import { codeView, remnants } from "./code.ts";

function rescored(decision: Decision, { contents }: Desk): string[] {
  return filesToRescore(decision, contents.data.sensitivePaths);
}

/** What a folded card shows beside its title: the rule, where it binds, and the last word on it. */
function gist(decision: Decision): HTMLElement {
  const { attributes, grants = [], role } = decision;
  const where = role === "waiver"
    ? waiverTerms(attributes)
    : isStandingRule(decision) && (attributes.scope?.join(", ") || "everywhere");
  const waived = grants.filter((grant) => !hasExpired(grant, today()));
  return h(
    "span",
    "gist",
    decision.protected && h(
      "span",
      "",
      h("span", "rule-text", ruleOf(decision)),
      where && [" ", code(where)],
      waived.map((grant) => badge("warn", `waived ${waiverTerms(grant)}`)),
    ),
    latestVerdictLine(decision),
  );
}

export function cardHeading(decision: Decision, desk: Desk): HTMLElement {
  const { record, attributes, role } = decision;
  return h(
    "summary",
    "",
    h("h3", "", record.summary),
    h(
      "span",
      "badges",
      pendingBadge(decision, desk),
      isDue(decision, today()) && badge("bad", `review overdue since ${attributes.review_on}`),
      role === "waiver" && isLive(decision) && hasExpired(attributes, today()) &&
        badge("plain", "expired"),
      rescored(decision, desk).length > 0 && badge("warn", "re-score"),
      isFlagged(decision) && badge("warn", "advisor-flagged"),
      stateBadges(decision),
    ),
    gist(decision),
    h(
      "span",
      "meta",
      h("span", "", `Tier ${record.tier} ${record.type}`),
      record.reversible ? h("span", "", "reversible") : h("strong", "", "irreversible"),
      h("span", "", record.agent),
      dateOf(decision),
      branchLabels(desk.contents.branchesOf(decision)),
    ),
  );
}

function cautions(decision: Decision): Child {
  return cautionsOf(decision, today()).map(({ heading, lines }) => {
    const text = lines.join("\n");
    const isDated = / on \d{4}-/.test(heading + text);
    return callout(
      "warn",
      `${heading}.`,
      h("span", "verbatim", text),
      isDated && h("small", "", "Days in UTC"),
    );
  });
}

function advice(decision: Decision, desk: Desk): Child {
  const { advisor } = decision;
  const files = rescored(decision, desk).join(", ");
  return [
    files &&
    callout(
      "warn",
      "Re-score this.",
      `It is recorded as routine, but touches a sensitive path: ${files}`,
    ),
    isFlagged(decision) && callout("warn", "Advisor: needs attention.", advisor!.note),
    advisor?.verdict === "sound" && callout("plain", "Advisor: sound.", advisor.note),
  ];
}

function reasons(decision: Decision, briefingHtml: string): HTMLElement {
  const { record: { why, run, tier }, attributes: { triggers } } = decision;
  const facts: Fact[] = [...decisionFacts(decision), ["Run", [run]]];
  if (triggers?.length) facts.unshift(["Review when", triggers]);
  if (why && briefingHtml) facts.unshift(["Rationale", [why]]);
  const story = prose(briefingHtml) || h(
    "div",
    "prose",
    why ? [label("Why"), h("p", "verbatim", why)] : h("p", "muted", "No reason was recorded."),
    tier < 3 && !decision.briefing && h("p", "muted", "No briefing was written."),
  );
  return h("div", "reasons", story, factList(facts));
}

export function cardBody(decision: Decision, desk: Desk): HTMLElement {
  const briefing = mainBriefing(decision);
  const { section = "", rest = "" } = briefing ? renderApart(briefing, COMMITMENT_HEADING) : {};
  // What has ended commits no one, and the verdict that ended it comes first.
  const live = isLive(decision);
  const commitment = commitsAnyone(decision, today()) ? section : "";
  const command = desk.contents.data.commands[decision.id];
  const found = desk.contents.code[decision.id];
  const { lead, chain } = relationsOf(decision, commitment, desk);
  return h(
    "div",
    "card-body",
    cautions(decision),
    remnants(found),
    !live && standingVerdict(decision),
    lead,
    neighbours(decision, desk),
    review(decision),
    live && standingVerdict(decision),
    advice(decision, desk),
    reasons(decision, rest),
    codeView(decision.id, found),
    chain,
    timeline(decision),
    command && copyable(command),
  );
}
