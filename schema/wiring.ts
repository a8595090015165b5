import * as z from "zod/mini";
import { oneLine } from "./fields.ts";

const settings = z.strictObject({ command: oneLine(), scan_candidates: z.boolean() });

/** .agents/decisions/wiring.json: the runtimes that `init --for` has wired, and how. */
export const wiringSchema = z.partial(z.strictObject({
  claude: settings,
  codex: settings,
  cursor: settings,
  gemini: settings,
}));

export type WiringSettings = z.infer<typeof settings>;
export type Wiring = z.infer<typeof wiringSchema>;
