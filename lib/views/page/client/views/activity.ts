// The news, as `log` tells it: what the person has not read, or what happened in the last days.
import { DAY_MS } from "../../../../base/text.ts";
import { activityIn, type DatedLine } from "../../../../model/lookup/activity.ts";
import type { Subject } from "../../../../model/lookup/subjects.ts";
import type { Snapshot } from "../../../../model/snapshot.ts";
import { arrivals, reachText, WARNING_WORDS } from "../../../shared/news.ts";
import type { Contents } from "../contents.ts";
import { button } from "../dom.ts";
import type { Row } from "./list.ts";
import { Unread } from "./unread.ts";
import { among, type Choice, once, rowsOf, type View } from "./view.ts";

/** A decision has one row, under the first heading that fits it. Its remark has the rest. */
function activityRows(snapshot: Snapshot, isNew: (entry: DatedLine) => boolean): Row[] {
  const activity = activityIn(snapshot, isNew);
  const { began, changed, ended, warnings, verdicts, waiting, topics } = activity;
  const under = (title: string, members: Subject[], look: "folded" | "brief" = "folded"): Row[] =>
    rowsOf(members.toReversed(), { title, look });
  const remarks = Map.groupBy([
    ...changed.map(({ before }) => [before.id, `Before: ${reachText(before)}`]),
    ...warnings.map(({ decision, kind, text }) => [decision.id, `${WARNING_WORDS[kind]}: ${text}`]),
  ], ([id]) => id);
  const rows = [
    ...under("Triggers, challenges and flags", warnings.map(({ decision }) => decision)),
    ...under("Rules that began", began),
    ...under("Rules that changed", changed.map(({ now }) => now)),
    ...under("Rules that ended", ended),
    ...under("Verdicts", verdicts.map(({ decision }) => decision), "brief"),
    ...under("Verdicts with no effect yet", waiting.map(({ decision }) => decision)),
    ...arrivals(activity).flatMap(([title, decisions]) =>
      under(title, decisions.toSorted((a, b) => b.record.tier - a.record.tier))
    ),
    ...under("Topics", topics),
  ];
  const placed = new Set(snapshot.dormant.map(({ id }) => id));
  return rows.filter(({ subject: { id } }) => !placed.has(id) && placed.add(id)).map((row) => (
    { ...row, remark: remarks.get(row.subject.id)?.map(([, text]) => text).join("\n") }
  ));
}

/** `onRead` is called when the count of what is unread has changed. */
export function activityView(contents: Contents, onRead: () => void): View {
  function period(name: string, label: string, isNew: (entry: DatedLine) => boolean): Choice {
    const all = once(() => activityRows(contents.snapshot, isNew));
    const rows: Choice["rows"] = (found) => {
      const wanted = new Set(among(all().map(({ subject }) => subject), found));
      return all().filter(({ subject }) => wanted.has(subject));
    };
    return { name, label, rows, whenEmpty: "Nothing has happened in that time", isPartial: true };
  }
  const days = (count: number, label: string): Choice =>
    period(`${count}d`, label, ({ ts }) => Date.parse(ts) >= Date.now() - count * DAY_MS);
  const unread = once(() => new Unread(contents));
  const news = period("unread", "Unread", (line) => unread().has(line));
  let isRead = false;
  function markRead(): void {
    if (!isRead) unread().markAllRead();
    isRead = true;
    onRead();
  }
  const count = (): number => isRead ? 0 : news.rows(undefined).length;
  const remark = (): Choice["remark"] =>
    count() > 0 && [
      "This stays unread until you have seen the end of the list. ",
      button("quiet", markRead, "Mark all as read"),
    ];
  return {
    name: "activity",
    label: "News",
    count,
    toolbar: "Periods",
    choices: [
      {
        ...news,
        whenEmpty: "Nothing is unread",
        onSeen: markRead,
        get remark(): Choice["remark"] {
          return remark();
        },
      },
      days(1, "Last 24 hours"),
      days(7, "Last 7 days"),
      days(30, "Last 30 days"),
    ],
    uncounted: true,
  };
}
