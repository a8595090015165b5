// The checks that a rule can put on code, and the words for each wherever a rule is shown.
import type { Attributes } from "../../schema/attributes.ts";

const quote = (text: string): string => JSON.stringify(text);

/** `label` heads a list of values, code must not `verb` one, and `shown` sets one in a sentence. */
export const CHECKS = {
  forbid: { label: "Forbids", verb: "add", shown: quote },
  forbid_pattern: { label: "Forbids pattern", verb: "match", shown: (text: string) => `/${text}/` },
  forbid_import: { label: "Forbids import", verb: "import", shown: quote },
};

export type CheckKind = keyof typeof CHECKS;
export type Checks = Pick<Attributes, CheckKind>;

export const CHECK_KINDS = Object.keys(CHECKS) as CheckKind[];

type MaybeChecks = { [Kind in CheckKind]?: string[] | null };

/** The kinds of check that are set, each with its values. */
export function listChecks(attributes: MaybeChecks): [CheckKind, string[]][] {
  return CHECK_KINDS.filter((kind) => attributes[kind]?.length)
    .map((kind) => [kind, attributes[kind]!]);
}

/** The attributes that are checks, and no others. */
export function checksOf(attributes: MaybeChecks): Checks {
  return Object.fromEntries(listChecks(attributes));
}

export function hasChecks(attributes: MaybeChecks): boolean {
  return listChecks(attributes).length > 0;
}

/** The flags that give a new record this scope and these checks. They are not quoted for a shell. */
export function reachFlags(attributes: Pick<Attributes, "scope" | CheckKind>): string[] {
  return [["scope", attributes.scope ?? []] as const, ...listChecks(attributes)]
    .flatMap(([name, values]) => values.map((value) => `--${name.replace("_", "-")}=${value}`));
}
