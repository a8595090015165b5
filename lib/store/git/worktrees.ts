// What git's own files say about a checkout and its linked worktrees. It never runs git.
import { decodeLossily } from "../../base/encoding.ts";
import { basename, dirname, join, relative, resolve } from "../../base/path.ts";
import { compareText, formatTime } from "../../base/text.ts";
import { ACTIVE } from "../../model/layout.ts";
import type { Forks } from "../../model/rotation.ts";
import type { Files } from "../files.ts";
import type { Place } from "../ledger.ts";

export interface Checkout {
  /** The folder that holds `.git`. */
  top: string;
  /** Where git keeps this checkout's HEAD and index. */
  gitDir: string;
  /** Where git keeps what all worktrees share. For the main checkout that is `gitDir`. */
  commonDir: string;
}

const USUAL_MAIN_BRANCHES = ["main", "master", "trunk"];

/** Empty for a file that is missing, or that the permissions hide. */
export function gitText(files: Files, folder: string, name: string): string {
  const path = join(folder, name);
  if (!files.allowed("read", path) || !files.stat(path)?.isFile) return "";
  return decodeLossily(files.read(path) ?? new Uint8Array()).trim();
}

/** The checkout that holds the ledger. Its git folders may be out of reach. */
export function checkoutOf({ root, host: { files } }: Place): Checkout | undefined {
  for (let top = root;; top = dirname(top)) {
    const dotGit = join(top, ".git");
    if (files.allowed("read", dotGit) && files.stat(dotGit)) {
      const pointer = /^gitdir: (.+)/.exec(gitText(files, top, ".git"))?.[1];
      const gitDir = pointer ? resolve(top, pointer) : dotGit;
      // A submodule has a pointer too, but into modules/.
      const isLinked = pointer && basename(dirname(gitDir)) === "worktrees";
      return { top, gitDir, commonDir: isLinked ? dirname(dirname(gitDir)) : gitDir };
    }
    if (dirname(top) === top) return undefined;
  }
}

export function isMainCheckout({ gitDir, commonDir }: Checkout): boolean {
  return gitDir === commonDir;
}

/** `undefined` where HEAD is detached, out of reach, or kept in a reftable. */
export function branchOf(files: Files, { gitDir }: Checkout): string | undefined {
  return /^ref: refs\/heads\/(?!\.invalid$)(.+)/.exec(gitText(files, gitDir, "HEAD"))?.[1];
}

export function mayListWorktrees(files: Files, { commonDir }: Checkout): boolean {
  return files.allowed("read", join(commonDir, "worktrees"));
}

