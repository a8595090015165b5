// The shape of a long record, which the scaffold writes and the checker demands.

import type { Attributes } from "../../schema/attributes.ts";

export type Rigor = NonNullable<Attributes["rigor"]>;
export type Category = NonNullable<Attributes["category"]>;

export const RIGORS: readonly Rigor[] = ["R1", "R2", "R3"];
export const CATEGORIES: readonly Category[] = ["adr", "pdr", "tdr", "bdr", "odr"];

export const LONG_RECORD_FOLDER = "doc/decisions";
export const LONGEST_SLUG = 60;
export const LONG_RECORD_ID = /^(ADR|PDR|TDR|BDR|ODR)-(\d{4,})/;

/** How the scaffold marks what the ledger does not know. */
export const GAP = "TODO(fill in)";

export interface SectionRule {
  heading: string;
  /** The lowest rigor that must have it. Without one it is optional. */
  from?: Rigor;
  /** The lowest rigor that may have it, if that is lower. */
  allowedFrom?: Rigor;
  subsections?: string[];
}

export const ATTESTATION = "Constraint Compliance Attestation";

/** In the order of the document. */
const SECTION_RULES = {
  context: { heading: "Context", from: "R1" },
  framing: { heading: "Problem Framing (Clarified)", from: "R1" },
  requirements: { heading: "Constraints (Hard Requirements)", from: "R1" },
  drivers: { heading: "Decision Drivers", from: "R1" },
  rights: { heading: "Decision Rights (DACI)", from: "R2" },
  evidence: { heading: "Evidence, Assumptions & Unknowns", from: "R2" },
  techniques: { heading: "Mental Models & Techniques Used", from: "R1" },
  options: { heading: "Alternatives Considered", from: "R1" },
  decision: { heading: "Decision", from: "R1", subsections: [ATTESTATION] },
  consequences: {
    heading: "Trade-offs & Consequences",
    from: "R2",
    subsections: ["Positive Outcomes", "Negative Outcomes", "Unresolved Questions"],
  },
  plan: { heading: "Implementation Plan", from: "R2" },
  rollback: { heading: "Rollback / Reversal", from: "R3" },
  communication: { heading: "Communication Plan", from: "R3" },
  verification: { heading: "Verification Criteria", from: "R2" },
  confidence: { heading: "Confidence Rating", from: "R2" },
  retrospective: { heading: "Structured Retrospective", from: "R3" },
  examples: { heading: "Examples & Usage (Optional)", allowedFrom: "R2" },
  references: { heading: "References", from: "R2", allowedFrom: "R1" },
} as const satisfies Record<string, SectionRule>;

export type SectionKey = keyof typeof SECTION_RULES;

export const SECTIONS = Object.entries(SECTION_RULES) as [SectionKey, SectionRule][];

export function isRequired({ from }: SectionRule, rigor: Rigor): boolean {
  return from !== undefined && from <= rigor;
}

export const DACI_ROLES = [
  "driver",
  "decider",
  "contributors",
  "reviewers",
  "performers",
  "informed",
] as const;
