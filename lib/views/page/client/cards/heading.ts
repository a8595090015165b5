// A decision's heading. Folded, it is the decision's row in a list.
import { type Decision, isLive, isStandingRule } from "../../../../model/decision.ts";
import { filesToRescore } from "../../../../model/paths/sensitive.ts";
import { isDue } from "../../../../model/rules/due.ts";
import { hasExpired } from "../../../../model/rules/waivers.ts";
import { waiverTerms } from "../../../shared/waivers.ts";
import { isFlagged } from "../../data.ts";
import type { Desk } from "../desk.ts";
import { code, h } from "../dom.ts";
import { dateOf, today } from "../time.ts";
import { aliasOf, statedStatus } from "./imported.ts";
import { badge, branchLabels, stateBadges } from "./parts.ts";
import { pendingBadge, ruleOf } from "./relations.ts";
import { latestVerdictLine } from "./timeline.ts";

/** What a row shows below its title: the rule, where it binds, and the last word on it. */
function gist(decision: Decision): HTMLElement {
  const { attributes, grants = [], role, record } = decision;
  const where = role === "waiver"
    ? waiverTerms(attributes)
    : isStandingRule(decision) && (attributes.scope?.join(", ") || "everywhere");
  const waived = grants.filter((grant) => !hasExpired(grant, today()));
  const rule = ruleOf(decision) !== record.summary && ruleOf(decision);
  return h(
    "span",
    "gist",
    decision.protected && (rule || where) && h(
      "span",
      "",
      rule && [h("bdi", "rule-text", rule), " "],
      where && code(where),
      waived.map((grant) => badge("warn", `waived ${waiverTerms(grant)}`)),
    ),
    latestVerdictLine(decision),
  );
}

export function cardHeading(decision: Decision, desk: Desk): HTMLElement {
  const { record, attributes, role } = decision;
  const isImported = !!attributes.imported_from;
  return h(
    "summary",
    "",
    h("h3", "", aliasOf(decision), record.summary),
    h(
      "span",
      "badges",
      pendingBadge(decision, desk),
      isDue(decision, today()) && badge("bad", `review overdue since ${attributes.review_on}`),
      role === "waiver" && isLive(decision) && hasExpired(attributes, today()) &&
        badge("plain", "expired"),
      filesToRescore(decision, desk.contents.data.sensitivePaths).length > 0 &&
        badge("warn in-row", "re-score"),
      isFlagged(decision) && badge("warn in-row", "advisor-flagged"),
      statedStatus(decision),
      stateBadges(decision),
    ),
    gist(decision),
    h(
      "span",
      "meta",
      h("span", "tier", `Tier ${record.tier}`, h("span", "in-card", ` ${record.type}`)),
      h(
        record.reversible ? "span" : "strong",
        "in-card",
        `${record.reversible ? "" : "ir"}reversible`,
      ),
      !isImported && h("span", "in-card", record.agent),
      dateOf(decision),
      branchLabels(desk.contents.branchesOf(decision)),
    ),
  );
}
