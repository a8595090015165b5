import { decodeLossily } from "../model/encoding.ts";
import { ACTIVE } from "../model/layout.ts";
import { loadCache, mayHoldId } from "./cache_file.ts";
import type { Place } from "./ledger.ts";
import { listArchiveFolders, listInputsIn, listSegments, readBytes } from "./reader.ts";
import { sameStamp, stampOf } from "./stamps.ts";

/** The segments that have changed since the cache saw them, if the cache rules out all the others. */
function uncachedSegments(place: Place, id: string): string[] | undefined {
  try {
    const cache = loadCache(place);
    if (!cache || mayHoldId(cache, [id])) return undefined;
    const { growing, settled } = cache.head.survey;
    const now = place.host.now().getTime();
    return [
      ...listInputsIn(place, ACTIVE)
        .filter((path) => !sameStamp(stampOf(place, path, now), growing[path])),
      // An edit in place leaves its folder's stamp alone, but it cannot know an ID made just now.
      ...listArchiveFolders(place)
        .filter((path) => !sameStamp(stampOf(place, path, now), settled[path]?.folder))
        .flatMap((folder) => listInputsIn(place, folder)),
    ];
  } catch {
    // A damaged cache rules out nothing.
    return undefined;
  }
}

/** Whether any segment, active or archived, mentions the ID. */
export function isIdTaken(place: Place, id: string): boolean {
  return (uncachedSegments(place, id) ?? listSegments(place))
    .some((path) => decodeLossily(readBytes(place, path) ?? new Uint8Array()).includes(id));
}
