// Finds the working files that have changed lately, with a fixed amount of work.
import { LIMITS } from "../../../schema/constants.ts";
import { decodeLossily } from "../../base/encoding.ts";
import { attempt } from "../../base/errors.ts";
import { basename } from "../../base/path.ts";
import { LEDGER } from "../../model/layout.ts";
import { ignoreTest, isVendored } from "../git/tree.ts";
import { locate, pathIn, type Place } from "../ledger.ts";

/** How many files and folders it looks at. */
export const LOOKED_AT = 1_000;

/** Empty for a file that does not exist, and `undefined` for one that cannot be read. */
export function workingText({ host: { files } }: Place, absolute: string): string | undefined {
  if (!files.allowed("read", absolute)) return undefined;
  const info = files.stat(absolute);
  if (!info) return "";
  const bytes = info.isFile && info.size <= LIMITS.inputBytes && files.read(absolute);
  return bytes ? decodeLossily(bytes) : undefined;
}

/**
 * Looks at each of `starts` and then into them, shallowest first, for files written at `since` or
 * later. Paths are from the repository's top. It passes over what git ignores, and other checkouts.
 */
export function changedSince(place: Place, starts: readonly string[], since: number): string[] {
  const { files } = place.host;
  const isIgnored = ignoreTest(place);
  const changed: string[] = [];
  const seen = new Set<string>();
  const absoluteOf = (path: string): string => path ? pathIn(place, path) : place.root;
  for (const start of starts.filter((path) => files.allowed("read", absoluteOf(path)))) {
    const waiting = [start];
    for (let at = 0; at < waiting.length && seen.size < LOOKED_AT; at++) {
      const path = waiting[at];
      const absolute = absoluteOf(path);
      if (seen.has(path)) continue;
      seen.add(path);
      // A word of the line may be no possible path, such as one that goes on below a file.
      const info = attempt(() => files.lstat(absolute));
      if (info?.isFile && info.modified >= since && !isIgnored(path)) changed.push(path);
      if (!info?.isDirectory || path === LEDGER || basename(path) === ".git") continue;
      const folder = path && `${path}/`;
      if (path && (isVendored(folder) || isIgnored(folder))) continue;
      const names = files.list(absolute).map(({ name }) => name);
      if (names.includes(".git") && locate(place.host, { cwd: absolute }) !== place.root) continue;
      waiting.push(...names.slice(0, LOOKED_AT).map((name) => folder + name));
    }
  }
  return changed;
}
