import { isSystemError, LedgerError } from "../../base/errors.ts";
import { DAY_MS, formatDay, formatTime } from "../../base/text.ts";
import {
  activityIn,
  type DatedLine,
  FIRST_NEWS_DAYS,
  linesOf,
} from "../../model/lookup/activity.ts";
import type { Snapshot } from "../../model/snapshot.ts";
import { LastLog } from "../../store/local/last_log.ts";
import { renderVerdictsCsv } from "../../views/files/verdicts_csv.ts";
import { logJson, renderLog } from "../../views/terminal/log.ts";
import type { Call } from "../call.ts";
import { readDay } from "../input/filters.ts";
import { lookUp } from "../reports/lookup.ts";
import { noteUncovered } from "../input/worktrees.ts";

interface Window {
  /** A day or, for the last log, a time. */
  since: string;
  remark: string;
  isNew(entry: DatedLine): boolean;
}

function windowOf(call: Call, last: LastLog): Window {
  const given = call.option("since") === "last" ? undefined : readDay(call, "since");
  if (!given && last.ts) {
    return { since: last.ts, remark: ", your last log", isNew: (entry) => !last.has(entry) };
  }
  const since = given ??
    formatDay(call.surroundings.host.now().getTime() - FIRST_NEWS_DAYS * DAY_MS);
  const remark = given ? "" : ", as this is the first log here; --since DATE goes further back";
  return { since, remark, isNew: ({ ts }) => Date.parse(ts) >= Date.parse(since) };
}

/** The first log also sets the starting point: what is older than it will never be news. */
function remember(call: Call, last: LastLog, snapshot: Snapshot, { isNew }: Window): void {
  const entries = linesOf(snapshot);
  try {
    last.save(
      call.ledger(),
      formatTime(call.surroundings.host.now()),
      last.ts ? entries.filter(isNew) : entries,
    );
  } catch (error) {
    if (!(error instanceof LedgerError) && !isSystemError(error)) throw error;
    call.out.advise(`note: the next log will show this again: ${error.message}`);
  }
}

/** An export is no reading of the news, so it leaves the mark of the last log alone. */
async function exportVerdicts(call: Call): Promise<number> {
  if (call.option("since") === "last") throw call.misuse("with --csv, --since takes a date");
  const since = readDay(call, "since");
  const { snapshot, code } = await lookUp(call);
  call.out.print(renderVerdictsCsv(snapshot, since));
  return code;
}

export async function run(call: Call): Promise<number> {
  if (call.oneOf("json", "csv") === "csv") return await exportVerdicts(call);
  const last = LastLog.read(call.ledger());
  const window = windowOf(call, last);
  const { snapshot, branches, code } = await lookUp(call);
  const activity = activityIn(snapshot, window.isNew);
  if (call.has("json")) {
    call.out.json({ since: window.since, ...logJson(activity, branches) });
  } else {
    const lines = renderLog(activity, branches, call.out.style);
    const lead = lines.length > 0 ? "Since" : "Nothing has happened since";
    call.out.printStyled([`${lead} ${window.since}${window.remark}`, ...lines].join("\n"));
    noteUncovered(call);
  }
  remember(call, last, snapshot, window);
  return code;
}
