// A stamp changes when a file or folder does, and takes no reading.
import { mix } from "../model/fingerprint.ts";
import { pathIn, type Place } from "./ledger.ts";

/** `null` is the stamp of something so new that a further change could leave its times the same. */
export type Stamp = number | null;

function stampOf(
  inode: number,
  size: number,
  modified: number,
  changed: number,
  now: number,
): Stamp {
  const age = Math.abs(now - modified);
  // Some file systems keep whole seconds only, and FAT even ones.
  if (age < 2000 && (age < 40 || modified % 1000 === 0)) return null;
  return mix(mix(mix(inode, size), modified), changed);
}

/** The stamp of each of these entries of a folder, in order. From a missing one on they are `null`. */
export function stampsOf(place: Place, folder: string, names: readonly string[]): Stamp[] {
  const now = place.host.now().getTime();
  const stamps = new Array<Stamp>(names.length).fill(null);
  let index = 0;
  place.host.files.statEach(pathIn(place, folder), names, (inode, size, modified, changed) => {
    stamps[index++] = stampOf(inode, size, modified, changed, now);
  });
  return stamps;
}

export function stampOfAll(place: Place, folder: string, names: readonly string[]): Stamp {
  const stamps = stampsOf(place, folder, names);
  return stamps.includes(null) ? null : (stamps as number[]).reduce(mix, names.length);
}

export function sameStamp(a: Stamp | undefined, b: Stamp | undefined): boolean {
  return a !== null && a === b;
}
