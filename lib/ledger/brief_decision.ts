// Records a decision from a few answers, as part of settling a topic or a candidate.
import type { Snapshot } from "../model/snapshot.ts";
import type { Ledger } from "../store/ledger.ts";
import type { Writer } from "../store/writer.ts";
import { A_PERSON, type Author } from "./events.ts";
import { type Entry, type Payload, requireObject, toEntry } from "./payload.ts";
import { newIdentity, writeEntries } from "./record.ts";
import { createRun, requireRunId } from "./runs.ts";

/** By default a reversible choice: Tier 1 if it states a rule, since only then does that bind. */
export type BriefDecision = Partial<Omit<Payload, "supersedes" | "also_supersedes">>;

/** For a caller that holds the lock. Without a run, it starts one. */
export function writeBriefDecision(
  ledger: Ledger,
  writer: Writer,
  snapshot: Snapshot,
  given: BriefDecision,
  { by, run = createRun(ledger, writer, /[a-z0-9]/i.test(by) ? by : A_PERSON) }: Author,
): Entry {
  requireRunId(run);
  const defaults = { type: "choice", tier: given.constraint ? 1 : 2, reversible: true };
  const identity = newIdentity(ledger.host, (id) => snapshot.decisions.has(id));
  const payload = requireObject(ledger, { ...defaults, ...given }, "the decision");
  const entry = toEntry(payload, { ...identity, agent: by, run });
  writeEntries(ledger, writer, run, [entry]);
  return entry;
}
