// Small pieces that cards and topics share.
import type { Fact } from "../../shared/facts.ts";
import type { Citation } from "../data.ts";
import { type Child, h } from "./dom.ts";

/** Between facts in running text. It sticks to the word before it, so it never starts a line. */
export const DOT = "\u00a0· ";

const TONES: Record<string, string> = {
  "needs answer": "bad",
  "needs sign-off": "info",
  "competing": "warn",
  "under review": "warn",
  "answered": "good",
  "acknowledged": "good",
  "rejected": "bad",
};

export function stateBadges({ states }: Citation): HTMLElement[] {
  return states.filter((state) => state !== "current")
    .map((state) => h("span", `badge state ${TONES[state] ?? "plain"}`, state));
}

export function branchLabels({ branches = [] }: Citation): HTMLElement[] {
  return branches.map((name) => h("span", { className: "branch", title: "Branch" }, name));
}

export function label(...children: Child[]): HTMLElement {
  return h("h4", "", children);
}

export function callout(tone: string, lead: string, ...children: Child[]): HTMLElement {
  return h("p", `callout ${tone}`, h("strong", "", lead), " ", children);
}

const LITERAL_FACTS = [
  "Code",
  "Detail",
  "Applies to",
  "Forbids",
  "Forbids pattern",
  "Forbids import",
  "Only in",
  "Covers",
  "Its file",
  "Run",
];

export function factList(facts: Fact[] | undefined): Child {
  return facts?.[0] && h(
    "dl",
    "facts",
    facts.map(([name, values]) => [
      h("dt", "", name),
      values.map((value) =>
        h("dd", LITERAL_FACTS.includes(name) ? "literal" : values.length > 1 ? "listed" : "", value)
      ),
    ]),
  );
}
