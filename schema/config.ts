import * as z from "zod/mini";

const tokens = z.int().check(z.minimum(1));

/** .agents/decisions/config.jsonc. Every setting is optional. */
export const configSchema = z.partial(z.strictObject({
  $schema: z.string(),
  lock_timeout_seconds: z.number().check(z.minimum(0)),
  ledger_token_budget: tokens,
  constraints_token_budget: tokens,
  backfill_file_threshold: tokens,
}));

export type Config = Required<Omit<z.infer<typeof configSchema>, "$schema">>;

export const DEFAULT_CONFIG: Config = {
  lock_timeout_seconds: 30,
  ledger_token_budget: 2_500,
  constraints_token_budget: 1_000,
  backfill_file_threshold: 50,
};
