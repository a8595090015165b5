// `Files` on Deno. Each call asks about its permission first, since a refused one would prompt.
import { refusal } from "../model/errors.ts";
import { deadline } from "./deadline.ts";
import type { FileInfo, Files, Gate, OpenFile } from "./files.ts";

type Access = "read" | "write";

function allowed(access: Access, path: string): boolean {
  return Deno.permissions.querySync({ name: access, path }).state === "granted";
}

const readable = new Map<string, boolean>();

/** Remembered, so that the thousands of files in a folder need no question each. */
function isReadable(folder: string): boolean {
  if (!readable.has(folder)) readable.set(folder, folder !== "" && allowed("read", folder));
  return readable.get(folder)!;
}

function permit(access: Access, path: string): string {
  if (access === "read" && isReadable(path.slice(0, path.lastIndexOf("/")))) return path;
  if (allowed(access, path)) return path;
  throw refusal(
    `no permission to ${access} ${path}`,
    "decisionctl reaches only the folder where it starts, and the ledger above it. Start it at " +
      `the repository's top or, under \`deno run\`, add that path to --allow-${access}.`,
  );
}

function unlessMissing<Result>(call: () => Result): Result | undefined {
  try {
    return call();
  } catch (error) {
    const { code } = error as { code?: string };
    if (error instanceof Deno.errors.NotFound || code === "ENOTDIR") return undefined;
    throw error;
  }
}

function infoOf(info: Deno.FileInfo | undefined): FileInfo | undefined {
  return info && {
    isFile: info.isFile,
    isDirectory: info.isDirectory,
    isSymlink: info.isSymlink,
    size: info.size,
    modified: info.mtime?.getTime() ?? 0,
    changed: info.ctime?.getTime() ?? 0,
    inode: info.ino ?? 0,
    mode: info.mode ?? undefined,
  };
}

function open(path: string, options: Deno.OpenOptions): OpenFile {
  const file = Deno.openSync(permit("write", path), options);
  return {
    write: (bytes) => file.writeSync(bytes),
    sync: () => file.syncSync(),
    close: () => file.close(),
  };
}

function link(from: string, to: string): boolean {
  try {
    Deno.linkSync(permit("write", from), permit("write", to));
    return true;
  } catch (error) {
    if (error instanceof Deno.errors.AlreadyExists) return false;
    throw error;
  }
}

function syncFolder(path: string): void {
  // Windows cannot open a folder, and from a subfolder the repository's top is out of reach.
  if (Deno.build.os === "windows" || !allowed("read", path)) return;
  const folder = Deno.openSync(path, { read: true });
  try {
    folder.syncSync();
  } finally {
    folder.close();
  }
}

async function enterGate(path: string, timeoutMs: number): Promise<Gate | undefined> {
  const file = Deno.openSync(permit("write", path), { write: true, create: true });
  const release = (): void => file.close();
  const { dev, ino } = file.statSync();
  const gate = { identity: ino ? `${dev}:${ino}` : undefined, release };
  // A free gate needs no thread and no timer. Deno 1 cannot try a lock.
  if (file.tryLockSync?.(true)) return gate;
  const entered = file.lock(true).then(() => true);
  let held = false;
  try {
    held = await Promise.race([entered, deadline(timeoutMs)]) ?? false;
    return held ? gate : undefined;
  } finally {
    // The wait cannot be cancelled. A long-lived process must give back a lock that arrives late.
    if (!held) entered.then(release, release);
  }
}

export const denoFiles: Files = {
  allowed,
  request: (name, path) => Deno.permissions.requestSync({ name, path }).state === "granted",
  stat: (path) => infoOf(unlessMissing(() => Deno.statSync(permit("read", path)))),
  lstat: (path) => infoOf(unlessMissing(() => Deno.lstatSync(permit("read", path)))),
  realPath: (path) => unlessMissing(() => Deno.realPathSync(permit("read", path))),
  list: (path) => unlessMissing(() => [...Deno.readDirSync(permit("read", path))]) ?? [],
  read: (path) => unlessMissing(() => Deno.readFileSync(permit("read", path))),
  create: (path, mode) => open(path, { write: true, createNew: true, mode }),
  openToAppend: (path) => open(path, { append: true }),
  truncate: (path, size) => Deno.truncateSync(permit("write", path), size),
  makeFolder: (path) => Deno.mkdirSync(permit("write", path), { recursive: true }),
  rename: (from, to) => Deno.renameSync(permit("write", from), permit("write", to)),
  link,
  remove: (path) => void unlessMissing(() => Deno.removeSync(permit("write", path))),
  syncFolder,
  enterGate,
};
