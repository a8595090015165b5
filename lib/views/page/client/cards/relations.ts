// What a card leads with: the rule that signing commits to, beside whatever it replaces or rivals.
import { plural } from "../../../../base/text.ts";
import {
  type Decision,
  isLive,
  isOpen,
  isStandingRule,
  reachable,
} from "../../../../model/decision.ts";
import { shortId } from "../../../../model/lookup/references.ts";
import { stakesOf } from "../../../../model/chains/supersession.ts";
import { reachOf } from "../../../shared/facts.ts";
import type { Desk } from "../desk.ts";
import { type Child, h, prose } from "../dom.ts";
import { aliasOf } from "./imported.ts";
import { badge, branchLabels, factList, fold, label, stateBadges } from "./parts.ts";
import { today } from "../time.ts";

const NOT_BINDING = "Signed or not, this rule will not bind: only Tier 1 and irreversible ones do.";
/** Of hundreds of rivals or links, each has its own card. */
const SHOWN = { boxes: 4, links: 8 };

/** A waiver's constraint only repeats its facts. */
export function ruleOf({ role, record }: Decision): string | undefined {
  return role === "waiver" ? undefined : record.constraint;
}

/** The badge changes as the tray does. */
export function pendingBadge({ id }: Decision, { tray }: Desk): HTMLElement {
  const element = badge("staged", "");
  const draw = (): void => {
    const staged = tray.get(id);
    const verdict = staged?.verdict ?? tray.outlook.pending.get(id)?.verdict;
    const isLeftOut = staged && staged.fate.is !== "ready";
    const text = isLeftOut ? "changed" : verdict ? `in tray: ${verdict}` : "";
    if (element.textContent !== text) element.textContent = text;
  };
  tray.onChange(draw);
  draw();
  return element;
}

function reference(cited: Decision, desk: Desk, badges: Child = stateBadges(cited)): HTMLElement {
  const name = h("a", { href: `#${cited.id}` }, aliasOf(cited), h("bdi", "", cited.record.summary));
  const id = h("code", { title: cited.id }, shortId(cited.id));
  return h("p", "reference", name, id, badges, branchLabels(desk.contents.branchesOf(cited)));
}

function ruleBox(
  heading: string,
  cited: Decision,
  source: HTMLElement,
  tone = "other",
): HTMLElement {
  const rule = ruleOf(cited);
  return h(
    "div",
    `rule-box ${tone}`,
    label(heading),
    rule && h("p", "rule", rule),
    factList(reachOf(cited, today())),
    source,
  );
}

function ownHeading(decision: Decision): string {
  const { queue, role, force, signoff } = decision;
  if (queue.includes("needs_answer")) return "Rule until this is settled";
  if (queue.includes("needs_signoff")) return "Acking commits you to";
  if (!isLive(decision)) return `${force[0].toUpperCase()}${force.slice(1)}: this does not bind`;
  if (role) return role === "waiver" ? "Waiver" : "Once-only decision";
  if (isStandingRule(decision)) return "Standing rule";
  if (ruleOf(decision)) return "Rule, not binding";
  return signoff === "acknowledged" ? "Signed for" : "This decision";
}

/** `isCompared` if other boxes stand beside it. */
function ownBox(
  decision: Decision,
  commitmentHtml: string,
  isCompared: boolean,
  { contents }: Desk,
): Child {
  const [rule, isWaiting] = [ruleOf(decision), isOpen(decision)];
  const facts = contents.termsOf(decision);
  if (!rule && !commitmentHtml && facts.length === 0 && !isCompared) {
    return undefined;
  }
  const binds = isStandingRule(decision);
  return h(
    "div",
    `rule-box own${binds || isWaiting ? " live" : ""}`,
    label(ownHeading(decision)),
    (rule || !commitmentHtml) && h("p", "rule", rule ?? decision.record.summary),
    prose(commitmentHtml),
    factList(facts, decision.basis ? [decision.basis] : []),
    rule && isWaiting && !binds && !decision.role && h("small", "", NOT_BINDING),
  );
}

