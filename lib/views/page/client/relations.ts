// What a card leads with: the rule that signing commits to, beside whatever it replaces or rivals.
import type { Citation, Item } from "../data.ts";
import { type Child, h, prose } from "./dom.ts";
import { branchLabels, factList, label, stateBadges } from "./parts.ts";

/** Whether a decision has a card to link to. An archived one usually has none. */
export type OnPage = (id: string) => boolean;

const NOT_BINDING = "Signed or not, this rule will not bind: only Tier 1 and irreversible ones do.";

function reference(cited: Citation, onPage: OnPage): HTMLElement {
  const name = onPage(cited.id)
    ? h("a", { href: `#${cited.id}` }, cited.summary)
    : h("span", "", cited.summary);
  const id = h("code", { title: cited.id }, cited.short);
  return h("p", "reference", name, id, stateBadges(cited), branchLabels(cited));
}

function ruleBox(heading: string, cited: Citation, onPage: OnPage, tone = "other"): HTMLElement {
  const rule = cited.rule && h("p", "rule", cited.rule);
  return h(
    "div",
    `rule-box ${tone}`,
    label(heading),
    rule,
    factList(cited.reach),
    reference(cited, onPage),
  );
}

function ownHeading(item: Item): string {
  if (item.queue.includes("needs_answer")) return "Rule until this is settled";
  if (item.queue.includes("needs_signoff")) return "Acking commits you to";
  if (item.role) return item.role === "waiver" ? "Waiver" : "Once-only decision";
  if (item.binds) return "Standing rule";
  return item.rule ? "Rule, not binding" : "Acking commits you to";
}

function ownBox(item: Item): Child {
  const { commitmentHtml, reach, ends, stays, replaces, rivals } = item;
  if (!(item.rule || commitmentHtml || reach || ends || stays || replaces || rivals)) {
    return undefined;
  }
  return h(
    "div",
    `rule-box own${item.binds || item.group ? " live" : ""}`,
    label(item.rule || commitmentHtml || item.group ? ownHeading(item) : "This decision"),
    (item.rule || !commitmentHtml) && h("p", "rule", item.rule ?? item.summary),
    prose(commitmentHtml),
    factList([...reach ?? [], ...item.coverage ?? []]),
    item.rule && item.group && !item.binds && !item.role && h("small", "", NOT_BINDING),
  );
}

function oldHeading({ binds, states }: Citation): string {
  if (binds) return "Would replace this rule, which still binds";
  return states.includes("rejected") ? "Follows a rejected decision" : "Replaces";
}

export function commitment(item: Item, onPage: OnPage): Child {
  const own = ownBox(item);
  const { ends = [], displaced = [], stays = [], replaces = [], rivals = [] } = item;
  return own && h(
    "div",
    "side-by-side",
    ends.map((old) => ruleBox("Acking ends this rule, which still binds", old, onPage, "warn")),
    displaced.map((old) => ruleBox("Signed earlier, and already displaced", old, onPage)),
    stays.map((old) => ruleBox("Still binds, whether or not this is signed", old, onPage, "warn")),
    replaces.map((old) => ruleBox(oldHeading(old), old, onPage)),
    own,
    rivals.map((rival) => ruleBox("Competes with", { ...rival, states: [] }, onPage)),
  );
}

function citations(heading: string, cited: Citation[] | undefined, onPage: OnPage): Child {
  return cited && h(
    "div",
    "chain",
    label(heading),
    cited.map((link) => [reference(link, onPage), link.rule && h("p", "muted", link.rule)]),
  );
}

export function chain(item: Item, onPage: OnPage): Child {
  const superseded = item.states.includes("superseded");
  return [
    citations(superseded ? "Superseded by" : "Replacements proposed", item.successors, onPage),
    citations("Earlier in this chain", item.earlier, onPage),
  ];
}

export function neighbours(item: Item, onPage: OnPage): Child {
  return item.neighbours && h(
    "div",
    "chain",
    label("Other rules on these paths or this subject"),
    item.neighbours.map((other) => [
      reference(other, onPage),
      h("p", "muted", `${other.rule} (same ${other.shares})`),
    ]),
  );
}
