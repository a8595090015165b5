// The plain flags that stand for a payload's fields.
import type { OptionSpec } from "../spec.ts";

/** `field` is the payload's name for it, where that is not the flag's own. */
type FieldOptions = Record<string, OptionSpec & { field?: string }>;

export const RECORD_OPTIONS: FieldOptions = {
  type: { value: "TYPE", help: "choice, tradeoff, assumption, deviation or blocker" },
  tier: { value: "1|2|3", help: "1 needs sign-off, 2 is notable, 3 is routine" },
  summary: { value: "TEXT", help: "The decision in one line, at most 120 characters" },
  reversible: { value: "[true|false]", many: "rest", help: "With plain flags the default is true" },
  irreversible: { field: "reversible", help: "The same as --reversible false" },
  constraint: {
    value: "TEXT",
    help: "The rule for later agents; required for Tier 1 or irreversible",
  },
  once: { help: "Tier 1 for this change only: it is signed, and makes no rule" },
  why: { value: "TEXT|-", help: "The reason, in a sentence or two" },
  alternative: { field: "alternatives", value: "TEXT", many: "repeat", help: "A rejected option" },
  "code-ref": {
    field: "code_refs",
    value: "FILE[:LINE]",
    many: "repeat",
    help: "Code that it concerns",
  },
  briefing: { value: "MARKDOWN|-", help: "The briefing for its reviewer" },
  supersedes: { value: "ID", help: "The decision that it replaces" },
};

export const BINDING_OPTIONS: FieldOptions = {
  scope: {
    value: "GLOB",
    many: "repeat",
    help: "Where the rule applies, from the repository's top; by default everywhere",
  },
  forbid: { value: "TEXT", many: "repeat", help: "A string that added code must not contain" },
  "forbid-pattern": {
    value: "REGEX",
    many: "repeat",
    help: "A regular expression (RE2) that no added line may match",
  },
  "forbid-import": {
    value: "MODULE",
    many: "repeat",
    help: "A module or folder that added code must not import, with its subpaths",
  },
  "also-supersedes": { value: "ID", many: "repeat", help: "Another decision that it replaces" },
};

export const DESCRIPTIVE_OPTIONS: FieldOptions = {
  owner: { value: "NAME", help: "Who answers for it" },
  detail: { value: "FILE[#ANCHOR]", help: "A longer document" },
  trigger: {
    field: "triggers",
    value: "TEXT",
    many: "repeat",
    help: "An event that should reopen the rule",
  },
  "review-on": { value: "DATE", help: "When it is due for another look" },
  "decided-by": { value: "NAMES", help: "Who decided; a claim, not a sign-off" },
  "decided-on": { value: "DATE", help: "When it was decided" },
  affects: { value: "TEXT", many: "repeat", help: "A system, team or file that it affects" },
  reverses: { help: "It undoes the decision that it supersedes" },
  tag: { field: "tags", value: "TAG", many: "repeat", help: "A tag" },
  source: { field: "sources", value: "TEXT", many: "repeat", help: "Where it came from" },
  alias: { value: "NAME", help: "Another name for it, such as ADR-0007" },
  rigor: { value: "R1|R2|R3", help: "R2 and R3 need sign-off at any tier" },
  confidence: { value: "LEVEL", help: "low, medium, high, or 0 to 1" },
};

export const FIELD_OPTIONS: FieldOptions = {
  ...RECORD_OPTIONS,
  ...BINDING_OPTIONS,
  ...DESCRIPTIVE_OPTIONS,
};
