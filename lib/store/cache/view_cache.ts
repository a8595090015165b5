// The part of the cached agents' view that changes as agents work. rule_cache.ts has the rest.
// Its first line is the whole of it, and each further line adds what has been recorded since.
import { encodeText } from "../../base/encoding.ts";
import { attempt } from "../../base/errors.ts";
import { parseJson } from "../../base/json.ts";
import type { Excerpt } from "../../model/agent_view/excerpt.ts";
import { type ViewParts, withFreshDecisions } from "../../model/agent_view/mod.ts";
import type { Place } from "../ledger.ts";
import { appendCached, dropCached, loadCached, saveCachedJson } from "./files.ts";
import { mayHaveId, type Shelf } from "./rule_cache.ts";
import type { Survey } from "./survey.ts";

const NAME = "view";
/** After this many additions the file is written afresh, which takes a millisecond longer. */
const MOST_ADDITIONS = 16;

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
  /** Names this state of the file, and says how many lines were added to reach it. */
  state?: { name: string; additions: number };
}

/** What grew, and the decisions in it. */
export interface Addition extends Pick<Cache, "read">, Pick<Survey, "growing"> {
  fresh: Excerpt[];
}

/** Of two processes that add to the same state, only the first counts. The stamps show the rest again. */
type AddedLine = Addition & { after: string; name: string };

/** False means that no line holds or refers to any of these IDs. True only means that one may. */
export function mayHoldId(place: Place, cache: Cache, ids: readonly string[]): boolean {
  const look = (): boolean =>
    ids.some((id) => cache.ids.includes(id)) || mayHaveId(place, cache.shelf, ids);
  return attempt(look) ?? true;
}

function apply(cache: Cache, additions: readonly Addition[]): void {
  for (const { read, growing } of additions) {
    Object.assign(cache.read, read);
    Object.assign(cache.survey.growing, growing);
  }
  const fresh = additions.flatMap((addition) => addition.fresh);
  if (fresh.length === 0) return;
  cache.parts = withFreshDecisions(cache.parts, fresh);
  cache.ids += fresh.map(({ id }) => id).join("");
}

/** It throws, or gives `undefined`, if the file is damaged. */
export function loadCache(place: Place): Cache | undefined {
  const [first, ...others] = loadCached(place, NAME)?.split("\n") ?? [];
  if (!first) return undefined;
  const cache: Cache = JSON.parse(first);
  let { name } = cache.state!;
  const additions: Addition[] = [];
  for (const text of others) {
    const line = parseJson(text) as AddedLine | undefined;
    if (line?.after !== name) continue;
    additions.push(line);
    name = line.name;
  }
  apply(cache, additions);
  return { ...cache, state: { name, additions: others.length } };
}

/** Changes `cache`, and the file. `survey` is given only if a folder's stamp has changed. */
export function addToCache(
  place: Place,
  cache: Cache,
  addition: Addition,
  survey?: Survey,
): void {
  apply(cache, [addition]);
  if (survey) cache.survey = survey;
  if (survey || cache.state!.additions >= MOST_ADDITIONS) return saveCache(place, cache);
  const line: AddedLine = { ...addition, after: cache.state!.name, name: place.host.randomHex(12) };
  appendCached(place, NAME, encodeText(`\n${JSON.stringify(line)}`));
}

export function dropCache(place: Place): void {
  dropCached(place, NAME);
}

export function saveCache(place: Place, cache: Cache): void {
  saveCachedJson(place, NAME, {
    ...cache,
    state: { name: place.host.randomHex(12), additions: 0 },
  });
}
