import * as z from "zod/mini";
import { DECISION_TYPES, isProtected, LIMITS } from "./constants.ts";
import {
  codeRef,
  decisionId,
  detailLink,
  oneLine,
  prose,
  runId,
  singleLine,
  text,
  timestamp,
} from "./fields.ts";

function hasText(value: unknown): boolean {
  return typeof value === "string" ? /\S/.test(value) : value !== undefined;
}

/** One line of a run segment. There is no version 2: whatever is new goes into an event. */
export const recordSchema = z.strictObject({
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
  constraint: z.optional(text(LIMITS.constraint).check(singleLine)),
  briefing: z.optional(text(LIMITS.briefing)),
  supersedes: z.optional(z.nullable(decisionId)),
  owner: z.optional(text()),
}).check(z.refine((record) => !isProtected(record) || hasText(record.constraint), {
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
  then: { required: ["constraint"], properties: { constraint: { pattern: "\\S" } } },
});

export type DecisionRecord = z.infer<typeof recordSchema>;
