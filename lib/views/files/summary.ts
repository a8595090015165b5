// adr/summary.md: the rules that bind, and the log of Tier 1 and Tier 2.
import { gapNotice } from "../../model/rules/inherited.ts";
import { asWords } from "../../base/text.ts";
import { type Decision, newestFirst, oldestFirst } from "../../model/decision.ts";
import { GENERATED_NOTICE } from "../../model/generated_notice.ts";
import { needsUndo } from "../../model/verdicts/rejections.ts";
import { CHECKS } from "../../check_kinds/mod.ts";
import { listChecks } from "../../model/rules/checks.ts";
import { standingRules } from "../../model/lookup/selections.ts";
import { select, type Snapshot } from "../../model/snapshot.ts";
import { markdownText } from "../shared/escape.ts";
import { ruleLabels, UNDO_LABEL } from "../shared/labels.ts";
import { waiverTerms } from "../shared/waivers.ts";

const LOG_HEADING = "## Decision log";

export function ruleItem(rule: Decision, labels: readonly string[]): string {
  const { scope } = rule.attributes;
  const statement = [...labels, markdownText(rule.record.constraint!)].join(" ");
  const answer = rule.blocker === "answered" && rule.verdict?.note;
  return [
    `- ${statement} — ${rule.id}`,
    scope?.length && `  - Scope: ${scope.map(markdownText).join(", ")}`,
    ...listChecks(rule.attributes).map(([kind, values]) =>
      `  - ${CHECKS[kind].words.summary}: ${values.map(markdownText).join(", ")}`
    ),
    ...(rule.grants ?? []).map((grant) => `  - Waived ${markdownText(waiverTerms(grant))}`),
    answer && `  - Blocker answered, follow-up record needed: ${markdownText(answer)}`,
  ].filter(Boolean).join("\n");
}

function undoItem({ id, record, verdict }: Decision): string {
  const reason = markdownText(verdict?.note ?? "");
  return `- ${markdownText(record.summary)} (${UNDO_LABEL}) — ${id}\n  - Reason: ${reason}`;
}

function renderStandingConstraints(snapshot: Snapshot): string {
  const rules = standingRules(snapshot).map((rule) => ruleItem(rule, ruleLabels(rule)));
  const undo = select(snapshot, needsUndo).sort(oldestFirst).map(undoItem);
  return [
    "## Standing constraints",
    ...snapshot.inheritance.gaps.map((gap) => markdownText(gapNotice(gap))),
    rules.join("\n") || "None.",
    ...undo.length > 0 ? ["### Not binding: work to undo", undo.join("\n")] : [],
  ].join("\n\n");
}

const SIGNOFF_WORDS = {
  pending: "unacknowledged",
  acknowledged: "acknowledged",
  rejected: "rejected",
  not_needed: "no sign-off needed",
};

function isAlone({ predecessors, fewRivals, force }: Decision): boolean {
  return force === "in_force" && predecessors.length === 0 && !fewRivals;
}

function relations(decision: Decision): string[] {
  const { predecessors, supersededBy, fewRivals, force } = decision;
  const verb = decision.attributes.reverses ? "reverses" : "supersedes";
  return [
    ...predecessors.map((old) =>
      `${old.supersededBy.includes(decision) ? verb : "would supersede"} ${old.id}`
    ),
    ...supersededBy.map(({ id }) => `superseded by ${id}`),
    ...fewRivals?.oldest.map(({ id }) => `competes with ${id}`) ?? [],
    ...fewRivals?.hasMore ? ["and with more"] : [],
    ...force === "in_force" || force === "rejected" || supersededBy.length > 0
      ? []
      : [asWords(force)],
  ];
}

function logItem(decision: Decision): string {
  const { id, tier, type, reversible, agent, summary } = decision.record;
  const facts = `Tier ${tier} ${type}; ${reversible ? "reversible" : "irreversible"}; ` +
    `by ${markdownText(agent)}; ${SIGNOFF_WORDS[decision.signoff]}`;
  const related = isAlone(decision) ? "" : relations(decision).map((one) => `; ${one}`).join("");
  return `- ${id}: ${markdownText(summary)} (${facts}${related})`;
}

function renderLog(snapshot: Snapshot): string {
  const logged = select(snapshot, ({ record }) => record.tier < 3).sort(newestFirst);
  const months = [...Map.groupBy(logged, ({ record }) => record.ts.slice(0, 7))]
    .map(([month, decisions]) => `### ${month}\n\n${decisions.map(logItem).join("\n")}`);
  return `${LOG_HEADING}\n\n${months.join("\n\n") || "No Tier 1 or Tier 2 decisions yet."}`;
}

export function renderSummary(snapshot: Snapshot): string {
  const head = `# Decisions\n\n> This summary is ${GENERATED_NOTICE}`;
  return `${head}\n\n${renderStandingConstraints(snapshot)}\n\n${renderLog(snapshot)}\n`;
}

/** The section of a rendered summary that an orchestrator loads on its own. */
export function constraintsSection(summary: string): string {
  return summary.slice(summary.indexOf("\n## ") + 1, summary.indexOf(`\n\n${LOG_HEADING}`));
}
