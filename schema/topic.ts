// A topic is something undecided. It never binds, and is the sum of its events.
import * as z from "zod/mini";
import { LIMITS } from "./constants.ts";
import { day, decisionId, envelope, oneLine, prose, subjectId, topicId } from "./fields.ts";

export const candidateId = z.string()
  .check(z.regex(/^C-[0-9a-f]{16}$/, "must be a candidate ID, C-<16 hex>"));

export const TOPIC_STATUSES = [
  "proposed",
  "draft",
  "deferred",
  "ruled_out",
  "dismissed",
  "resolved",
] as const;

const name = z.nullable(oneLine(LIMITS.constraint));

export const topicFieldsSchema = z.partial(z.strictObject({
  title: oneLine(LIMITS.summary),
  status: z.enum(TOPIC_STATUSES),
  reason: z.nullable(prose(LIMITS.why)),
  until: z.nullable(prose(LIMITS.why)),
  context: z.nullable(prose(LIMITS.briefing)),
  alias: name,
  assignee: name,
  cluster: name,
  effort: z.nullable(z.enum(["gap_fill", "minor", "full"])),
  tags: z.nullable(z.array(oneLine(LIMITS.constraint))),
  depends_on: z.nullable(z.array(subjectId)),
  parent: z.nullable(subjectId),
  duplicate_of: z.nullable(subjectId),
  resolved_by: z.nullable(decisionId),
  stated_on: z.nullable(day),
  imported_from: z.nullable(z.strictObject({ file: oneLine(), hash: oneLine() })),
}));

export const topicEventSchema = z.strictObject({
  ...envelope,
  kind: z.literal("topic"),
  on: topicId,
  fields: topicFieldsSchema,
});

/** Someone dealt with a candidate. It is named by a hash, so that its words stay out of git. */
export const candidateEventSchema = z.strictObject({
  ...envelope,
  kind: z.literal("candidate"),
  candidate: candidateId,
  /** The decision or topic made of it. Without one, it was dismissed. */
  became: z.optional(subjectId),
});

export type TopicChanges = z.infer<typeof topicFieldsSchema>;
export type TopicEvent = z.infer<typeof topicEventSchema>;
