import * as fc from "fast-check";
import { STRESS } from "./observe.ts";

/** The usual run repeats; a stress run tries a new seed. DECISIONCTL_SEED replays a failure. */
const seed = Number(Deno.env.get("DECISIONCTL_SEED") ?? (STRESS ? Date.now() % 2 ** 31 : 1));

export function holds(property, runs) {
  return fc.assert(property, { seed, numRuns: STRESS ? runs * 10 : runs });
}
