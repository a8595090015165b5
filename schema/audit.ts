// The trace that `repair` and `redact` leave, as the only commands that change stored lines.
// Fingerprints are taken after redaction, so that nobody can test guesses at a secret against one.
import * as z from "zod/mini";
import { LIMITS } from "./constants.ts";
import { envelope, hash, prose } from "./fields.ts";

const fingerprint = z.string().check(z.regex(/^[0-9a-f]{16}$/, "must be 16 hex digits"));
const count = z.int().check(z.minimum(0));

export const repairEventSchema = z.strictObject({
  ...envelope,
  kind: z.literal("repair"),
  file: prose(),
  /** How many lines went because the ledger holds the same line elsewhere. */
  duplicates: count,
  /** The conflict markers and damaged lines that went. */
  removed: z.array(fingerprint),
  /** The other copy of this run, which took its lines. */
  folded_into: z.optional(prose()),
});

/** An event if the screen found the secret, and a ruling if a person had to name it. */
export const redactEventSchema = z.strictObject({
  ...envelope,
  kind: z.literal("redact"),
  file: prose(),
  reason: z.optional(prose(LIMITS.why)),
  lines: z.array(z.strictObject({
    /** Of the line as it now stands. */
    fingerprint,
    /** Of a briefing as it was: with no ID or time, only this tells it from a later rewording. */
    old_length: z.optional(count),
  })),
});

export const redactRulingSchema = z.extend(redactEventSchema, {
  v: z.literal([1, 2]),
  /** Version 2: what became of the hashes that verdicts name, so that those verdicts still stand. */
  rehashed: z.optional(z.array(z.strictObject({ from: hash, to: hash }))),
});

export type RepairEvent = z.infer<typeof repairEventSchema>;
export type RedactEvent = z.infer<typeof redactRulingSchema>;
