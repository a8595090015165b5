// What `log` has shown in this checkout. It goes by IDs and not by time, since a merge brings old lines.
import { encodeText } from "../../base/encoding.ts";
import { isObject, parseJson } from "../../base/json.ts";
import { type DatedLine, keyOf } from "../../model/lookup/activity.ts";
import { LOCAL } from "../../model/layout.ts";
import { pathIn, type Place } from "../ledger.ts";
import { replaceLocal } from "./folder.ts";

const PATH = `${LOCAL}/log/last.json`;

export class LastLog {
  constructor(readonly ts: string | undefined, private readonly seen = new Set<string>()) {}

  static read(place: Place): LastLog {
    const saved = parseJson(place.host.files.readText(pathIn(place, PATH)) ?? "");
    const isWhole = isObject(saved) && typeof saved.ts === "string" &&
      typeof saved.seen === "string";
    return isWhole
      ? new LastLog(saved.ts as string, new Set((saved.seen as string).split(" ")))
      : new LastLog(undefined);
  }

  has(entry: DatedLine): boolean {
    return this.seen.has(keyOf(entry));
  }

  save(place: Place, ts: string, shown: readonly DatedLine[]): void {
    const seen = [...new Set([...this.seen, ...shown.map(keyOf)])].join(" ");
    replaceLocal(place, PATH, encodeText(JSON.stringify({ ts, seen })));
  }
}