function oldHeading(old: Decision, successor: Decision): string {
  if (!isLive(successor) && isLive(old)) return "Would have replaced";
  if (isStandingRule(old)) return "Would replace this rule, which still binds";
  return old.force === "rejected" ? "Follows a rejected decision" : "Replaces";
}

function nowHeading(end: Decision): string {
  return isStandingRule(end) ? "The rule that stands now" : "What stands now";
}

function andMore(all: readonly unknown[], shown: number, noun: string): Child {
  return all.length > shown &&
    h("p", "muted", `And ${plural(all.length - shown, `more ${noun}`)}.`);
}

function links(heading: string, cited: readonly Decision[], desk: Desk): Child {
  return cited.length > 0 && h(
    "div",
    "chain",
    label(heading),
    cited.slice(0, SHOWN.links).map((link) => [
      reference(link, desk),
      ruleOf(link) && ruleOf(link) !== link.record.summary && h("p", "muted", ruleOf(link)),
    ]),
    andMore(cited, SHOWN.links, "link"),
  );
}

/** What the card leads with, and the rest of its chain. An earlier decision is in only one place. */
export function relationsOf(
  decision: Decision,
  commitmentHtml: string,
  desk: Desk,
): { lead: Child; chain: Child } {
  const { predecessors, successors, rivals, force } = decision;
  const { ends = [], displaced = [], stays = [] } = isLive(decision) ? stakesOf(decision) : {};
  const atStake = new Set([...ends, ...displaced, ...stays]);
  const earlier = (isLive(decision) ? reachable(decision, (link) => link.predecessors) : [])
    .filter((link) => !atStake.has(link) && !predecessors.includes(link));
  const box = (heading: string, old: Decision, tone?: string): Child =>
    ruleBox(heading, old, reference(old, desk), tone);
  const rivalBox = (rival: Decision): Child => {
    const signed = rival.signoff === "acknowledged" && badge("good", "acknowledged");
    return ruleBox(
      "Competes with",
      rival,
      reference(rival, desk, [signed, pendingBadge(rival, desk)]),
    );
  };
  // A reviewer compares the old rule with the new. Once that is over, a link to it will do.
  const replaced = predecessors.filter((old) => !atStake.has(old));
  const [compared, linked] = isOpen(decision) ? [replaced, []] : [[], replaced];
  const standing = reachable(decision, (link) => link.supersededBy).filter(isLive);
  const before = [
    ...standing.slice(0, SHOWN.boxes).map((now) => box(nowHeading(now), now, "live")),
    ...ends.map((old) => box("Acking ends this rule, which still binds", old, "warn")),
    ...displaced.map((old) => box("Signed earlier, and already displaced", old)),
    ...stays.map((old) => box("Still binds, whether or not this is signed", old, "warn")),
    ...compared.map((old) => box(oldHeading(old, decision), old)),
  ];
  const boxes = [
    ...before,
    ownBox(decision, commitmentHtml, before.length > standing.length, desk),
    ...rivals.slice(0, SHOWN.boxes).map(rivalBox),
  ];
  const later = successors.filter((link) => !standing.includes(link));
  return {
    lead: [
      boxes.some(Boolean) && h("div", "side-by-side", boxes),
      andMore(rivals, SHOWN.boxes, "rival"),
    ],
    chain: [
      links(force === "superseded" ? "Superseded by" : "Replacements proposed", later, desk),
      [...Map.groupBy(linked, (old) => oldHeading(old, decision))]
        .map(([heading, olds]) => links(heading, olds, desk)),
      links("Earlier in this chain", earlier, desk),
    ],
  };
}

export function neighbours(decision: Decision, desk: Desk): Child {
  const { closest = [] } = isOpen(decision) ? desk.contents.neighboursOf(decision) : {};
  return closest.length > 0 && fold(
    `Other rules on these paths or this subject (${closest.length})`,
    h(
      "div",
      "chain",
      closest.map(({ rule, shares }) => [
        reference(rule, desk),
        h("p", "muted", `${ruleOf(rule)} (same ${shares})`),
      ]),
    ),
  );
}
