// Lines of events/ (anyone may add them) and rulings/ (only a person may).
import * as z from "zod/mini";
import {
  attributesSchema,
  bindingAttributesSchema,
  descriptiveAttributesSchema,
} from "./attributes.ts";
import { type RedactEvent, redactEventSchema, repairEventSchema } from "./audit.ts";
import { LIMITS } from "./constants.ts";
import { day, decisionId, envelope, oneLine, prose, subjectId } from "./fields.ts";
import { candidateEventSchema, topicEventSchema } from "./topic.ts";

const onDecision = { ...envelope, on: decisionId };
const reason = prose(LIMITS.why);

export const STANCES = ["supports", "challenges", "narrows"] as const;

export const recordedEventSchema = z.strictObject({
  ...onDecision,
  kind: z.literal("recorded"),
  attributes: attributesSchema,
});

export const eventSchema = z.discriminatedUnion("kind", [
  recordedEventSchema,
  z.strictObject({
    ...onDecision,
    kind: z.literal("annotate"),
    attributes: descriptiveAttributesSchema,
  }),
  z.strictObject({
    ...onDecision,
    kind: z.literal("evidence"),
    stance: z.enum(STANCES),
    text: reason,
    source: z.optional(oneLine(LIMITS.why)),
    observed_on: z.optional(day),
  }),
  z.strictObject({
    ...onDecision,
    kind: z.literal("fire"),
    reason,
    trigger: z.optional(oneLine(LIMITS.why)),
  }),
  z.strictObject({ ...onDecision, kind: z.literal("revisit"), note: reason }),
  topicEventSchema,
  candidateEventSchema,
  repairEventSchema,
  redactEventSchema,
]);

export const rulingSchema = z.discriminatedUnion("kind", [
  z.strictObject({ ...onDecision, kind: z.literal("ack"), note: z.optional(reason) }),
  z.strictObject({ ...onDecision, kind: z.enum(["reject", "reopen", "retire"]), reason }),
  z.strictObject({
    ...onDecision,
    kind: z.literal("keep"),
    reason,
    /** The fired triggers and the rivals that the person saw. One that a merge brings later stays open. */
    settles: z.array(z.union([envelope.id, subjectId])),
  }),
  z.strictObject({
    ...onDecision,
    kind: z.literal("amend"),
    reason,
    attributes: bindingAttributesSchema,
  }),
  redactEventSchema,
]);

export type LedgerEvent = z.infer<typeof eventSchema>;
/** A person's word on one decision. */
export type Ruling = Exclude<z.infer<typeof rulingSchema>, RedactEvent>;

/** An event or ruling as an operation drafts it, before it gets its ID and time. */
export type Draft<Line> = Line extends unknown ? Omit<Line, "v" | "id" | "ts"> : never;
