// What a person can say about a card, with the keys and words of the review page.
import { type ActionName, actionsFor, wordingOf } from "../../model/verdicts/actions.ts";
import { type Decision, isOpen } from "../../model/decision.ts";
import { shortId } from "../../model/lookup/references.ts";
import type { Wording } from "../../model/verdicts/table.ts";
import type { Effect } from "../shared/consequences.ts";
import { inline } from "../shared/escape.ts";
import type { Screen } from "./sheet.ts";
import { CODE_KEY } from "../shared/code.ts";

export interface Choice extends Wording {
  action: ActionName;
}

type Labelled = Pick<Wording, "key" | "label">;

const DIVIDER_WIDTH = 72;
const EFFECTS_SHOWN = 5;
const MOVES = Object.entries({ s: "skip", b: "back", u: "undo", d: "details", q: "finish" })
  .map(([key, label]) => ({ key, label }));

export function choicesFor(decision: Decision): Choice[] {
  // A review date puts nothing in this queue.
  return actionsFor(decision).filter((action) => action !== "keep" || isOpen(decision))
    .map((action) => ({ ...wordingOf(action, decision), action }));
}

/** What a verdict would do, for a person who can still press Escape. */
export function effectLines(effects: Effect[], { style }: Screen, most = EFFECTS_SHOWN): string[] {
  return effects.flatMap(({ heading, lines }) => [
    ...lines.slice(0, most).map(({ text, remark }) =>
      `${style.bold(`${heading}:`)} ${inline(remark ? `${text} (${remark})` : text)}`
    ),
    ...lines.length > most ? [`  and ${lines.length - most} more`] : [],
  ]);
}

export function progressDivider(
  { position, total, reviewed }: { position: number; total: number; reviewed: number },
  { style, columns = DIVIDER_WIDTH }: Screen,
): string {
  const words = `── ${position} of ${total}, ${reviewed} in your draft `;
  return style.dim(words.padEnd(Math.min(columns - 1, DIVIDER_WIDTH), "─"));
}

/** A row ends between two keys, where a terminal would break it inside a word. */
function inRows(keys: readonly Labelled[], room: number): Labelled[][] {
  const rows: Labelled[][] = [];
  let left = 0;
  for (const entry of keys) {
    const width = `  [${entry.key}] ${entry.label}`.length;
    if (width > left) {
      rows.push([]);
      left = room;
    }
    rows.at(-1)!.push(entry);
    left -= width;
  }
  return rows;
}

export function keyLegend(
  { id }: Decision,
  choices: readonly Labelled[],
  { hasNote, hasCode }: { hasNote: boolean; hasCode: boolean },
  { style, columns = Infinity }: Screen,
): string {
  const lead = shortId(id);
  const note = { key: "n", label: hasNote ? "change your note" : "note" };
  const rows = [choices, [note, ...hasCode ? [{ key: CODE_KEY, label: "its code" }] : [], ...MOVES]]
    .flatMap((keys) => inRows(keys, columns - 1 - lead.length))
    .map((row) =>
      row.map(({ key, label }) => `  ${style.cyan(`[${key}]`)} ${label.toLowerCase()}`).join("")
    );
  return style.bold(lead) + rows.join(`\n${" ".repeat(lead.length)}`);
}
