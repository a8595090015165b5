// Shows the entries of a list one at a time, and does what a key says. No lock is held between keys.
import { LedgerError } from "../../base/errors.ts";
import type { BriefDecision } from "../../ledger/record/brief_decision.ts";
import { A_PERSON } from "../../ledger/events.ts";
import { inline } from "../../views/shared/escape.ts";
import type { Call } from "../call.ts";
import { type KeyAction, keyLoop } from "./key_loop.ts";
import { isInteractive, type Keyboard, withKeyboard } from "./keys.ts";

/** Asks for a line. An empty answer is `undefined`, and Escape abandons the whole action. */
export type Ask = (prompt: string) => Promise<string | undefined>;

export interface Action<Entry> {
  key: string;
  label: string;
  /** What the closing count calls it. */
  done: string;
  run(entry: Entry, ask: Ask): Promise<{ id: string; warnings: string[] }>;
}

export interface Walk<Entry> {
  entries: Entry[];
  /** Called just before the entry is shown. Nothing, if it needs no attention any more. */
  card(entry: Entry): string | undefined | Promise<string | undefined>;
  actions: Action<Entry>[];
}

class Abandoned extends Error {}

/** Whether to ask, and not just to list. */
export function asksOneByOne(call: Call): boolean {
  return !call.has("list") && !call.has("json") && isInteractive(call.surroundings);
}

/** At a terminal, whoever presses the keys is a person. */
export function personOf(call: Call): string {
  return call.option("by") ?? call.option("agent") ?? A_PERSON;
}

/** False if it was abandoned or refused, so that the person can choose again. */
async function tryAction<Entry>(
  call: Call,
  keyboard: Keyboard,
  action: Action<Entry>,
  entry: Entry,
): Promise<boolean> {
  const ask: Ask = async (prompt) => {
    const answer = await keyboard.line(prompt);
    if (answer === undefined) throw new Abandoned();
    return answer || undefined;
  };
  try {
    const { id, warnings } = await action.run(entry, ask);
    call.out.print(`${action.done}: ${id}`);
    call.out.warn(warnings);
    return true;
  } catch (error) {
    if (error instanceof LedgerError) call.out.advise(`${error.message}\n${error.hint}`);
    else if (!(error instanceof Abandoned)) throw error;
    return false;
  }
}

/** What became of the entry, or nothing if the person quit. */
function settle<Entry>(
  call: Call,
  keyboard: Keyboard,
  actions: Action<Entry>[],
  entry: Entry,
): Promise<string | undefined> {
  const menu = [...actions, { key: "s", label: "skip" }, { key: "q", label: "quit" }]
    .map(({ key, label }) => `${call.out.style.bold(`[${key}]`)} ${label}`).join(" ");
  const keys: Record<string, KeyAction<string>> = { s: () => "skipped" };
  for (const action of actions) {
    keys[action.key] = async () =>
      await tryAction(call, keyboard, action, entry) ? action.done : undefined;
  }
  return keyLoop(keyboard, { show: () => call.out.printStyled(menu), actions: keys });
}

/** Ends with a count of what was done. */
export async function walk<Entry>(
  call: Call,
  { entries, card, actions }: Walk<Entry>,
): Promise<void> {
  const counts = new Map<string, number>();
  await withKeyboard(call.surroundings, async (keyboard) => {
    for (const [index, entry] of entries.entries()) {
      const shown = await card(entry);
      if (shown === undefined) continue;
      call.out.printStyled(
        `\n${call.out.style.dim(`${index + 1} of ${entries.length}`)}\n${shown}`,
      );
      const outcome = await settle(call, keyboard, actions, entry);
      if (outcome === undefined) return;
      counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
    }
  });
  const done = [...counts].map(([outcome, count]) => `${count} ${outcome}`);
  call.out.print(`\n${done.join(", ") || "Nothing was changed"}.`);
}

export async function askDecision(ask: Ask, suggested: string): Promise<BriefDecision> {
  // A title that is a question cannot be the default summary of its answer.
  const fallback = suggested.endsWith("?") ? undefined : suggested;
  const hint = fallback ? ` (Enter for "${inline(fallback)}")` : "";
  return {
    summary: await ask(`What is decided, in one line?${hint}`) ?? fallback ?? "",
    why: await ask("Why?"),
    constraint: await ask("The rule that agents must follow from now on (Enter for none):"),
  };
}
