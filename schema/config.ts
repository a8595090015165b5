import * as z from "zod/mini";

const tokens = z.int().check(z.minimum(1));
const innerFolder = z.string().check(
  z.regex(
    /^(?!\/|[A-Za-z]:|(?:.*\/)?\.\.(?:\/|$)|[./]*$)[^\\]+$/,
    "must be a folder inside the repository, with / and no ..",
  ),
);

/** .agents/decisions/config.jsonc. Every setting is optional. */
export const configSchema = z.partial(z.strictObject({
  $schema: z.string(),
  lock_timeout_seconds: z.number().check(z.minimum(0)),
  ledger_token_budget: tokens,
  constraints_token_budget: tokens,
  backfill_file_threshold: tokens,
  worktrees: z.boolean(),
  branches: z.boolean(),
  trust_unsigned_verdicts: z.boolean(),
  extends: z.array(innerFolder),
}));

export type Config = Required<Omit<z.infer<typeof configSchema>, "$schema">>;
