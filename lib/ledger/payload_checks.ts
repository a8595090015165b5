// A check that could never hold would make a rule look enforced when it is not.
import { LIMITS } from "../../schema/constants.ts";
import { refusal } from "../base/errors.ts";
import { moduleFault } from "../checks/gate/matchers/modules.ts";
import { patternFault } from "../checks/gate/matchers/patterns.ts";

const PATTERN_ADVICE =
  "Correct it, or use --forbid for plain text. A pattern is tried on each line.";
const MODULE_ADVICE =
  "Name one module as code imports it, or a folder from the repository's top. " +
  "Its subpaths count too. Repeat --forbid-import for more.";

function requireUsable(
  field: string,
  values: unknown,
  faultOf: (value: string) => string | undefined,
  advice: string,
): void {
  // Other faults are for the schema.
  for (const [index, value] of (Array.isArray(values) ? values : []).entries()) {
    const fault = typeof value === "string" && value.length <= 2 * LIMITS.constraint &&
      faultOf(value);
    if (fault) throw refusal(`${field}[${index}] ${fault}`, `Nothing was written. ${advice}`);
  }
}

export function requireUsableChecks(fields: Record<string, unknown>): void {
  requireUsable(
    "forbid_pattern",
    fields.forbid_pattern,
    (value) => patternFault(value),
    PATTERN_ADVICE,
  );
  requireUsable("forbid_import", fields.forbid_import, moduleFault, MODULE_ADVICE);
}
