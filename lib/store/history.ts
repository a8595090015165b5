// What `record` needs of the past, at a cost that does not grow with the archive.
import { type AgentView, agentView } from "../model/agent_view.ts";
import { decodeLossily } from "../model/encoding.ts";
import { cachedParts, readInFull, refreshedCache } from "./agent_view.ts";
import type { Place } from "./ledger.ts";
import { listSegments, readBytes } from "./reader.ts";
import { mayHoldId } from "./view_cache.ts";

export interface History {
  /** Whether any segment, active or archived, mentions the ID. */
  has(id: string): boolean;
  /** The agents' view with only its newest rules. Call it after the lock: it may read everything. */
  view(ruleLimit: number): AgentView;
}

/**
 * It takes an archive folder as unchanged while the folder's own stamp is. So it misses an edit in
 * place until `readAgentView` has seen it, but such an edit cannot know an ID that is drawn just now.
 */
export function openHistory(place: Place): History {
  const cache = refreshedCache(place, "folders");
  const mentions = (path: string, id: string): boolean =>
    decodeLossily(readBytes(place, path) ?? new Uint8Array()).includes(id);
  return {
    has: (id) =>
      (!cache || mayHoldId(cache, [id])) && listSegments(place).some((path) => mentions(path, id)),
    view(ruleLimit): AgentView {
      const parts = cachedParts(cache, ruleLimit) ?? readInFull(place);
      return agentView({ ...parts, rules: parts.rules.slice(-ruleLimit) });
    },
  };
}
