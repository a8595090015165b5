// Small pieces that cards and topics share.
import { type Decision } from "../../../../model/decision.ts";
import type { Subject } from "../../../../model/lookup/subjects.ts";
import { shortId } from "../../../../model/lookup/references.ts";
import { needsUndo } from "../../../../model/verdicts/rejections.ts";
import { CHECKS } from "../../../../check_kinds/mod.ts";
import type { Fact } from "../../../shared/facts.ts";
import { statesOf, UNDO_LABEL } from "../../../shared/labels.ts";
import { type Child, h } from "../dom.ts";

/** Between facts in running text. It sticks to the word before it, so it never starts a line. */
export const DOT = "\u00a0· ";

const TONES: Record<string, string> = {
  "needs answer": "bad",
  "needs sign-off": "info",
  "competing": "warn",
  "disputed": "warn",
  "changed since signed": "warn",
  "under review": "warn",
  "answered": "good",
  "acknowledged": "good",
  "rejected": "bad",
  [UNDO_LABEL]: "bad",
};

export function stateBadges(decision: Decision): HTMLElement[] {
  const states = needsUndo(decision) ? [UNDO_LABEL] : statesOf(decision);
  return states.filter((state) => state !== "current")
    .map((state) => badge(`state ${TONES[state] ?? "plain"}`, state));
}

export function branchLabels(branches: readonly string[] = []): HTMLElement[] {
  return branches.map((name) => h("span", { className: "branch", title: "Branch" }, name));
}

export function permalink(id: string): HTMLElement {
  return h(
    "a",
    { className: "permalink", href: `#${id}`, title: `Link to ${id}` },
    `#${shortId(id)}`,
  );
}

export function badge(tone: string, text: string): HTMLElement {
  return h("span", `badge ${tone}`, text);
}

export function label(...children: Child[]): HTMLElement {
  return h("h4", "", children);
}

export function callout(tone: string, lead: string, ...children: Child[]): HTMLElement {
  return h("p", `callout ${tone}`, h("strong", "", lead), " ", h("bdi", "", children));
}

/** A part of a card that starts folded. */
export function fold(title: string, ...children: Child[]): HTMLDetailsElement {
  return h("details", "", h("summary", "", title), children);
}

const LITERAL_FACTS = [
  "Code",
  "Detail",
  "Applies to",
  "Except",
  "Bad example",
  "Good example",
  ...Object.values(CHECKS).map(({ words }) => words.label),
  "Only in",
  "Covers",
  "Its file",
  "Run",
  "ID",
];

/** A value that cites one of `related` by its short ID becomes a link to it. */
export function factList(facts: Fact[] | undefined, related: readonly Subject[] = []): Child {
  const linked = (value: string): Child => {
    const cited = related.find(({ id }) => value.includes(`(${shortId(id)}`));
    return cited ? h("a", { href: `#${cited.id}` }, value) : value;
  };
  return facts?.[0] && h(
    "dl",
    "facts",
    facts.map(([name, values]) => [
      h("dt", "", name),
      values.map((value) =>
        h(
          "dd",
          LITERAL_FACTS.includes(name) ? "literal" : values.length > 1 ? "listed" : "",
          linked(value),
        )
      ),
    ]),
  );
}
