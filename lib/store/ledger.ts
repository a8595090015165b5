// Finds a repository's ledger and opens it.
import type { Config } from "../../schema/config.ts";
import { refusal } from "../base/errors.ts";
import { dirname, join, resolve, spelledLike } from "../base/path.ts";
import { LEDGER } from "../model/layout.ts";
import { readConfig } from "./config.ts";
import { type Host, systemHost } from "./host.ts";

/** How many folders below the repository's top a command with a fixed grant can start. */
export const SUBFOLDER_DEPTH = 32;

/** A repository, whether or not it has a ledger yet. */
export interface Place {
  /** The absolute path of the folder that holds .decisions. */
  root: string;
  host: Host;
}

export interface Ledger extends Place {
  config: Config;
  /** Where the caller stands, which may be below the top. */
  cwd?: string;
  /** Hears what an operation did on the side, such as taking over a dead writer's lock. */
  notify(message: string): void;
}

export interface OpenOptions {
  /** Where the search starts. It goes upward as far as the repository's top. */
  cwd: string;
  /** The folder that holds .decisions, in place of a search. */
  root?: string;
  lockTimeoutSeconds?: number;
  host?: Host;
  notify?: (message: string) => void;
}

export function pathIn({ root }: Place, relative: string): string {
  return root.endsWith("/") ? root + relative : `${root}/${relative}`;
}

/** Whether Deno's permissions allow writing that path of the repository. */
export function mayWrite(place: Place, relative: string): boolean {
  return place.host.files.allowed("write", pathIn(place, relative));
}

/** The path with its links followed, or as it is if it is missing or the permissions hide it. */
export function followLinks({ files }: Host, path: string): string {
  return files.allowed("read", path) && files.realPath(path) || path;
}

/** False also for what the permissions hide. */
export function visible(host: Host, path: string): boolean {
  return host.files.allowed("read", path) && host.files.stat(path) !== undefined;
}

/** Codex's sandbox puts an empty .git into the folder where it starts, and git looks past that. */
function isHollow({ files }: Host, path: string): boolean {
  const info = files.stat(path);
  return info?.isDirectory ? files.list(path).length === 0 : info?.size === 0;
}

/** The nearest folder with a ledger, else the repository's top, else where the search started. */
export function locate(host: Host, { cwd, root }: OpenOptions): string {
  if (root !== undefined) {
    const named = spelledLike(resolve(cwd), resolve(cwd, root), host.ignoresCase ?? false);
    return resolve(followLinks(host, named));
  }
  let hollowTop: string | undefined;
  for (let folder = resolve(cwd);; folder = dirname(folder)) {
    if (visible(host, join(folder, LEDGER))) return folder;
    const dotGit = join(folder, ".git");
    if (visible(host, dotGit)) {
      if (!isHollow(host, dotGit)) return folder;
      hollowTop ??= folder;
    }
    if (dirname(folder) === folder) return hollowTop ?? resolve(cwd);
  }
}

/** Opens the place where the ledger is or would be. Only `init` needs that. */
export function openPlace(options: OpenOptions): Ledger {
  const { host = systemHost(), notify = () => {}, lockTimeoutSeconds } = options;
  const root = locate(host, options);
  const overrides = lockTimeoutSeconds === undefined
    ? {}
    : { lock_timeout_seconds: lockTimeoutSeconds };
  let config: Config | undefined;
  return {
    root,
    host,
    notify,
    cwd: options.cwd,
    // Read on first use: a look-up needs none of it, and a broken one must not hide the rules.
    get config(): Config {
      return config ??= { ...readConfig(host.files, root), ...overrides };
    },
  };
}

export function hasLedger(place: Place): boolean {
  return place.host.files.stat(pathIn(place, LEDGER))?.isDirectory === true;
}

export function openLedger(options: OpenOptions): Ledger {
  return requireLedger(openPlace(options));
}

export function requireLedger(ledger: Ledger): Ledger {
  if (hasLedger(ledger)) return ledger;
  const limit = ledger.root.split("/").length > SUBFOLDER_DEPTH + 1
    ? ` The native binary looks only ${SUBFOLDER_DEPTH} folders up.`
    : "";
  throw refusal(
    `no ledger found: there is no ${LEDGER} folder in ${ledger.root}`,
    "Go to the repository's top, or name it with --root. `decisionctl init` creates a ledger." +
      limit,
  );
}
