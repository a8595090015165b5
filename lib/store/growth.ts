// Brings the cached view up to date with lines that were appended. Finding them is apart from
// checking them, so that `record` holds the lock only for the first.
import { withFreshDecisions } from "../model/agent_view.ts";
import { attempt } from "../model/errors.ts";
import { checksum } from "../model/fingerprint.ts";
import { freshDecisions } from "../model/fresh_decisions.ts";
import { kindOf } from "../model/layout.ts";
import { type LedgerFile, parseLedgerFile } from "../model/lines.ts";
import type { Place } from "./ledger.ts";
import { withCachedListings } from "./listing.ts";
import { readBytes } from "./reader.ts";
import { type Depth, sameSettledFiles, sameStamp, type Survey, survey } from "./stamps.ts";
import { type Cache, loadCache, mayHoldId, saveCache } from "./view_cache.ts";

const NEWLINE = 10;
/** Reading this much again, in a file or two, costs less than saving that it has not changed. */
const CHEAP_BYTES = 32 * 1024;

export interface Growth {
  cache: Cache;
  now: Survey;
  /** The content of each growing file that may have changed. */
  files: Map<string, Uint8Array | undefined>;
}

function compare(place: Place, depth: Depth): Growth | undefined {
  const cache = loadCache(place);
  if (!cache) return undefined;
  const before = cache.survey;
  const now = withCachedListings(place, (list) => survey(place, depth, before, list));
  if (!sameSettledFiles(now, before)) return undefined;
  if (Object.keys(cache.read).some((path) => !(path in now.growing))) return undefined;
  const changed = Object.keys(now.growing)
    .filter((path) => !sameStamp(now.growing[path], before.growing[path]));
  return { cache, now, files: new Map(changed.map((path) => [path, readBytes(place, path)])) };
}

/** `undefined` if there is no cache, or if more has changed than the growing files. */
export function findGrowth(place: Place, depth: Depth): Growth | undefined {
  // A damaged cache is remade. Any other fault will show again in the full read.
  return attempt(() => compare(place, depth));
}

/** The lines after those that the cache covers, or `undefined` if the file changed in another way. */
function newLines({ read }: Cache, path: string, bytes?: Uint8Array): LedgerFile[] | undefined {
  const [length, known] = read[path] ?? [0, checksum(new Uint8Array())];
  if (!bytes || bytes.length < length || checksum(bytes.subarray(0, length)) !== known) {
    return undefined;
  }
  read[path] = [bytes.length, length === bytes.length ? known : checksum(bytes)];
  if (length === bytes.length) return [];
  if (length > 0 && bytes[length - 1] !== NEWLINE) return undefined;
  return [parseLedgerFile(kindOf(path)!, path, bytes.subarray(length))];
}

function absorb(place: Place, { cache, now, files }: Growth): Cache | undefined {
  const added = [...files].flatMap(([path, bytes]) => newLines(cache, path, bytes));
  if (!added.every((file) => file !== undefined)) return undefined;
  if (added.length > 0) {
    const fresh = freshDecisions(added, cache.hasRedactions);
    const ids = fresh?.map(({ id }) => id) ?? [];
    if (!fresh || mayHoldId(place, cache, ids)) return undefined;
    cache.parts = withFreshDecisions(cache.parts, fresh);
    cache.ids += ids.join("");
  }
  const foldersMoved = JSON.stringify(now.settled) !== JSON.stringify(cache.survey.settled);
  const bytesRead = [...files.values()].reduce((sum, bytes) => sum + bytes!.length, 0);
  cache.survey = now;
  if (added.length > 0 || foldersMoved || files.size > 2 || bytesRead > CHEAP_BYTES) {
    saveCache(place, cache);
  }
  return cache;
}

/** The cache with the growth in it, or `undefined` if that takes a full read. */
export function caughtUp(place: Place, growth: Growth | undefined): Cache | undefined {
  return growth && attempt(() => absorb(place, growth));
}
