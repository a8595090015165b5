// Something that looks like a decision and is not in the ledger. It is kept in local/ alone.
import * as z from "zod/mini";
import { day } from "./fields.ts";
import { candidateId } from "./topic.ts";

const common = { id: candidateId, title: z.string() };

/** A sentence from a conversation. */
export const remarkSchema = z.object({
  ...common,
  excerpt: z.string(),
  /** The excerpt with the sentences around it. */
  context: z.string(),
  source: z.string(),
  found_on: day,
});

/** A pattern in the source tree. */
export const findingSchema = z.object({
  ...common,
  kind: z.enum(["module", "layers", "dependency", "hierarchy", "codec"]),
  signal: z.enum(["high", "moderate"]),
  description: z.string(),
  /** Where to look, the most telling first. */
  files: z.array(z.string()),
});

export type Remark = z.infer<typeof remarkSchema>;
export type Finding = z.infer<typeof findingSchema>;
export type Candidate = Remark | Finding;
