// What the review page hands to `review --batch`. It is an input, and is never stored.
import * as z from "zod/mini";
import { LIMITS } from "./constants.ts";
import { oneLine, text } from "./fields.ts";

const batchEntrySchema = z.strictObject({
  /** A full ID, a unique prefix or an alias. */
  id: oneLine(),
  verdict: z.enum(["ack", "reject", "reopen", "keep", "retire"]),
  /** Required for every verdict but `ack`. */
  note: z.optional(text(LIMITS.why)),
  /** The state in which the reviewer saw the decision. If it has changed, the entry is refused. */
  seen: z.optional(oneLine()),
});

export const batchSchema = z.strictObject({
  v: z.literal(1),
  by: z.optional(oneLine()),
  verdicts: z.array(batchEntrySchema),
});

export type BatchEntry = z.infer<typeof batchEntrySchema>;
export type Batch = z.infer<typeof batchSchema>;
