// A stamp changes when a file or folder does, and takes no reading.
import { mix } from "../../base/hash.ts";
import type { Stamp } from "../files.ts";
import { pathIn, type Place } from "../ledger.ts";

/** Over one tick of a file system's clock. */
const CALM_MS = 40;

export function stampsOf(
  place: Place,
  folder: string,
  names: readonly string[],
  calmMs = CALM_MS,
): Stamp[] {
  const now = place.host.now().getTime();
  return place.host.files.stamps(pathIn(place, folder), names, { now, calmMs });
}

export function stampOfAll(place: Place, folder: string, names: readonly string[]): Stamp {
  const stamps = stampsOf(place, folder, names);
  return stamps.includes(null) ? null : (stamps as number[]).reduce(mix, names.length);
}

export function sameStamp(a: Stamp | undefined, b: Stamp | undefined): boolean {
  return a !== null && a === b;
}
