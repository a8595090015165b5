// A folder's own stamp changes whenever a name in it does, so its list of inputs can be cached.
import { loadCachedJson, saveCachedJson } from "./cache.ts";
import type { Place } from "./ledger.ts";
import { listInputsIn } from "./reader.ts";
import { sameStamp, type Stamp, stampOf } from "./stamps.ts";

const NAME = "listing";
/** For fewer files than this, listing them is as quick. */
const WORTH_CACHING = 8;

type Listings = Record<string, { stamp: Stamp; names: string[] }>;

/** Runs `work` with a `listInputsIn` that goes through the cache. */
export function withCachedListings<Result>(
  place: Place,
  work: (list: (folder: string) => string[]) => Result,
): Result {
  const now = place.host.now().getTime();
  let listings: Listings | undefined;
  let changed = false;
  const result = work((folder) => {
    listings ??= loadCachedJson<Listings>(place, NAME) ?? {};
    const stamp = stampOf(place, folder, now);
    const known = listings[folder];
    if (sameStamp(stamp, known?.stamp)) return known.names.map((name) => `${folder}/${name}`);
    const paths = listInputsIn(place, folder);
    if (stamp === null || paths.length < WORTH_CACHING) return paths;
    listings[folder] = { stamp, names: paths.map((path) => path.slice(folder.length + 1)) };
    changed = true;
    return paths;
  });
  if (changed) saveCachedJson(place, NAME, listings!);
  return result;
}
