// .decisions/local/cache. It can be deleted at any time, so a file there that cannot be read or
// written fails nothing. Only the calls to the file system are guarded: any other fault is a bug.
import { VERSION } from "../../../schema/version.ts";
import { encodeText } from "../../base/encoding.ts";
import { attempt } from "../../base/errors.ts";
import { isObject, parseJson } from "../../base/json.ts";
import { LOCAL } from "../../model/layout.ts";
import { confined } from "../confine.ts";
import type { Range } from "../files.ts";
import { pathIn, type Place } from "../ledger.ts";
import { replaceLocal } from "../local.ts";

export const CACHE = `${LOCAL}/cache`;

/** Another release may check or derive differently, so it has files of its own. */
function pathOf(name: string): string {
  return `${CACHE}/${name}.${VERSION}`;
}

export function loadCachedRanges(
  place: Place,
  name: string,
  ranges: readonly Range[],
): Uint8Array[] | undefined {
  return attempt(() => place.host.files.readRanges(pathIn(place, pathOf(name)), ranges));
}

/** With no lock and no sync: any whole file is right for its own stamps, and a lost one is remade. */
export function saveCached(place: Place, name: string, bytes: Uint8Array): void {
  attempt(() => replaceLocal(place, pathOf(name), bytes));
}

/** `undefined` if it is missing, cut short, or not what `saveCachedJson` wrote. */
export function loadCachedJson<Value>(place: Place, name: string): Value | undefined {
  const text = attempt(() => place.host.files.readText(pathIn(place, pathOf(name))));
  const saved = parseJson(text ?? "");
  return isObject(saved) ? saved[name] as Value | undefined : undefined;
}

export function saveCachedJson(place: Place, name: string, value: object): void {
  saveCached(place, name, encodeText(JSON.stringify({ [name]: value })));
}

export function dropCached(place: Place, name: string): void {
  attempt(() => place.host.files.remove(confined(place, pathOf(name))));
}

/** From the repository's top. */
export function cachedFiles(place: Place): string[] {
  return place.host.files.list(pathIn(place, CACHE)).map(({ name }) => `${CACHE}/${name}`);
}
