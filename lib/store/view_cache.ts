// The part of the cached agents' view that changes as agents work. rule_cache.ts has the rest.
import type { ViewParts } from "../model/agent_view.ts";
import { dropCached, loadCachedJson, saveCachedJson } from "./cache.ts";
import type { Place } from "./ledger.ts";
import { mayHaveId, type Shelf } from "./rule_cache.ts";
import type { Survey } from "./stamps.ts";

const NAME = "view";

export interface Cache {
  survey: Survey;
  /** How much of each growing file the cache covers, and a checksum of that much. */
  read: Record<string, [length: number, checksum: number]>;
  /** The rules and IDs of the last full read. */
  shelf: Shelf;
  /** Its `rules` are only those that came after the last full read. */
  parts: ViewParts;
  /** Likewise the IDs of the records that came after it, joined. */
  ids: string;
  /** Of all that the last full read gave. */
  fingerprint: string;
  hasRedactions: boolean;
}

/** False means that no line holds or refers to any of these IDs. True only means that one may. */
export function mayHoldId(place: Place, cache: Cache, ids: readonly string[]): boolean {
  return ids.some((id) => cache.ids.includes(id)) || (mayHaveId(place, cache.shelf, ids) ?? true);
}

export function loadCache(place: Place): Cache | undefined {
  return loadCachedJson(place, NAME);
}

export function dropCache(place: Place): void {
  dropCached(place, NAME);
}

export function saveCache(place: Place, cache: Cache): void {
  saveCachedJson(place, NAME, cache);
}
