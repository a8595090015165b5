// What `record` needs of the past, at a cost that hardly grows with the archive.
import { decodeLossily } from "../../base/encoding.ts";
import { attempt } from "../../base/errors.ts";
import type { AgentView, Wanted } from "../../model/agent_view/mod.ts";
import type { Place } from "../ledger.ts";
import { listSegments, readBytes } from "../reader.ts";
import { viewFrom } from "./agent_view.ts";
import { caughtUp, findGrowth, readAgain } from "./growth.ts";
import { mayHoldId } from "./view_cache.ts";

export interface History {
  /** Whether any segment, active or archived, mentions the ID. */
  has(id: string): boolean;
  /** Takes in what the lock's holder has appended since. */
  notice(written: readonly string[]): void;
  /** Call it once, after the lock: it may read everything. It leaves the cache ready for a hook. */
  view(wanted?: Wanted): AgentView;
}

/**
 * It takes an archive folder as unchanged while the folder's own stamp is. So it misses an edit in
 * place until `readAgentView` has seen it, but such an edit cannot know an ID that is drawn just now.
 */
export function openHistory(place: Place): History {
  const found = findGrowth(place, "folders");
  // Filled while the lock is held, so that writers who wait do not each read everything as well.
  const whole = found ? undefined : attempt(() => viewFrom(place, undefined));
  const growth = found ?? findGrowth(place, "folders");
  return {
    has(id): boolean {
      const mentions = (bytes?: Uint8Array): boolean =>
        bytes !== undefined && decodeLossily(bytes).includes(id);
      return growth && !mayHoldId(place, growth.cache, [id])
        ? [...growth.files.values()].some(mentions)
        : listSegments(place).some((path) => mentions(readBytes(place, path)));
    },
    notice(written): void {
      for (const path of written) if (growth) attempt(() => readAgain(place, growth, path));
    },
    view(wanted): AgentView {
      const cache = caughtUp(place, growth);
      return !cache && whole ? whole : viewFrom(place, cache, wanted);
    },
  };
}
