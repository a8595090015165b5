// The gate's report for a terminal, for GitHub Actions, and for a pull request comment.
import { plural } from "../../base/text.ts";
import type {
  Audit,
  Failure,
  GateReport,
  NewRuling,
  TouchedRule,
} from "../../checks/gate/report.ts";
import { shortId } from "../../model/references.ts";
import { inline, markdownText } from "../shared/escape.ts";
import { PENDING_LABEL } from "../shared/labels.ts";

/** Every change touches every global rule, so a long list of them would bury the rest. */
const GLOBAL_RULES_SHOWN = 10;
/** A comment on GitHub holds 65,536 characters. */
const MARKDOWN_FAILURES_SHOWN = 50;

interface Section {
  title: string;
  items: string[];
}

function resultLine({ passed, changed_files: files, failures }: GateReport): string {
  if (files === 0) return "Passed: the diff is empty, so there is no change to check.";
  const size = plural(files, "changed file");
  return passed ? `Passed: ${size}.` : `Failed: ${plural(failures.length, "problem")} in ${size}.`;
}

function ruleItems(rules: readonly TouchedRule[]): string[] {
  const hidden = Math.max(
    0,
    rules.filter(({ scope }) => !scope.length).length - GLOBAL_RULES_SHOWN,
  );
  const items = rules.slice(0, rules.length - hidden).map(({ id, constraint, signoff, scope }) =>
    `${shortId(id)} ${constraint} (${scope.join(", ") || "everywhere"})` +
    (signoff === "pending" ? ` ${PENDING_LABEL}` : "")
  );
  return hidden > 0 ? [...items, `and ${plural(hidden, "more global rule")}`] : items;
}

function rulingItem({ kind, on, by, summary, note }: NewRuling): string {
  return `${kind} ${shortId(on)} by ${by}: ${summary ?? "(not in this ledger)"}` +
    (note ? ` ("${note}")` : "");
}

function auditItem({ kind, file, by, lines, ids, named, folded_into, reason }: Audit): string {
  const facts = [
    ...lines > 0 ? [`${plural(lines, "line")} ${kind === "repair" ? "removed" : "changed"}`] : [],
    ...ids.length > 0 ? [`about ${ids.map(shortId).join(", ")}`] : [],
    ...folded_into ? [`folded into ${folded_into}`] : [],
    ...named ? ["a secret named by a person, which the screen does not confirm"] : [],
    ...reason ? [`"${reason}"`] : [],
  ];
  return `${kind} of ${file} by ${by}: ${facts.join("; ")}`;
}

function sections(report: GateReport): Section[] {
  const decisions = report.decisions.map(({ id, tier, summary, signoff }) =>
    `${shortId(id)} Tier ${tier}: ${summary}${signoff === "pending" ? " (needs sign-off)" : ""}`
  );
  return [
    { title: "Rules that this change touches", items: ruleItems(report.rules) },
    { title: "New decisions", items: decisions },
    { title: "New acks and rulings", items: report.rulings.map(rulingItem) },
    { title: "Audited repairs and redactions", items: report.audits.map(auditItem) },
  ].filter(({ items }) => items.length > 0);
}

function located({ file, line, message }: Failure): string {
  return `${file}${line ? `:${line}` : ""}: ${message}`;
}

/** Failures with one remedy stand together, and it is given once. */
function byHint(failures: readonly Failure[]): [string, Failure[]][] {
  return [...Map.groupBy(failures, ({ hint }) => hint)];
}

function blocks(parts: string[][]): string {
  return parts.map((lines) => lines.join("\n")).join("\n\n");
}

function textSections(report: GateReport): string[][] {
  return sections(report)
    .map(({ title, items }) => [`${title}:`, ...items.map((item) => `  ${inline(item)}`)]);
}

function renderText(report: GateReport): string {
  const failures = byHint(report.failures)
    .map(([hint, group]) => [...group.map(located), `  ${hint}`].map(inline));
  return blocks([...textSections(report), ...failures, [resultLine(report)]]);
}

function annotation(level: string, properties: object, message: string): string {
  const pairs = Object.entries(properties).filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${inline(`${value}`).replace(/[%:,]/g, encodeURIComponent)}`);
  return `::${level} ${pairs.join(",")}::${message.replace(/[%\n]/g, encodeURIComponent)}`;
}

function renderGithub(report: GateReport): string {
  const errors = report.failures.map(({ file, line, check, message, hint }) =>
    annotation(
      "error",
      { file, line, title: `decisionctl: ${check}` },
      [message, hint].map(inline).join("\n"),
    )
  );
  // Inside an annotation, ledger text cannot pass for a command to the runner.
  const notices = sections(report)
    .map(({ title, items }) => annotation("notice", { title }, items.map(inline).join("\n")));
  return blocks([[...errors, ...notices, resultLine(report)]]);
}

/** Keeps the backticks of our own hints, and only those, as code. */
function markdownHint({ check, hint }: Failure): string {
  return check === "forbidden" ? markdownText(hint) : hint;
}

function renderComment(report: GateReport): string {
  const shown = report.failures.slice(0, MARKDOWN_FAILURES_SHOWN);
  const hidden = report.failures.length - shown.length;
  return blocks([
    ["## Decision ledger"],
    [`**${resultLine(report)}**`],
    ...byHint(shown).flatMap(([, group]) => [
      group.map((failure) => `- ${markdownText(located(failure))}`),
      [markdownHint(group[0])],
    ]),
    ...hidden > 0 ? [[`And ${plural(hidden, "more problem")}; the text format lists all.`]] : [],
    ...sections(report).flatMap(({ title, items }) => [
      [`### ${title}`],
      items.map((item) => `- ${markdownText(item)}`),
    ]),
  ]);
}

export const GATE_FORMATS = { text: renderText, github: renderGithub, markdown: renderComment };
