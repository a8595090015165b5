import * as z from "zod/mini";
import { oneLine } from "./fields.ts";

const settings = z.strictObject({ command: oneLine(), scan_candidates: z.boolean() });

export type WiringSettings = z.infer<typeof settings>;

/** .agents/decisions/wiring.json: the runtimes that `init --for` has wired, and how. */
export type Wiring = Partial<Record<string, WiringSettings>>;

export function wiringSchema(runtimes: readonly string[]): z.ZodMiniType<Wiring> {
  return z.strictObject(Object.fromEntries(runtimes.map((name) => [name, z.optional(settings)])));
}
