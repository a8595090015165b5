// Finds the ledger that governs an agent, which may have moved into a worktree or a submodule, and
// any other ledger that holds a file of its tool call.
import type { Wiring } from "../../../schema/wiring.ts";
import { decodeText } from "../../base/encoding.ts";
import { attempt } from "../../base/errors.ts";
import { parseJson } from "../../base/json.ts";
import { dirname, relative, resolve } from "../../base/path.ts";
import { LEDGER, WIRING } from "../../model/layout.ts";
import { ownPath, realTarget } from "../../store/files/real_path.ts";
import { checkoutOf, isMainCheckout } from "../../store/git/worktrees.ts";
import type { Host } from "../../store/host.ts";
import {
  hasLedger,
  locate,
  type OpenOptions,
  pathIn,
  type Place,
  visible,
} from "../../store/ledger.ts";
import { canKeepSessions, readSession, sessionKey } from "../../store/local/sessions.ts";
import { readBytes } from "../../store/reader.ts";
import type { HookEvent } from "./event.ts";

export interface Workplace {
  /**
   * The checkout, which may have no ledger. Hooks ignore its config, so a broken config hides no
   * rule.
   */
  place: Place;
  /** Where the session is kept: a sandbox may let us read a worktree and not write there. */
  home: Place;
  /** The agent's folder, by the name under which the hook reaches it. */
  cwd: string;
  /** Where an absolute path of the event leads, from the repository's top, if it leads inside. */
  inside(path: string): string | undefined;
  /** The files of the repository that the tool call writes, and all that it reads or writes. */
  written: string[];
  files: string[];
  /** How the repository runs decisionctl, if it has wired the runtime. An edit never asks. */
  command(): string | undefined;
}

/** Unchecked, unlike `readWiring`: that is slow to load, and a fault here must not cost a rule. */
function wiredCommand(place: Place, { runtime }: HookEvent): string | undefined {
  const bytes = readBytes(place, WIRING);
  const wiring = parseJson(bytes && decodeText(bytes) || "") as Wiring | null | undefined;
  const command = wiring?.[runtime.name]?.command;
  return typeof command === "string" ? command : undefined;
}

function showsLedger(place: Place): boolean {
  return visible(place.host, pathIn(place, LEDGER));
}

function isLinkedWorktree(place: Place): boolean {
  const checkout = checkoutOf(place);
  return !!checkout && !isMainCheckout(checkout);
}

/**
 * An agent that goes into a submodule or a nested clone keeps the ledger around it, if its session
 * is known there. One that goes into a worktree takes the worktree's.
 */
function keptLedger(nearest: Place, { mainSession }: HookEvent): Place {
  let [kept, inner] = [nearest, nearest];
  for (let root = nearest.root; root !== dirname(root);) {
    const outer = { host: nearest.host, root: root = dirname(root) };
    if (!showsLedger(outer)) continue;
    if (isLinkedWorktree(inner)) break;
    if (attempt(() => readSession(outer, sessionKey(outer, mainSession)))) kept = outer;
    inner = outer;
  }
  return kept;
}

function workplaceAt(place: Place, own: Place, cwd: string, event: HookEvent): Workplace {
  const named = (path: string): string | undefined =>
    ownPath(place, path) || ownPath(place, resolve(cwd, relative(event.cwd, path)));
  const inside = (path: string): string | undefined => {
    const name = named(path);
    return name && realTarget(place, name);
  };
  const namesOf = (paths: string[]): string[] => paths.flatMap((path) => named(path) || []);
  const targetsOf = (names: string[]): string[] =>
    names.flatMap((name) => realTarget(place, name) || []);
  const [writes, reads] = [namesOf(event.written), namesOf(event.read)];
  const written = [...new Set(targetsOf(writes))];
  // A scope may name the link rather than its target.
  const files = [...new Set([...written, ...targetsOf(reads), ...writes, ...reads])];
  const home = canKeepSessions(place) || !hasLedger(own) ? place : own;
  return { place, home, cwd, inside, written, files, command: () => wiredCommand(place, event) };
}

/** The agent's own workplace first, then one for each other repository that the call is about. */
export function findWorkplaces(host: Host, options: OpenOptions, event: HookEvent): Workplace[] {
  const at = (cwd: string): Place => ({ host, root: locate(host, { ...options, cwd }) });
  const own = at(options.cwd);
  const reached = host.files.allowed("read", event.cwd) && host.files.realPath(event.cwd);
  // Out of reach, it is most likely another checkout of this repository, or a link to this one.
  const cwd = reached ? resolve(reached) : options.cwd;
  const nearest = at(cwd);
  const place = options.root === undefined ? keptLedger(nearest, event) : nearest;
  // Another worktree has this ledger's rules, and a ledger with no checkout of its own is test data.
  const isOtherRepository = (holder: Place): boolean =>
    checkoutOf(holder)?.commonDir !== checkoutOf(place)?.commonDir;
  const isOtherLedger = (holder: Place): boolean =>
    holder.root !== place.root && showsLedger(holder);
  const holders = [...new Set([...event.written, ...event.read].map(dirname))]
    .flatMap((folder) => attempt(() => at(folder)) ?? [])
    .filter((holder) => isOtherLedger(holder) && isOtherRepository(holder));
  const others = new Map([nearest, ...holders].filter(isOtherLedger).map((one) => [one.root, one]));
  return [place, ...others.values()].map((one) => workplaceAt(one, own, cwd, event));
}
