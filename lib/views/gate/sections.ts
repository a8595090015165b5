// What each format of the gate's report says, as plain text that the format escapes.
import { remnantText } from "../shared/code.ts";
import { lossText } from "../../checks/gate/inherited.ts";
import { plural } from "../../base/text.ts";
import type {
  Audit,
  Failure,
  GateReport,
  Loss,
  NewDecision,
  NewRuling,
  TouchedRule,
  TouchedWaiver,
  Unchecked,
  Unexplained,
} from "../../checks/gate/report.ts";
import { isLive } from "../../model/decision.ts";
import { shortId } from "../../model/lookup/references.ts";
import { PENDING_LABEL } from "../shared/labels.ts";

/** Every change touches every global rule, so a long list of them would bury the rest. */
const GLOBAL_RULES_SHOWN = 10;
const UNEXPLAINED_SHOWN = 15;
/** Escapes can make a line several times as long. */
export const LONGEST_ITEM = 1_000;

const INDEX_UNREAD =
  "tracked files that .gitignore matches, since git's index is split or out of reach";

export interface Section {
  title: string;
  items: string[];
  /** Markdown shows it only on request. */
  isFolded?: boolean;
}

function unchecked(report: GateReport, cause: Unchecked["why"]): string[] {
  return report.not_checked.filter(({ why }) => why === cause).map(({ file }) => file);
}

/** A whole tree may have thousands of files in one language. */
function byExtension(files: readonly string[]): string[] {
  return [...Map.groupBy(files, (file) => /\.\w+$/.exec(file)?.[0] ?? file)].map((
    [extension, [first, ...more]],
  ) => more.length > 0 ? `${first} and ${plural(more.length, `more ${extension} file`)}` : first);
}

function gapsIn(report: GateReport): string {
  const [unread, foreign] = [unchecked(report, "unread"), unchecked(report, "language")];
  const [submodules, warnings] = [unchecked(report, "submodule"), report.policy_warnings.length];
  const [code, manifests] = [unchecked(report, "comments"), unchecked(report, "manifest")];
  const aliases = unchecked(report, "aliases");
  const undos = report.unfinished_undos?.length ?? 0;
  const gaps = [
    ...undos > 0 ? [`rejected code is left after ${plural(undos, "undo")}`] : [],
    ...unread.length > 0 ? [`${unread.length} not read`] : [],
    ...foreign.length > 0 ? [`${foreign.length} not checked for imports`] : [],
    ...code.length > 0 ? [`${code.length} not checked for code`] : [],
    ...manifests.length > 0 ? [`${plural(manifests.length, "manifest")} not checked`] : [],
    ...aliases.length > 0 ? [`the aliases of ${plural(aliases.length, "file")} not followed`] : [],
    ...submodules.length > 0 ? [`${plural(submodules.length, "submodule")} not checked`] : [],
    ...report.tree?.index_unread ? ["ignored files not checked"] : [],
    ...warnings > 0 ? [`${plural(warnings, "warning")} about the policy files`] : [],
  ];
  return gaps.length > 0 ? ` (${gaps.join(", ")})` : "";
}

export function resultLine(report: GateReport): string {
  const { passed, changed_files: files, tree, failures } = report;
  const nothing = report.base ? "nothing has changed" : "the diff is empty";
  if (passed && !tree && files === 0) return `Passed: ${nothing}${gapsIn(report)}.`;
  const size = (tree ? plural(tree.files, "file") : plural(files, "changed file")) + gapsIn(report);
  return passed ? `Passed: ${size}.` : `Failed: ${plural(failures.length, "problem")} in ${size}.`;
}

function ruleItems(rules: readonly TouchedRule[]): string[] {
  const hidden = Math.max(
    0,
    rules.filter(({ scope }) => !scope.length).length - GLOBAL_RULES_SHOWN,
  );
  const items = rules.slice(0, rules.length - hidden).map((
    { id, constraint, signoff, scope, inherited },
  ) =>
    `${shortId(id)} ${constraint} (${scope.join(", ") || "everywhere"})` +
    (inherited ? ` (from ${inherited})` : "") +
    (signoff === "pending" ? ` ${PENDING_LABEL}` : "")
  );
  return hidden > 0 ? [...items, `and ${plural(hidden, "more global rule")}`] : items;
}

function lossItems(loss: Loss): string[] {
  const rules = loss.rules.map(({ id, constraint }) => `${shortId(id)} ${constraint}`);
  return rules.length > 0 ? rules.map((rule) => `${rule} (${lossText(loss)})`) : [lossText(loss)];
}

function waiverItem({ id, rule, scope, until, state, by, reason }: TouchedWaiver): string {
  const states = {
    granted: `granted by ${by}${until ? ` until ${until}` : ""}`,
    pending: "lifts nothing until a person acknowledges it",
    expired: `expired on ${until}`,
  };
  return `${shortId(id)} waives ${shortId(rule)} in ${scope.join(", ")} (${
    states[state]
  }): ${reason}`;
}

