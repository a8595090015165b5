import * as z from "zod/mini";
import {
  codeRef,
  decisionId,
  detailLink,
  LIMITS,
  oneLine,
  prose,
  runId,
  text,
  timestamp,
} from "./fields.ts";

export const DECISION_TYPES = ["choice", "tradeoff", "assumption", "deviation", "blocker"] as const;

/** Fields that `record` sets, and that a payload may not. */
export const SYSTEM_FIELDS = ["v", "id", "ts", "agent", "run"] as const;

export function isProtected(record: { tier?: unknown; reversible?: unknown }): boolean {
  return record.tier === 1 || record.reversible === false;
}

export function hasNeededConstraint(record: Partial<Record<string, unknown>>): boolean {
  return !isProtected(record) || record.constraint !== undefined;
}

export const recordFieldsSchema = z.strictObject({
  v: z.literal(1),
  id: decisionId,
  ts: timestamp,
  agent: prose(),
  run: runId,
  type: z.enum(DECISION_TYPES),
  tier: z.literal([1, 2, 3]),
  reversible: z.boolean(),
  summary: oneLine(LIMITS.summary),
  why: z.optional(text(LIMITS.why)),
  alternatives: z.optional(z.array(text())),
  detail: z.optional(detailLink),
  code_refs: z.optional(z.array(codeRef)),
  constraint: z.optional(oneLine(LIMITS.constraint)),
  briefing: z.optional(text(LIMITS.briefing)),
  supersedes: z.optional(z.nullable(decisionId)),
  owner: z.optional(text()),
});

/** One line of a run segment. There is no version 2: whatever is new goes into an event. */
export const recordSchema = recordFieldsSchema.check(z.refine(hasNeededConstraint, {
  path: ["constraint"],
  error: "is required for a Tier 1 or irreversible decision: one line that later agents follow",
  // Also beside other faults, so that one attempt shows them all.
  when: ({ value }) => typeof value === "object" && value !== null,
})).register(z.globalRegistry, {
  // The refinement above, in JSON Schema's words.
  if: {
    anyOf: [
      { properties: { tier: { const: 1 } } },
      { properties: { reversible: { const: false } } },
    ],
  },
  then: { required: ["constraint"] },
});

export type DecisionRecord = z.infer<typeof recordSchema>;
