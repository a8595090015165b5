// On its own, so that only a command that reads many lines loads zod's compiler.
import * as z from "zod/mini";

/** A test that agrees with `schema`, is many times faster, and gives no reasons. */
export function compiledCheck(schema: z.ZodMiniType): (value: unknown) => boolean {
  const fast = z.compile(schema);
  return (value) => z.validate(fast, value);
}
