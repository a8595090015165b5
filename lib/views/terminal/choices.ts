// What a person can say about a card, with the keys and words of the review page.
import { type Decision, isOpen } from "../../model/decision.ts";
import { shortId } from "../../model/references.ts";
import {
  keepAlsoSigns,
  type VerdictName,
  verdictsFor,
  type Wording,
  wordingOf,
} from "../../model/verdicts.ts";
import type { Screen } from "./sheet.ts";

export interface Choice extends Wording {
  /** What it stores. Keeping a rule that was never signed also signs it. */
  verdicts: VerdictName[];
}

const DIVIDER_WIDTH = 72;

export function choicesFor(decision: Decision): Choice[] {
  const { record: { type }, queue, rivals, signoff } = decision;
  const circumstances = { type, queue, rivals };
  const offered = new Set(verdictsFor(decision));
  // Also offer the opposite verdict, so that after `back` one key corrects a mistake.
  if (!isOpen(decision) && offered.has("reopen")) {
    offered.add(signoff === "rejected" ? "ack" : "reject");
  }
  return [...offered].map((verdict) => ({
    ...wordingOf(verdict, circumstances),
    verdicts: keepAlsoSigns(verdict, circumstances) ? ["ack", "keep"] : [verdict],
  }));
}

export function progressDivider(
  { position, total, reviewed }: { position: number; total: number; reviewed: number },
  { style, columns = DIVIDER_WIDTH }: Screen,
): string {
  const words = `── ${position} of ${total}, ${reviewed} reviewed `;
  return style.dim(words.padEnd(Math.min(columns - 1, DIVIDER_WIDTH), "─"));
}

export function keyLegend(
  { id }: Decision,
  choices: readonly Choice[],
  hasNote: boolean,
  { style }: Screen,
): string {
  const legend = (keys: string[][]): string =>
    keys.map(([key, label]) => `${style.cyan(`[${key}]`)} ${label.toLowerCase()}`).join("  ");
  const verdicts = choices.map(({ key, label }) => [key, label]);
  const note = ["n", hasNote ? "change your note" : "note"];
  const moves = [["s", "skip"], ["b", "back"], ["d", "details"], ["q", "quit"]];
  const lead = shortId(id);
  return `${style.bold(lead)}  ${legend(verdicts)}\n${" ".repeat(lead.length)}  ${
    legend([note, ...moves])
  }`;
}
