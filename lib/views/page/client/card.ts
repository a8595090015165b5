// One decision's card.
import type { Fact } from "../../shared/facts.ts";
import type { Item } from "../data.ts";
import type { Actions } from "./actions.ts";
import { type Child, h, prose } from "./dom.ts";
import { branchLabels, callout, factList, label, stateBadges } from "./parts.ts";
import { chain, commitment, neighbours, type OnPage } from "./relations.ts";
import { ago } from "./time.ts";
import { review, revision, ruling, timeline } from "./timeline.ts";

function heading(item: Item, trayBadge: HTMLElement): HTMLElement {
  const flagged = item.advisor?.verdict === "needs_attention";
  return h(
    "summary",
    "",
    h("h3", "", item.summary),
    h(
      "span",
      "badges",
      trayBadge,
      item.rescore && h("span", "badge warn", "re-score"),
      flagged && h("span", "badge warn", "advisor-flagged"),
      stateBadges(item),
    ),
    h(
      "span",
      "meta",
      h("span", "", `Tier ${item.tier} ${item.type}`),
      item.reversible ? h("span", "", "reversible") : h("strong", "", "irreversible"),
      h("span", "", item.agent),
      ago(item.ts),
      branchLabels(item),
    ),
  );
}

function advice({ advisor, rescore }: Item): Child {
  return [
    rescore && callout(
      "warn",
      "Re-score this.",
      `It is recorded as routine, but touches a sensitive path: ${rescore.join(", ")}`,
    ),
    advisor?.verdict === "needs_attention" &&
    callout("warn", "Advisor: needs attention.", advisor.note),
    advisor?.verdict === "sound" && callout("plain", "Advisor: sound.", advisor.note),
  ];
}

function reasons(item: Item): HTMLElement {
  const why = item.why || undefined;
  const facts: Fact[] = [...item.facts ?? [], ["Run", [item.run]]];
  if (item.triggers) facts.unshift(["Review when", item.triggers]);
  if (why && item.briefingHtml) facts.unshift(["Rationale", [why]]);
  const story = prose(item.briefingHtml) || h(
    "div",
    "prose",
    why ? [label("Why"), h("p", "verbatim", why)] : h("p", "muted", "No reason was recorded."),
    item.tier < 3 && !item.commitmentHtml && h("p", "muted", "No briefing was written."),
  );
  return h("div", "reasons", story, factList(facts));
}

export function card(item: Item, actions: Actions, onPage: OnPage): HTMLElement {
  const body = h(
    "div",
    "card-body",
    item.cautions?.map(({ heading, lines }) =>
      callout("warn", `${heading}.`, h("span", "verbatim", lines.join("\n")))
    ),
    commitment(item, onPage),
    neighbours(item, onPage),
    review(item),
    ruling(item),
    advice(item),
    reasons(item),
    chain(item, onPage),
    timeline(item),
    revision(item),
  );
  const routine = item.tier === 3 && !item.group;
  return h(
    "article",
    { id: item.id, className: "card", tabIndex: -1, ariaLabel: item.summary },
    h("details", { open: !routine }, heading(item, actions.badge), body, actions.element),
  );
}
