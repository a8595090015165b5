import type { Snapshot } from "../model/snapshot.ts";
import { cacheRefresher } from "../store/cache/agent_view.ts";
import type { Ledger } from "../store/ledger.ts";
import { withLock } from "../store/lock.ts";
import { readSoundSnapshot } from "../store/reader.ts";
import type { Writer } from "../store/writer.ts";

/**
 * Does work that needs all of a sound ledger, under the lock. Having read everything, it then leaves
 * the cache fresh, so that the next hook need not.
 */
export async function withWholeLedger<Result>(
  ledger: Ledger,
  command: string,
  work: (writer: Writer, snapshot: Snapshot) => Result,
): Promise<Result> {
  const refreshCache = cacheRefresher(ledger);
  const [result, files] = await withLock(ledger, command, (writer) => {
    const snapshot = readSoundSnapshot(ledger);
    return [work(writer, snapshot), snapshot.files] as const;
  });
  refreshCache(files);
  return result;
}
