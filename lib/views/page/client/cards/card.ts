// The body of a decision's card, which is drawn when the card is first unfolded. It leads with what
// speaks against the decision and who ruled on it, and ends with what few readers need, folded.
import { type Decision, isLive } from "../../../../model/decision.ts";
import { filesToRescore } from "../../../../model/paths/sensitive.ts";
import { COMMITMENT_HEADING } from "../../../../model/record/briefings.ts";
import { carriedBriefing } from "../../../../model/verdicts/narrowing.ts";
import { cautionsOf, commitsAnyone, mainBriefing } from "../../../shared/cautions.ts";
import { decisionFacts, type Fact } from "../../../shared/facts.ts";
import { renderApart, renderMarkdown, splitApart } from "../../../shared/markdown.ts";
import { isFlagged } from "../../data.ts";
import type { Desk } from "../desk.ts";
import { type Child, copyable, h, prose } from "../dom.ts";
import { today } from "../time.ts";
import { codeView, remnants } from "./code.ts";
import { fileLink, IMPORT_FACTS, linkTargets } from "./imported.ts";
import { callout, factList, fold, label } from "./parts.ts";
import { neighbours, relationsOf } from "./relations.ts";
import { evidence, firedTriggers, standingVerdict, timeline } from "./timeline.ts";

/** A longer text gets the card's whole width. */
const SHORT_TEXT = 600;

function warnings(decision: Decision, { contents }: Desk): Child {
  const files = filesToRescore(decision, contents.data.sensitivePaths).join(", ");
  return [
    cautionsOf(decision, today()).map(({ heading, lines }) => {
      const text = lines.join("\n");
      const isDated = / on \d{4}-/.test(heading + text);
      return callout("warn", `${heading}.`, text, isDated && h("small", "", "Days in UTC"));
    }),
    firedTriggers(decision),
    isFlagged(decision) && callout("warn", "Advisor: needs attention.", decision.advisor!.note),
    files &&
    callout(
      "warn",
      "Re-score this.",
      `It is recorded as routine, but touches a sensitive path: ${files}`,
    ),
  ];
}

/** The briefing as HTML, with what signing commits to apart. */
function briefingOf(decision: Decision, { contents }: Desk): { section: string; rest: string } {
  const text = carriedBriefing(decision) ? "" : mainBriefing(decision) ?? "";
  if (!text) return { section: "", rest: "" };
  // The heading and the link to the file say what an import's last section does.
  const own = decision.attributes.imported_from ? splitApart(text, "Source").rest : text;
  return renderApart(own, COMMITMENT_HEADING, linkTargets(decision, contents));
}

/** Whether the briefing gives the reason in the same words, whatever its markup. */
function repeats(briefing: HTMLElement | undefined, why: string): boolean {
  const letters = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, "");
  return !!briefing && letters(briefing.textContent!).includes(letters(why));
}

function reasons(decision: Decision, briefingHtml: string): HTMLElement {
  const { record: { why, tier }, attributes: { triggers = [], imported_from }, basis, attached } =
    decision;
  const briefing = prose(briefingHtml);
  const said = imported_from ? [...IMPORT_FACTS, "Detail"] : ["Alias", "Decided on"];
  const facts = [["Review when", triggers] as Fact, ...decisionFacts(decision)]
    .filter(([name, values]) => values.length > 0 && !said.includes(name));
  // An import's reason is the start of its own text.
  const isSaid = !why || (imported_from ? !!briefing : repeats(briefing, why));
  const story = h(
    "div",
    "story",
    !isSaid && h("div", "", label("Reason"), h("p", "verbatim", why)),
    briefing,
    !why && !briefing && h("p", "muted", "No reason was recorded."),
    tier < 3 && !decision.briefing && h("p", "muted", "No briefing was written."),
  );
  const isLong = !!imported_from || briefingHtml.length > SHORT_TEXT;
  return h(
    "div",
    isLong ? "reasons long" : "reasons",
    story,
    factList(facts, [basis ?? [], attached].flat()),
  );
}

function details(decision: Decision, { contents }: Desk): Child {
  const command = contents.data.commands[decision.id];
  const facts: Fact[] = [["ID", [decision.id]], ["Run", [decision.record.run]]];
  return fold(command ? "Run and command" : "Run", factList(facts), command && copyable(command));
}

export function cardBody(decision: Decision, desk: Desk): HTMLElement {
  const { section, rest } = briefingOf(decision, desk);
  const { advisor } = decision;
  const found = desk.contents.code[decision.id];
  const { lead, chain } = relationsOf(
    decision,
    commitsAnyone(decision, today()) ? section : "",
    desk,
  );
  const carried = carriedBriefing(decision);
  return h(
    "div",
    "card-body",
    warnings(decision, desk),
    remnants(found),
    standingVerdict(decision),
    lead,
    evidence(decision),
    reasons(decision, rest),
    isLive(decision) && advisor?.verdict === "sound" &&
      callout("plain", "Advisor: sound.", advisor.note),
    codeView(decision.id, found),
    chain,
    fileLink(decision),
    h(
      "div",
      "folds",
      neighbours(decision, desk),
      carried && fold("Briefing of the earlier rule", prose(renderMarkdown(carried))),
      timeline(decision),
      details(decision, desk),
    ),
  );
}
