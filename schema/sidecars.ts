// The three files that the contract keeps beside the segments.
import * as z from "zod/mini";
import { LIMITS } from "./constants.ts";
import { anyTimestamp, decisionId, prose, text } from "./fields.ts";

export const ackSchema = z.strictObject({
  id: decisionId,
  ack_ts: anyTimestamp,
  by: prose(),
  note: z.optional(z.nullable(text())),
});

export const briefingSchema = z.strictObject({
  id: decisionId,
  briefing: text(LIMITS.briefing),
});

const ADVISOR_VERDICTS = ["sound", "needs_attention"] as const;

export const advisorReviewSchema = z.strictObject({
  id: decisionId,
  verdict: z.enum(ADVISOR_VERDICTS),
  note: text(),
  ts: anyTimestamp,
});

export type Ack = z.infer<typeof ackSchema>;
export type Briefing = z.infer<typeof briefingSchema>;
export type AdvisorReview = z.infer<typeof advisorReviewSchema>;
