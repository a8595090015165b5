// Reads the ledger for a look-up. The checked lines of each settled folder are kept in the cache as
// one file, which is several times quicker than opening and checking thousands.
import { basename, dirname } from "../../base/path.ts";
import { ARCHIVE, EVENTS, LEDGER } from "../../model/layout.ts";
import type { LedgerFile } from "../../model/lines/mod.ts";
import { deriveSnapshot, type Snapshot } from "../../model/snapshot.ts";
import type { Place } from "../ledger.ts";
import { readLedgerFile, readLedgerFiles } from "../reader.ts";
import { loadCachedJson, saveCachedJson } from "./files.ts";
import { withCachedListings } from "./listing.ts";
import { stampOfAll, stampsOf } from "./stamps.ts";

/** For fewer files than this, the cache saves nothing. */
const WORTH_CACHING = 8;

function readFolder(place: Place, paths: string[], folder: string): (LedgerFile | undefined)[] {
  const read = (): (LedgerFile | undefined)[] => paths.map((path) => readLedgerFile(place, path));
  const settled = folder === EVENTS || folder.startsWith(ARCHIVE);
  if (!settled || paths.length < WORTH_CACHING) return read();
  const names = paths.map((path) => path.slice(folder.length + 1));
  const stamp = stampOfAll(place, folder, names);
  if (stamp === null) return read();

  const name = `lines${folder.replace(/[./]+/g, "-")}`;
  const cached = loadCachedJson<{ stamp: number; files: LedgerFile[] }>(place, name);
  const samePaths = paths.every((path, index) => cached?.files?.[index]?.path === path);
  if (cached?.stamp === stamp && samePaths) return cached.files;
  const files = read();
  saveCachedJson(place, name, { stamp, files });
  return files;
}

/** What `readSnapshot` gives. Nothing that writes or judges the ledger uses it. */
export function readCachedSnapshot(place: Place): Snapshot {
  const read = (paths: string[], folder: string): (LedgerFile | undefined)[] =>
    readFolder(place, paths, folder);
  return deriveSnapshot(withCachedListings(place, (list) => {
    function pathsIn(folder: string): string[] {
      // The top may be out of reach, and the ledger's own folder has few names.
      const [stamp = null] = folder === LEDGER
        ? []
        : stampsOf(place, dirname(folder), [basename(folder)]);
      return list(folder, stamp).map((name) => `${folder}/${name}`);
    }
    return readLedgerFiles(place, read, pathsIn);
  }));
}
