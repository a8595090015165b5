// Added code against the strings that rules forbid.
import { inScope } from "../../base/globs.ts";
import { type Decision, isStandingRule, oldestFirst, reachable } from "../../model/decision.ts";
import { LEDGER_TSV, REVIEW_PAGE } from "../../model/layout.ts";
import { shortId } from "../../model/references.ts";
import { select, type Snapshot } from "../../model/snapshot.ts";
import { type DiffLine, type FileChange, linesOf } from "./diff.ts";
import type { Checkout, Failure } from "./report.ts";

function wasReleasedByPerson(rule: Decision): boolean {
  return [rule, ...reachable(rule, ({ supersededBy }) => supersededBy)].some((link) =>
    link.retirement !== undefined || (link !== rule && link.signoff === "acknowledged")
  );
}

/** The standing rules, and those that this very change supersedes with no person's consent. */
export function enforcedRules(after: Snapshot, before: () => Snapshot): Decision[] {
  return select(after, (rule) => {
    if (isStandingRule(rule)) return true;
    if (!rule.protected || rule.force !== "superseded" || wasReleasedByPerson(rule)) return false;
    const earlier = before().decisions.get(rule.id);
    return earlier !== undefined && isStandingRule(earlier);
  }).sort(oldestFirst);
}

/** Generated files and decision records have to be able to say what a rule forbids. */
function mayQuote(rule: Decision, path: string): boolean {
  if (path === LEDGER_TSV || path === REVIEW_PAGE) return true;
  return path.endsWith(".md") && (path.startsWith("adr/") || path === rule.record.detail?.file);
}

/** A line that only moved within its file, or got another line end, is not added. */
function trulyAdded({ added, removed }: FileChange): DiffLine[] {
  const spare = Map.groupBy(removed, ({ text }) => text);
  return added.filter(({ text }) => !spare.get(text)?.pop());
}

function breach(rule: Decision, file: string, message: string): Failure {
  const ask = isStandingRule(rule)
    ? "Change the code, or ask a person to amend or retire the rule."
    : "This change supersedes the rule, which holds until a person acknowledges the successor.";
  const hint = `The rule: ${rule.record.constraint?.replace(/\.$/, "")}. ${ask}`;
  return { check: "forbidden", file, id: rule.id, message, hint };
}

function breachesIn(lines: DiffLine[], rule: Decision, file: string, what: string): Failure[] {
  return lines.flatMap(({ number, text }) => {
    const found = rule.attributes.forbid!.find((forbidden) => text.includes(forbidden));
    if (found === undefined) return [];
    const message = `${what} contains "${found}", which ${shortId(rule.id)} forbids`;
    return { ...breach(rule, file, message), line: number };
  });
}

/** For content that the diff does not show, the file in the checkout is searched whole. */
function unseenBreaches(change: FileChange, rule: Decision, text: string | undefined): Failure[] {
  const advice = change.binary ? "--text" : "--no-renames";
  if (text === undefined) {
    const message = `${
      shortId(rule.id)
    } forbids strings in this file, whose content cannot be seen`;
    return [{ ...breach(rule, change.path, message), hint: `Add ${advice} to git diff.` }];
  }
  const what = change.binary ? "a changed file, shown as binary," : "code that was moved or copied";
  return breachesIn(linesOf(text), rule, change.path, what);
}

export function checkForbidden(
  changes: readonly FileChange[],
  rules: readonly Decision[],
  checkout: Checkout,
): Failure[] {
  const forbidding = rules.filter((rule) => rule.attributes.forbid?.length);
  return changes.flatMap((change) => {
    const { oldPath, newPath } = change;
    if (newPath === undefined) return [];
    const governs = (rule: Decision, path: string): boolean =>
      inScope(rule.attributes.scope, path) && !mayQuote(rule, path);
    const lines = trulyAdded(change);
    let whole: string | undefined;
    return forbidding.filter((rule) => governs(rule, newPath)).flatMap((rule) => {
      const arrives = oldPath !== undefined && (change.copied || !governs(rule, oldPath));
      if (change.link || !(arrives || change.binary)) {
        return breachesIn(lines, rule, newPath, "added code");
      }
      return unseenBreaches(change, rule, whole ??= checkout.read(newPath));
    });
  });
}