/** Whether there is such a branch, here or from a remote. `undefined` where refs are in a reftable. */
export function hasBranch(
  files: Files,
  { commonDir }: Checkout,
  branch: string,
): boolean | undefined {
  if (files.stat(join(commonDir, "reftable"))) return undefined;
  const loose = namesUnder(files, join(commonDir, "refs"));
  const packed = gitText(files, commonDir, "packed-refs").match(/(?<= refs\/).+/g) ?? [];
  return [...loose, ...packed].some((ref) =>
    ref.replace(/^heads\/|^remotes\/[^/]+\//, "") === branch
  );
}

/** The names of the files at any depth in a folder. */
function namesUnder(files: Files, folder: string): string[] {
  return files.list(folder).flatMap(({ name, isDirectory }) =>
    isDirectory ? namesUnder(files, join(folder, name)).map((rest) => `${name}/${rest}`) : name
  );
}

/** The time of a reflog's last entry whose message starts so. */
function loggedAt(reflog: string, message: string): string | undefined {
  const entry = [...reflog.matchAll(new RegExp(`> (\\d{1,11}) [+-]\\d{4}\\t${message}`, "g"))].at(
    -1,
  );
  return entry && formatTime(Number(entry[1]) * 1000);
}

function writtenAt(files: Files, path: string): string | undefined {
  const info = files.stat(path);
  return info && formatTime(info.modified);
}

/** When each side branch was made, by its name. A detached checkout goes by its git folder. */
function forkTimes(files: Files, here: Checkout): Map<string, string | undefined> {
  const { commonDir } = here;
  const logs = join(commonDir, "logs/refs/heads");
  const times = new Map(
    namesUnder(files, logs).map((branch) => [
      branch,
      loggedAt(gitText(files, logs, branch), "branch: (?:Created from|Reset to)"),
    ]),
  );
  for (const checkout of listCheckouts(files, here)) {
    const { gitDir } = checkout;
    const branch = branchOf(files, checkout);
    if (branch && times.has(branch)) continue;
    const detached = branch
      ? undefined
      : loggedAt(gitText(files, gitDir, "logs/HEAD"), "checkout:");
    // git writes `commondir` once, when it makes a linked worktree.
    times.set(branch ?? gitDir, detached ?? writtenAt(files, join(gitDir, "commondir")));
  }
  const remoteHead = gitText(files, commonDir, "refs/remotes/origin/HEAD");
  const remoteDefault = /^ref: refs\/remotes\/origin\/(.+)/.exec(remoteHead)?.slice(1) ?? [];
  for (const main of [...USUAL_MAIN_BRANCHES, ...remoteDefault]) {
    if (times.has(main)) times.set(main, undefined);
  }
  return times;
}

/** Why the ages of the branches cannot be read, if they cannot. */
export function whyNoBranchAges(place: Place): string | undefined {
  const here = checkoutOf(place);
  const config = here ? gitText(place.host.files, here.commonDir, "config") : "";
  if (/^\s*refstorage\s*=\s*reftable/im.test(config)) return "git keeps them in a reftable";
  const keepsNoLogs = /^\s*logallrefupdates\s*=\s*(?:false|no|off|0)/im.test(config);
  return keepsNoLogs ? "core.logAllRefUpdates is off" : undefined;
}

export function readForks(place: Place): Forks {
  const { files } = place.host;
  const here = checkoutOf(place);
  if (!here) return { others: [], isShared: false };
  const { top, gitDir, commonDir } = here;
  if (!mayListWorktrees(files, here)) {
    // In a sandbox, the pointer to git's folder is as old as the worktree.
    const own = isMainCheckout(here) ? undefined : writtenAt(files, join(top, ".git"));
    return { own, isShared: true };
  }
  if (whyNoBranchAges(place)) return { isShared: true, isUnknown: true };
  const times = forkTimes(files, here);
  const name = branchOf(files, here) ?? gitDir;
  const others = [...times].flatMap(([other, time]) => other !== name && time || []);
  const hasRemote = /^\[remote /m.test(gitText(files, commonDir, "config"));
  return {
    own: times.get(name),
    others,
    isShared: times.size > 1 || hasRemote,
    activeElsewhere: activeElsewhere(place, here),
  };
}

function activeElsewhere({ root, host: { files } }: Place, here: Checkout): Set<string> {
  const folders = listCheckouts(files, here).filter(({ top }) => top !== here.top)
    .map(({ top }) => join(top, relative(here.top, root), ACTIVE));
  return new Set(
    folders.filter((folder) => files.allowed("read", folder)).flatMap((folder) =>
      files.list(folder)
    )
      .map(({ name }) => `${ACTIVE}/${name}`),
  );
}

/** The main checkout or, of a bare repository, the worktree that has its default branch. */
export function leadingCheckout(
  files: Files,
  here: Checkout,
  checkouts = listCheckouts(files, here),
): Checkout | undefined {
  const main = checkouts.find(isMainCheckout);
  const branch = main ? undefined : branchOf(files, { ...here, gitDir: here.commonDir });
  return branch ? checkouts.find((checkout) => branchOf(files, checkout) === branch) : main;
}

/** The main checkout, unless the repository is bare, and then each linked worktree by name. */
export function listCheckouts(files: Files, here: Checkout): Checkout[] {
  const { commonDir } = here;
  const linked = files.list(join(commonDir, "worktrees")).filter((entry) => entry.isDirectory)
    .map(({ name }) => join(commonDir, "worktrees", name)).sort(compareText)
    .map((gitDir) => {
      // Its entry is out of date if someone moved this worktree without telling git.
      if (gitDir === here.gitDir) return here;
      const pointer = gitText(files, gitDir, "gitdir");
      return { top: pointer ? dirname(resolve(gitDir, pointer)) : gitDir, gitDir, commonDir };
    });
  if (isMainCheckout(here)) return [here, ...linked];
  const main = { top: dirname(commonDir), gitDir: commonDir, commonDir };
  return basename(commonDir) === ".git" ? [main, ...linked] : linked;
}
