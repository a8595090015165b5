// What the review page hands to `review --batch`. It is an input, and is never stored.
import * as z from "zod/mini";
import { LIMITS } from "./constants.ts";
import { oneLine, text } from "./fields.ts";

/** What is left out stays as it is. An empty scope is everywhere. */
const narrowingSchema = z.strictObject({
  constraint: z.optional(oneLine(LIMITS.constraint)),
  scope: z.optional(z.array(oneLine(LIMITS.constraint))),
});

export const batchEntrySchema = z.strictObject({
  /** A full ID, a unique prefix or an alias. */
  id: oneLine(),
  verdict: z.enum(["ack", "reject", "reopen", "keep", "retire"]),
  /** Required for every verdict but `ack`. */
  note: z.optional(text(LIMITS.why)),
  /** The state in which the reviewer saw the decision. If it has changed, the entry is refused. */
  seen: z.optional(oneLine()),
  /** The same for what spoke against it. */
  warned: z.optional(oneLine()),
  /** With `ack`: sign a successor with these words or this scope, in place of the rule itself. */
  narrowed: z.optional(narrowingSchema),
});

export const batchSchema = z.strictObject({
  v: z.literal(1),
  by: z.optional(oneLine()),
  verdicts: z.array(batchEntrySchema),
});

export type Narrowing = z.infer<typeof narrowingSchema>;
export type BatchEntry = z.infer<typeof batchEntrySchema>;
export type Batch = z.infer<typeof batchSchema>;
