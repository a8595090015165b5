// Finds the ledger that governs an agent, which may have moved into a worktree.
import { hasLedger, locate, type OpenOptions, type Place } from "../../store/ledger.ts";
import type { Host } from "../../store/host.ts";
import { relative, resolve, within } from "../../store/path.ts";
import { canKeepSessions } from "../../store/sessions.ts";
import type { HookEvent } from "./event.ts";

export interface Workplace {
  /** It may have no ledger. Its config is never read, so a broken one costs the agent no rule. */
  place: Place;
  /** Where the session is kept: a sandbox may let us read a worktree and not write there. */
  home: Place;
  /** What the tool call writes in the repository, from its top. */
  files: string[];
}

export function findWorkplace(host: Host, options: OpenOptions, event: HookEvent): Workplace {
  const own = { host, root: locate(host, options) };
  const reached = host.files.allowed("read", event.cwd) && host.files.realPath(event.cwd);
  // Out of reach, it is most likely another checkout of this repository, or a link to this one.
  const cwd = reached ? resolve(reached) : options.cwd;
  const place = { host, root: locate(host, { ...options, cwd }) };
  const files = event.written.flatMap((path) =>
    within(place.root, path) || within(place.root, resolve(cwd, relative(event.cwd, path))) || []
  );
  const home = canKeepSessions(place) || !hasLedger(own) ? place : own;
  return { place, home, files: [...new Set(files)] };
}
