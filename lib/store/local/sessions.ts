// What hooks remember of each agent session. None of it needs the ledger's lock.
import { encodeText } from "../../base/encoding.ts";
import { fingerprint } from "../../base/hash.ts";
import { dirname } from "../../base/path.ts";
import { DAY_MS } from "../../base/text.ts";
import { LOCAL } from "../../model/layout.ts";
import { confined } from "../files/confine.ts";
import type { KernelLock } from "../files/interface.ts";
import { mayWrite, pathIn, type Place } from "../ledger.ts";
import { ensureLocal, replaceLocal } from "./folder.ts";

const SESSIONS = `${LOCAL}/sessions`;
/** Small files by which the hooks of a session work together. */
const SIGNALS = `${LOCAL}/hook_signals`;
const KEPT_MILLISECONDS = 30 * DAY_MS;
/** Well within the time that a runtime gives a hook. */
const TURN_WAIT_MILLISECONDS = 3_000;
/** Two hooks that are wired to one event run within this time of each other. */
const ECHO_MILLISECONDS = 10_000;

/** The key comes from outside, so it is never part of the name. */
function pathOf(key: string): string {
  return `${SESSIONS}/${fingerprint(key)}.json`;
}

function signalPath(key: string, kind: "turn" | "answered" | "call" | "subagents"): string {
  return `${SIGNALS}/${fingerprint(key)}.${kind}`;
}

/** A session is known in each ledger that it has met, and all of them may share one home. */
export function sessionKey({ root }: Place, session: string): string {
  return `${root}\n${session}`;
}

export function canKeepSessions(place: Place): boolean {
  return mayWrite(place, SESSIONS);
}

export function readSession(place: Place, key: string): string | undefined {
  return place.host.files.readText(pathIn(place, pathOf(key)));
}

export function writeSession(place: Place, key: string, text: string): void {
  replaceLocal(place, pathOf(key), encodeText(text));
}

async function enterTurn(place: Place, key: string): Promise<KernelLock | undefined> {
  const { files } = place.host;
  const path = confined(place, signalPath(key, "turn"));
  if (!files.lstat(path)) {
    ensureLocal(place);
    files.makeFolder(dirname(path));
  }
  return await files.takeKernelLock(path, TURN_WAIT_MILLISECONDS);
}

/**
 * Has the hooks of one session take turns, since parallel tool calls would each bring the same
 * rule. Where that fails the work is done all the same: a repeat is better than silence.
 */
export async function inTurn<Result>(
  place: Place,
  key: string,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  const kernelLock = await enterTurn(place, key).catch(() => undefined);
  try {
    return await work();
  } finally {
    kernelLock?.release();
  }
}

/** Whether another hook has just answered this very event. If not, this one is noted as doing so. */
export function isEcho(place: Place, key: string, event: string, hook: string): boolean {
  const path = signalPath(key, "answered");
  const [mark, now] = [fingerprint(event), place.host.now().getTime()];
  const [last, time, by] = place.host.files.readText(pathIn(place, path))?.split("\n") ?? [];
  if (last === mark && by !== hook && Math.abs(now - Number(time)) < ECHO_MILLISECONDS) return true;
  replaceLocal(place, path, encodeText([mark, now, hook].join("\n")));
  return false;
}

/** As a file's time, since it will be compared with others, and the disk may keep its own clock. */
export function noteCallStart(place: Place, call: string, note: string): void {
  replaceLocal(place, signalPath(call, "call"), encodeText(note));
}

export function takeCallStart(
  place: Place,
  call: string,
): { since: number; note: string } | undefined {
  const path = confined(place, signalPath(call, "call"));
  const since = place.host.files.lstat(path)?.modified;
  if (since === undefined) return undefined;
  const note = place.host.files.readText(path) ?? "";
  place.host.files.remove(path);
  return { since, note };
}

/** The IDs of a session's subagents that are at work, oldest first. */
export function runningSubagents(place: Place, key: string): string[] {
  return place.host.files.readText(pathIn(place, signalPath(key, "subagents")))?.match(/.+/g) ?? [];
}

export function setRunningSubagents(place: Place, key: string, ids: readonly string[]): void {
  replaceLocal(place, signalPath(key, "subagents"), encodeText(ids.join("\n")));
}

export function forgetOldSessions(place: Place): void {
  const { files } = place.host;
  const oldest = place.host.now().getTime() - KEPT_MILLISECONDS;
  for (const folder of [SESSIONS, SIGNALS].map((path) => confined(place, path))) {
    for (const { name } of files.list(folder)) {
      const info = files.lstat(`${folder}/${name}`);
      if (info?.isFile && info.modified < oldest) files.remove(`${folder}/${name}`);
    }
  }
}
