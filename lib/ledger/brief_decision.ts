// Records a decision from a few answers, as part of settling a topic or a candidate.
import type { Snapshot } from "../model/snapshot.ts";
import type { Ledger } from "../store/ledger.ts";
import type { Writer } from "../store/writer.ts";
import type { Author } from "./events.ts";
import { type Entry, type Payload, requireObject, toEntry } from "./payload.ts";
import { newIdentity, writeEntries } from "./record.ts";
import { inRun } from "./runs.ts";

/** By default a reversible choice: Tier 1 if it states a rule, since only then does that bind. */
export type BriefDecision = Partial<Omit<Payload, "supersedes" | "also_supersedes">>;

/** For a caller that holds the lock. */
export function writeBriefDecision(
  ledger: Ledger,
  writer: Writer,
  snapshot: Snapshot,
  given: BriefDecision,
  author: Author,
): Entry {
  const defaults = { type: "choice", tier: given.constraint ? 1 : 2, reversible: true };
  const identity = newIdentity(ledger.host, (id) => snapshot.decisions.has(id));
  const payload = requireObject(ledger, { ...defaults, ...given }, "the decision");
  return inRun(ledger, writer, { run: author.run, agent: author.by }, (run) => {
    const entry = toEntry(payload, { ...identity, agent: author.by, run });
    writeEntries(ledger, writer, run, [entry]);
    return entry;
  });
}
