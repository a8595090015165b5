// Finds rules that lack a reason, an owner or a trigger, or that point at what is gone. Each
// finding has a fix.
import { flagOf } from "../../../schema/attribute_table.ts";
import { isInclusion } from "../../base/globs.ts";
import { shellWord } from "../../base/shell_word.ts";
import { type Slip, slipsIn } from "../../base/slips.ts";
import { type CheckKind, CHECKS } from "../../check_kinds/mod.ts";
import { type Decision, isLive, isStandingRule, oldestFirst } from "../../model/decision.ts";
import { isArchived } from "../../model/layout.ts";
import { shortId } from "../../model/lookup/references.ts";
import { listChecks } from "../../model/rules/checks.ts";
import { scopeSlips } from "../../model/rules/scopes.ts";
import type { Snapshot } from "../../model/snapshot.ts";
import { citationFindings, type InstructionFile } from "./citations.ts";
import { finding, type LintFinding } from "./finding.ts";
import { ruleFindings } from "./rules.ts";

/** What can be seen of the repository. Paths are from its top. */
export interface WorkingTree {
  /** Missing if a part of the repository is out of sight. */
  isEmptyScope?(scope: readonly string[]): boolean;
  /** Whether it was recorded on this branch. The files of another are not here to be checked. */
  holds(decision: Decision): boolean;
  /** `undefined` for a path that is out of sight. */
  exists(path: string): boolean | undefined;
  instructions: readonly InstructionFile[];
}

function missingFiles(decision: Decision, tree: WorkingTree): LintFinding[] {
  const id = shortId(decision.id);
  const isGone = (file: string): boolean => !file.includes("://") && tree.exists(file) === false;
  const detail = decision.attributes.detail?.file;
  // An archived routine record describes the code as it was.
  const refs = isStandingRule(decision) || !isArchived(decision.path)
    ? decision.record.code_refs
    : undefined;
  const gone = (what: string, file: string, fix: string): LintFinding =>
    finding("missing_file", decision, `its ${what} ${file} does not exist`, fix);
  return [
    ...detail && isGone(detail)
      ? [gone("detail file", detail, `decisionctl annotate ${id} --detail FILE`)]
      : [],
    ...[...new Set(refs?.map(({ file }) => file))].filter(isGone).map((file) =>
      gone(
        "code reference",
        file,
        `record it again with --supersedes ${id} --code-ref FILE, or have a person retire it`,
      )
    ),
  ];
}

function emptyScopes(decision: Decision, tree: WorkingTree): LintFinding[] {
  const patterns = decision.attributes.scope?.filter(isInclusion) ?? [];
  return patterns.filter((pattern) => tree.isEmptyScope?.([pattern])).map((pattern) =>
    finding(
      "empty_scope",
      decision,
      `its scope ${pattern} matches no file`,
      `a person runs: decisionctl amend ${shortId(decision.id)} --scope GLOB --reason TEXT`,
    )
  );
}

/** `amend` replaces a whole list, so the fix gives the sound values again. */
function mistyped(
  decision: Decision,
  attribute: "scope" | CheckKind,
  noun: string,
  slips: readonly Slip[],
): LintFinding[] {
  const values = decision.attributes[attribute] ?? [];
  const flags = values.map((value) => slips.find((slip) => slip.value === value)?.likely ?? value)
    .map((value) => `--${flagOf(attribute)}=${shellWord(value)}`);
  const fix = `a person runs: decisionctl amend ${shortId(decision.id)} ${
    flags.join(" ")
  } --reason TEXT`;
  return slips.map(({ value, fault }) =>
    finding(`mistyped_${noun}`, decision, `its ${noun} ${value} ${fault}`, fix)
  );
}

/** By decision, oldest first, and then the citations by file. */
export function lintFindings(snapshot: Snapshot, tree: WorkingTree): LintFinding[] {
  const decisions = [...snapshot.decisions.values()].sort(oldestFirst);
  const live = decisions.filter((decision) =>
    isLive(decision) && !decision.elsewhere && !decision.inherited
  );
  return live.flatMap((decision) => [
    ...ruleFindings(decision),
    ...mistyped(decision, "scope", "scope", scopeSlips(decision.attributes.scope ?? [])),
    ...listChecks(decision.attributes).flatMap(([kind, values]) =>
      mistyped(decision, kind, CHECKS[kind].words.noun, slipsIn(values, CHECKS[kind].slips))
    ),
    // A once-only record names the files of one change, which may have been to delete them.
    ...decision.role !== "once" && tree.holds(decision)
      ? [...missingFiles(decision, tree), ...emptyScopes(decision, tree)]
      : [],
  ]).concat(citationFindings(decisions, tree.instructions));
}
