// What hooks remember of each agent session. It needs no lock: a lost update repeats one message.
import { encodeText } from "../base/encoding.ts";
import { fingerprint } from "../base/hash.ts";
import { DAY_MS } from "../base/text.ts";
import { LOCAL } from "../model/layout.ts";
import { confined } from "./confine.ts";
import { mayWrite, pathIn, type Place } from "./ledger.ts";
import { replaceLocal } from "./local.ts";

const SESSIONS = `${LOCAL}/sessions`;
const KEPT_MILLISECONDS = 30 * DAY_MS;

/** The key comes from outside, so it is never part of the name. */
function pathOf(key: string): string {
  return `${SESSIONS}/${fingerprint(key)}.json`;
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

export function forgetOldSessions(place: Place): void {
  const { files } = place.host;
  const folder = confined(place, SESSIONS);
  const oldest = place.host.now().getTime() - KEPT_MILLISECONDS;
  for (const { name } of files.list(folder)) {
    const info = files.lstat(`${folder}/${name}`);
    if (info?.isFile && info.modified < oldest) files.remove(`${folder}/${name}`);
  }
}