function decisionItem({ id, tier, summary, signoff, force, matches_no_file }: NewDecision): string {
  const waiting = signoff === "pending" ? " (needs sign-off)" : "";
  const state = isLive({ force }) ? waiting : ` (${force})`;
  const reach = matches_no_file ? " (its scope matches no file)" : "";
  return `${shortId(id)} Tier ${tier}: ${summary}${state}${reach}`;
}

function rulingItem({ kind, on, by, summary, note, verified, set_aside }: NewRuling): string {
  const lead = verified === false
    ? "unverified, so void: "
    : set_aside
    ? "no effect without its reviewers: "
    : "";
  return `${lead}${kind} ${shortId(on)} by ${by}: ${summary ?? "(not in this ledger)"}` +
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

function firstOf(items: string[]): string[] {
  const more = items.length - UNEXPLAINED_SHOWN;
  return more > 1 ? [...items.slice(0, UNEXPLAINED_SHOWN), `and ${more} more`] : items;
}

function unexplainedSections({ folders, dependencies, deleted_tests }: Unexplained): Section[] {
  return Object.entries({
    "Changed folders": folders.map(({ folder, files }) =>
      `${folder === "." ? "the top folder" : `${folder}/`} (${plural(files, "file")})`
    ),
    "New dependencies": dependencies.map(({ name, file }) => `${name} (${file})`),
    "Deleted tests": deleted_tests.map(({ file, tests }) =>
      `${file} (${tests ? plural(tests, "test") : "the whole file"})`
    ),
  }).map(([what, items]) => (
    { title: `${what} that no new decision explains`, items: firstOf(items) }
  ));
}

export function sections(report: GateReport): Section[] {
  const decisions = report.decisions.map(decisionItem);
  const rejected = report.rejected.map(({ id, summary, reason }) =>
    `${shortId(id)} ${summary} ("${reason}")`
  );
  const watched = (report.watched ?? []).map(({ id, constraint, message, under_review }) =>
    `${shortId(id)} ${constraint}: ${message} (${
      under_review ? "under review" : "decisionctl generate puts it under review"
    })`
  );
  const { tree, base } = report;
  const foreign = unchecked(report, "language");
  return [
    {
      title: "Compared with",
      items: base ? [`${base.names.join(" and ")}, since ${base.commit.slice(0, 12)}`] : [],
    },
    {
      title: tree ? "Rules" : "Rules that this change touches",
      items: ruleItems(report.rules),
      isFolded: true,
    },
    { title: "Rules whose scope matches no file", items: tree?.idle_rules.map(shortId) ?? [] },
    { title: "Not checked: binary, UTF-16 or too large", items: unchecked(report, "unread") },
    {
      title: "Not checked for imports: the language is not read",
      items: tree ? byExtension(foreign) : foreign,
    },
    {
      title: "Not checked for code: the language is not read",
      items: tree ? byExtension(unchecked(report, "comments")) : unchecked(report, "comments"),
    },
    {
      title: "Not checked for dependencies: it does not parse",
      items: unchecked(report, "manifest"),
    },
    {
      title: "Not checked for aliases of imports: it does not parse",
      items: unchecked(report, "aliases"),
    },
    { title: "Not checked: submodules", items: unchecked(report, "submodule") },
    { title: "Not checked", items: tree?.index_unread ? [INDEX_UNREAD] : [] },
    { title: "Warnings about the policy files", items: report.policy_warnings.map(located) },
    { title: "Rules whose watched content has changed", items: watched },
    {
      title: "Inherited rules that this change takes away",
      items: report.lost_rules?.flatMap(lossItems) ?? [],
    },
    { title: "Waivers", items: report.waivers.map(waiverItem) },
    { title: "Rejected earlier, and still to be undone", items: rejected },
    {
      title: "Undos that leave rejected code",
      items:
        report.unfinished_undos?.map(({ id, left }) => `${shortId(id)}: ${remnantText(left)}`) ??
          [],
    },
    { title: "New decisions", items: decisions },
    { title: "New acks and rulings", items: report.rulings.map(rulingItem) },
    ...report.unexplained ? unexplainedSections(report.unexplained) : [],
    { title: "Audited repairs and redactions", items: report.audits.map(auditItem) },
  ].filter(({ items }) => items.length > 0);
}

export function located(
  { file, line, message }: Pick<Failure, "file" | "line" | "message">,
): string {
  return `${file}${line ? `:${line}` : ""}: ${message}`;
}

/** Groups the failures that share a hint, so that the hint is printed once. */
export function byHint(failures: readonly Failure[]): [string, Failure[]][] {
  return [...Map.groupBy(failures, ({ hint }) => hint)];
}

export function blocks(parts: string[][]): string {
  return parts.map((lines) => lines.join("\n")).join("\n\n");
}

/** The first lines that fit, and a count of the rest. */
export function fitted(lines: readonly string[], room: number): string[] {
  const over = lines.findIndex((line) => (room -= line.length + 3) < 0);
  if (over < 0) return [...lines];
  return [...lines.slice(0, over), `- and ${lines.length - over} more; the text format lists all`];
}
