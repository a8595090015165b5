// Which lines of the ledger this browser's reader has seen. As for `log`, that goes by IDs and not by
// times, since a merge brings lines that are old by the clock.
import { DAY_MS } from "../../../../base/text.ts";
import {
  type DatedLine,
  FIRST_NEWS_DAYS,
  keyOf,
  linesOf,
} from "../../../../model/lookup/activity.ts";
import type { Contents } from "../contents.ts";
import { Stored } from "../stored.ts";

interface Reading {
  /** The lines' keys, with spaces between. */
  seen: string;
  /** The page then lacked records up to this time, so none of those is news when it appears. */
  lackedUntil?: string;
}

/** Of lines that the page no longer has, such as another branch's. They may come back. */
const OTHERS_KEPT = 50_000;

/** What was unread when the page was opened. That stays so until the page is loaded again. */
export class Unread {
  private readonly stored = new Stored<Reading>("news");
  private readonly lines: DatedLine[];
  private readonly seen: Set<string>;
  private readonly lackedUntil: string;

  constructor(private readonly contents: Contents) {
    const { seen, lackedUntil = "" } = this.stored.read();
    this.lines = linesOf(contents.snapshot);
    this.lackedUntil = lackedUntil;
    const start = Date.now() - FIRST_NEWS_DAYS * DAY_MS;
    this.seen = new Set(
      seen?.split(" ") ?? this.lines.filter(({ ts }) => Date.parse(ts) < start).map(keyOf),
    );
    if (seen === undefined) this.save([...this.seen]);
  }

  has(line: DatedLine): boolean {
    return !this.seen.has(keyOf(line)) && line.ts > this.lackedUntil;
  }

  markAllRead(): void {
    const own = new Set(this.lines.map(keyOf));
    const others = (this.stored.read().seen ?? "").split(" ").filter((key) => !own.has(key));
    this.save([...own, ...others.slice(0, OTHERS_KEPT)]);
  }

  private save(keys: string[]): void {
    this.stored.write({ seen: keys.join(" "), lackedUntil: this.contents.data.leftOutUntil });
  }
}
