// Which files git tracks, from its index. The format is in git's gitformat-index(5).
import { decodeLossily, joinBytes } from "../../base/encoding.ts";
import { attempt } from "../../base/errors.ts";
import { join } from "../../base/path.ts";
import type { Files } from "../files.ts";
import { type Checkout, gitText } from "./worktrees.ts";

export interface Tracked {
  /** From the checkout's top. In a sparse index a whole folder is one entry, which ends in a slash. */
  path: string;
  /** Git leaves it out of the working tree, as a sparse checkout does. */
  isSkipped: boolean;
}

const HEADER_BYTES = 12;
const STAT_BYTES = 40;
/** In the first and the second word of an entry's flags. */
const [HAS_MORE_FLAGS, SKIP_WORKTREE] = [0x4000, 0x4000];

function parseIndex(bytes: Uint8Array, hashBytes: number): Tracked[] | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const signatureAt = (at: number): string => decodeLossily(bytes.subarray(at, at + 4));
  const version = view.getUint32(4);
  if (signatureAt(0) !== "DIRC" || version < 2 || version > 4) return undefined;
  const entries: Tracked[] = [];
  let at = HEADER_BYTES;
  let name: Uint8Array = new Uint8Array();
  for (let left = view.getUint32(8); left > 0; left--) {
    const start = at;
    at += STAT_BYTES + hashBytes;
    const hasMore = (view.getUint16(at) & HAS_MORE_FLAGS) !== 0;
    const isSkipped = hasMore && (view.getUint16(at + 2) & SKIP_WORKTREE) !== 0;
    at += hasMore ? 4 : 2;
    // Version 4 says how much to cut off the name before, and then gives only the new ending.
    let cut = -1;
    for (let more = version === 4; more; more = bytes[at++] > 127) {
      cut = (cut + 1) * 128 + bytes[at] % 128;
    }
    const end = bytes.indexOf(0, at);
    if (end < 0) return undefined;
    const ending = bytes.subarray(at, end);
    name = version === 4 ? joinBytes([name.subarray(0, name.length - cut), ending]) : ending;
    at = version === 4 ? end + 1 : start + Math.ceil((end + 1 - start) / 8) * 8;
    entries.push({ path: decodeLossily(name), isSkipped });
  }
  for (; at < bytes.length - hashBytes; at += 8 + view.getUint32(at + 4)) {
    // A split index holds only changes to another file.
    if (signatureAt(at) === "link") return undefined;
  }
  return entries;
}

/** `undefined` where the index is out of reach, split, or of an unknown form. */
export function readIndex(files: Files, { gitDir, commonDir }: Checkout): Tracked[] | undefined {
  const path = join(gitDir, "index");
  if (!files.allowed("read", path)) return undefined;
  const bytes = files.read(path);
  if (!bytes) return [];
  const isSha256 = /^\s*objectformat\s*=\s*sha256/im.test(gitText(files, commonDir, "config"));
  return attempt(() => parseIndex(bytes, isSha256 ? 32 : 20));
}

/** Whether git tracks the file or, given "folder/", anything in it. */
export function tracks(index: readonly Tracked[], wanted: string): boolean {
  return index.some(({ path }) =>
    path === wanted || (wanted.endsWith("/") && path.startsWith(wanted))
  );
}
