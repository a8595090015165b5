// The draft of a review at a terminal, which .decisions/local keeps until it is recorded.
import * as z from "zod/mini";
import { batchEntrySchema } from "./batch.ts";

const { id, note, narrowed, verdict } = batchEntrySchema.def.shape;
const names = z.optional(z.array(z.string()));

const entrySchema = z.object({
  id,
  verdict: z.enum([...verdict.options, "choose", "narrow"]),
  note,
  narrowed,
  seen: z.string(),
  warned: z.optional(z.string()),
  givenAt: z.number(),
  step: z.optional(z.number()),
  marks: names,
  known: names,
  handedOver: z.optional(z.boolean()),
  rivalsSeen: z.optional(z.string()),
  rejects: names,
  get displaced(): z.ZodMiniOptional<z.ZodMiniArray<typeof entrySchema>> {
    return z.optional(z.array(entrySchema));
  },
  get earlier(): z.ZodMiniOptional<typeof entrySchema> {
    return z.optional(entrySchema);
  },
});

export const reviewDraftSchema = z.object({
  v: z.literal(1),
  entries: z.array(entrySchema),
  /** By the decision's ID: notes that have no verdict yet. */
  notes: z.record(z.string(), z.string()),
});

export type ReviewDraft = z.infer<typeof reviewDraftSchema>;
