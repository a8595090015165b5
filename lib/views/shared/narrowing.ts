// What a reviewer is shown of the scope that they typed for a rule, before they sign it.
import { isInclusion, startsEverywhere } from "../../base/globs.ts";
import { coversNothing, pathOnlyIn } from "../../model/rules/scope_change.ts";
import { parseScope, scopeFault, scopeSlips } from "../../model/rules/scopes.ts";

export interface ScopeReading {
  scope: string[];
  /** For each glob: what it means, and the glob. */
  lines: [meaning: string, glob: string][];
  isWider: boolean;
  /** How it compares with the old scope. */
  comparison: string;
  warnings: string[];
  /** Why it cannot be signed. */
  fault?: string;
}

function linesOf(scope: readonly string[]): ScopeReading["lines"] {
  return [
    ...startsEverywhere(scope) ? [["Applies to", "the whole repository"] as [string, string]] : [],
    ...scope.map((glob): [string, string] =>
      isInclusion(glob) ? ["Applies to", glob] : ["Except", glob.slice(1)]
    ),
  ];
}

function comparisonOf(old: readonly string[], scope: readonly string[], added?: string): string {
  const was = old.join(", ") || "everywhere";
  if (!added) {
    return pathOnlyIn(old, scope) ? `Narrower than before (${was}).` : "The same paths as before.";
  }
  const reach = startsEverywhere(scope)
    ? "the rest of the repository"
    : added.replace(/(?:\/…)+$/, "/…");
  return `Wider than before (${was}): it now also binds ${reach}.`;
}

function faultOf(scope: readonly string[]): string | undefined {
  const unclosed = scope.find((glob) => glob.split("{").length !== glob.split("}").length);
  if (unclosed) return `The braces in ${unclosed} do not pair up, so it would match no file.`;
  return scopeFault(scope)?.advice ??
    (coversNothing(scope) ? "Its exceptions leave no file for the rule to bind." : undefined);
}

/** `old` is the rule's scope so far. A slip is mended, and the reading says so. */
export function readScope(typed: string, old: readonly string[]): ScopeReading {
  const isUnchanged = typed.trim() === old.join(", ");
  const globs = isUnchanged ? old : parseScope(typed);
  const slips = isUnchanged ? [] : scopeSlips(globs);
  const scope = globs.map((glob) => slips.find(({ value }) => value === glob)?.likely ?? glob);
  const added = pathOnlyIn(scope, old);
  const warnings = slips.map(({ value, fault, likely }) =>
    `${value} ${fault}, so it is read as ${likely}.`
  );
  if (added && scope.length > 0 && startsEverywhere(scope)) {
    warnings.push(
      `A scope that starts with ! means "everywhere but". To take paths out of the old scope, ` +
        `write ${[...old, ...scope].join(", ")}`,
    );
  }
  return {
    scope,
    lines: linesOf(scope),
    isWider: added !== undefined,
    comparison: comparisonOf(old, scope, added),
    warnings,
    fault: isUnchanged ? undefined : faultOf(scope),
  };
}
