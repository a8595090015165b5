// A stamp changes when a file or folder does, and takes no reading.
import { mix } from "../model/fingerprint.ts";
import type { Stamp } from "./files.ts";
import { pathIn, type Place } from "./ledger.ts";

export function stampsOf(place: Place, folder: string, names: readonly string[]): Stamp[] {
  return place.host.files.stamps(pathIn(place, folder), names, place.host.now().getTime());
}

export function stampOfAll(place: Place, folder: string, names: readonly string[]): Stamp {
  const stamps = stampsOf(place, folder, names);
  return stamps.includes(null) ? null : (stamps as number[]).reduce(mix, names.length);
}

export function sameStamp(a: Stamp | undefined, b: Stamp | undefined): boolean {
  return a !== null && a === b;
}
