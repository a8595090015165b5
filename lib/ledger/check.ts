import { LIMITS } from "../../schema/constants.ts";
import { decodeLossily } from "../base/encoding.ts";
import { formatDay } from "../base/text.ts";
import { parseDiff } from "../checks/gate/diff.ts";
import { checkChange, type GateOptions, NO_CHANGE } from "../checks/gate/mod.ts";
import type { Checkout, GateReport } from "../checks/gate/report.ts";
import { pathIn, type Place } from "../store/ledger.ts";
import { readBytes, readSnapshot } from "../store/reader.ts";

function gateCheckout(place: Place): Checkout {
  const { files } = place.host;
  const readable = (path: string): boolean => files.allowed("read", pathIn(place, path));
  return {
    root: place.root,
    today: formatDay(place.host.now()),
    // From a subfolder, the rest of the repository may be out of reach, which is no sign of a fault.
    exists: (path) => !readable(path) || files.lstat(pathIn(place, path)) !== undefined,
    isLink: (path) => readable(path) && files.lstat(pathIn(place, path))?.isSymlink === true,
    read(path): string | undefined {
      const info = readable(path) ? files.stat(pathIn(place, path)) : undefined;
      const bytes = info?.isFile && info.size <= LIMITS.inputBytes && readBytes(place, path);
      return bytes ? decodeLossily(bytes) : undefined;
    },
  };
}

/** Holds a git diff against the ledger of this checkout, which must be the diff's new side. */
export function checkDiff(place: Place, diff: Uint8Array, options: GateOptions = {}): GateReport {
  // A diff carries each file's own encoding.
  const changes = parseDiff(decodeLossily(diff));
  if (changes.length === 0) return NO_CHANGE;
  return checkChange(changes, readSnapshot(place), gateCheckout(place), options);
}
