// Tells, without reading the inputs, which of them may have changed.
import {
  ACKS,
  ACTIVE,
  ADVISOR_REVIEWS,
  ARCHIVE,
  BRIEFINGS,
  EVENTS,
  LEDGER,
  RULINGS,
} from "../../model/layout.ts";
import type { Stamp } from "../files.ts";
import { pathIn, type Place } from "../ledger.ts";
import { archiveMonths, inputNames } from "../reader.ts";
import type { Lister } from "./listing.ts";
import { sameStamp, stampOfAll, stampsOf } from "./stamps.ts";

/** The names in the ledger's own folder, in active/ and in archive/. */
interface Outline {
  /** Of those three folders. */
  stamp: Stamp;
  /** Known, so that nothing missing is asked for: the first such error costs a millisecond. */
  sidecars: string[];
  folders: string[];
  active: string[];
  months: string[];
}

export interface Survey {
  outline: Outline;
  /** The files that grow while agents work: active runs, their events, and the sidecars. */
  growing: Record<string, Stamp>;
  /** The folders of all other inputs, with a stamp of the folder and one of the files in it. */
  settled: Record<string, { folder: Stamp; files: Stamp }>;
}

/** `folders` misses a file that was edited in place. git never does that: it makes a new file. */
export type Depth = "files" | "folders";

/** A run that has just grown may soon grow again, and to read it costs less than to save its stamp. */
const RUN_CALM_MS = 2000;

function outlineOf(place: Place, known?: Outline): Outline {
  const stamp = stampOfAll(place, LEDGER, [".", "active", "archive"]);
  if (known && sameStamp(stamp, known.stamp)) return known;
  const names = place.host.files.list(pathIn(place, LEDGER)).map(({ name }) => name.toLowerCase());
  const those = (...paths: string[]): string[] =>
    names.filter((name) => paths.includes(`${LEDGER}/${name}`)).sort();
  return {
    stamp,
    sidecars: those(ACKS, BRIEFINGS, ADVISOR_REVIEWS),
    folders: those(ARCHIVE, EVENTS, RULINGS),
    active: inputNames(place, ACTIVE),
    months: archiveMonths(place),
  };
}

/** The sorted names of events files, as those of the active runs and the others. */
function partEvents(names: string[], active: string[]): [active: string[], others: string[]] {
  if (active.length === 0) return [[], names];
  // Names sort by date, so few need a second look.
  const older = names.slice(0, names.findLastIndex((name) => name < active[0]) + 1);
  const recent = names.slice(older.length);
  const isActive = new Set(active);
  return [
    recent.filter((name) => isActive.has(name)),
    older.concat(recent.filter((name) => !isActive.has(name))),
  ];
}

/** Each stamp comes before the listing or reading that it vouches for, so a change in between shows next time. */
export function survey(
  place: Place,
  depth: Depth,
  previous?: Survey,
  list: Lister = (folder) => inputNames(place, folder),
): Survey {
  function stamped(folder: string, names: string[], calmMs?: number): Record<string, Stamp> {
    const stamps = stampsOf(place, folder, names, calmMs);
    return Object.fromEntries(names.map((name, at) => [`${folder}/${name}`, stamps[at]]));
  }
  const outline = outlineOf(place, previous?.outline);
  const { sidecars, active } = outline;
  const folders = { ...stamped(ARCHIVE, outline.months), ...stamped(LEDGER, outline.folders) };
  const settled: Survey["settled"] = {};
  let activeEvents: string[] = [];
  for (const path in folders) {
    const known = previous?.settled[path];
    if (depth === "folders" && known && sameStamp(folders[path], known.folder)) {
      settled[path] = known;
      if (path === EVENTS) {
        activeEvents = active.filter((name) => `${path}/${name}` in previous.growing);
      }
      continue;
    }
    let names = list(path, folders[path]);
    if (path === EVENTS) [activeEvents, names] = partEvents(names, active);
    settled[path] = { folder: folders[path], files: stampOfAll(place, path, names) };
  }
  const growing = {
    ...stamped(ACTIVE, active, RUN_CALM_MS),
    ...stamped(LEDGER, sidecars),
    ...stamped(EVENTS, activeEvents, RUN_CALM_MS),
  };
  return { outline, growing, settled };
}

export function sameSettledFiles(a: Survey, b: Survey): boolean {
  const folders = Object.keys(a.settled);
  return folders.length === Object.keys(b.settled).length &&
    folders.every((path) => sameStamp(a.settled[path].files, b.settled[path]?.files));
}

/** Whether any folder's own stamp differs, given the same settled files. */
export function foldersMoved(a: Survey, b: Survey): boolean {
  return JSON.stringify(a.outline) !== JSON.stringify(b.outline) ||
    Object.keys(a.settled).some((path) => a.settled[path].folder !== b.settled[path].folder);
}
