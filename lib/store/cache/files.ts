// .decisions/local/cache. It can be deleted at any time, and a failure to write it fails nothing.
import { VERSION } from "../../../schema/version.ts";
import { encodeText } from "../../base/encoding.ts";
import { attempt } from "../../base/errors.ts";
import { LOCAL } from "../../model/layout.ts";
import { confined } from "../confine.ts";
import { fill, type Range } from "../files.ts";
import { pathIn, type Place } from "../ledger.ts";
import { replaceLocal } from "../local.ts";

export const CACHE = `${LOCAL}/cache`;

/** Another release may check or derive differently, so it has files of its own. */
function pathOf(name: string): string {
  return `${CACHE}/${name}.${VERSION}`;
}

export function loadCached(place: Place, name: string): string | undefined {
  return place.host.files.readText(pathIn(place, pathOf(name)));
}

export function loadCachedRanges(
  place: Place,
  name: string,
  ranges: readonly Range[],
): Uint8Array[] | undefined {
  return place.host.files.readRanges(pathIn(place, pathOf(name)), ranges);
}

/** With no lock and no sync: any whole file is right for its own stamps, and a lost one is remade. */
export function saveCached(place: Place, name: string, bytes: Uint8Array): void {
  attempt(() => replaceLocal(place, pathOf(name), bytes));
}

export function appendCached(place: Place, name: string, bytes: Uint8Array): void {
  attempt(() => {
    fill(place.host.files.openToAppend(confined(place, pathOf(name))), bytes, { sync: false });
  });
}

/** `undefined` if it is missing or damaged. */
export function loadCachedJson<Value>(place: Place, name: string): Value | undefined {
  return attempt(() => JSON.parse(loadCached(place, name)!));
}

export function saveCachedJson(place: Place, name: string, value: object): void {
  saveCached(place, name, encodeText(JSON.stringify(value)));
}

export function dropCached(place: Place, name: string): void {
  attempt(() => place.host.files.remove(confined(place, pathOf(name))));
}

/** From the repository's top. */
export function cachedFiles(place: Place): string[] {
  return place.host.files.list(pathIn(place, CACHE)).map(({ name }) => `${CACHE}/${name}`);
}
