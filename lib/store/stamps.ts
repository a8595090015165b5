// Tells, without reading the inputs, which of them may have changed.
import { mix } from "../model/fingerprint.ts";
import {
  ACKS,
  ACTIVE,
  ADVISOR_REVIEWS,
  BRIEFINGS,
  EVENTS,
  LEDGER,
  RULINGS,
} from "../model/layout.ts";
import { pathIn, type Place } from "./ledger.ts";
import { inputNames, listArchiveFolders } from "./reader.ts";

/** `null` is the stamp of something so new that a further change could leave its times the same. */
export type Stamp = number | null;

export interface Survey {
  /** The files that grow while agents work: active runs, their events, and the sidecars. */
  growing: Record<string, Stamp>;
  /** The folders of all other inputs, with a stamp of the folder and one of the files in it. */
  settled: Record<string, { folder: Stamp; files: Stamp }>;
}

/** `folders` misses a file that was edited in place. git never does that: it makes a new file. */
export type Depth = "files" | "folders";

/** The names of the inputs in a folder that has that stamp. */
export type Lister = (folder: string, stamp: Stamp) => string[];

/** Of a folder that is not there. No hash is a fraction. */
const MISSING = 0.5;

function isTooNew(modified: number, now: number): boolean {
  // Some file systems keep whole seconds only, and FAT even ones.
  return Math.abs(now - modified) < (modified % 1000 === 0 ? 2000 : 40);
}

/** One stamp for these entries of a folder, or `undefined` if any is missing. */
export function stampOfAll(
  place: Place,
  folder: string,
  names: readonly string[],
  now: number,
): Stamp | undefined {
  let hash = names.length;
  let trusted = true;
  const found = place.host.files.statEach(
    pathIn(place, folder),
    names,
    (inode, size, modified, changed) => {
      if (isTooNew(modified, now)) trusted = false;
      hash = mix(mix(mix(mix(hash, inode), size), modified), changed);
    },
  );
  return !found ? undefined : trusted ? hash : null;
}

export function stampOf(place: Place, path: string, now: number): Stamp {
  const cut = path.lastIndexOf("/");
  const stamp = stampOfAll(place, path.slice(0, cut), [path.slice(cut + 1)], now);
  return stamp === undefined ? MISSING : stamp;
}

export function sameStamp(a: Stamp | undefined, b: Stamp | undefined): boolean {
  return a !== null && a === b;
}

/** Take it before reading, so that a change in between shows next time. */
export function survey(
  place: Place,
  depth: Depth,
  previous?: Survey,
  list: Lister = (folder) => inputNames(place, folder),
): Survey {
  const now = place.host.now().getTime();
  // A process's first error for a missing file costs as much as a hundred calls that succeed.
  const entries = place.host.files.list(pathIn(place, LEDGER));
  const present = entries.map(({ name }) => `${LEDGER}/${name.toLowerCase()}`);
  const isThere = (path: string): boolean => present.includes(path);
  const active = inputNames(place, ACTIVE);
  let activeEvents = active.filter((name) => previous && `${EVENTS}/${name}` in previous.growing);
  const folders = [...listArchiveFolders(place), ...[EVENTS, RULINGS].filter(isThere)];
  const settled: Survey["settled"] = {};
  for (const path of folders) {
    const folder = stampOf(place, path, now);
    const known = previous?.settled[path];
    if (depth === "folders" && known && sameStamp(folder, known.folder)) {
      settled[path] = known;
      continue;
    }
    let names = folder === MISSING ? [] : list(path, folder);
    if (path === EVENTS) {
      // Names sort by date, so few need a second look.
      const recent = names.splice(names.findLastIndex((name) => name < active[0]) + 1);
      const isActive = new Set(active);
      activeEvents = recent.filter((name) => isActive.has(name));
      names = names.concat(recent.filter((name) => !isActive.has(name)));
    }
    settled[path] = { folder, files: stampOfAll(place, path, names, now) ?? null };
  }
  const growing: Survey["growing"] = {};
  for (
    const path of [
      ...active.map((name) => `${ACTIVE}/${name}`),
      ...[ACKS, BRIEFINGS, ADVISOR_REVIEWS].filter(isThere),
      ...activeEvents.map((name) => `${EVENTS}/${name}`),
    ]
  ) {
    const stamp = stampOf(place, path, now);
    if (stamp !== MISSING) growing[path] = stamp;
  }
  return { growing, settled };
}

export function sameSettledFiles(a: Survey, b: Survey): boolean {
  const folders = Object.keys(a.settled);
  return folders.length === Object.keys(b.settled).length &&
    folders.every((path) => sameStamp(a.settled[path].files, b.settled[path]?.files));
}
