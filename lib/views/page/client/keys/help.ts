// The dialog that explains tiers, verdicts and keys.
import { ACTIONS } from "../../../../model/verdicts/actions.ts";
import { button, type Child, code, h } from "../dom.ts";
import type { Shortcut } from "./shortcuts.ts";

type Entry = [term: Child, meaning: Child];

const TIERS: Entry[] = [
  [
    "Tier 1",
    "Costly to undo, or it touches security, data or money. Its rule binds agents as soon as it " +
    "is recorded, and it waits for your verdict. So does any irreversible decision.",
  ],
  ["Tier 2", "Notable, and easy to undo. It is there to be read, and makes no rule."],
  ["Tier 3", "Routine. It is kept for the record."],
];

const VERDICTS: Entry[] = [
  [ACTIONS.ack.label, "You agree. On a blocker, your note is the answer."],
  [
    ACTIONS.reject.label,
    "It was wrong from the start. It stops binding, the rule that it replaced comes back, and " +
    "agents are told to undo the work.",
  ],
  [
    ACTIONS.retire.label,
    "It was right, and is no longer needed. It stops binding, and nothing is undone.",
  ],
  [
    ACTIONS.narrow.label,
    "The idea is right, and its words or scope are not. You sign a successor in your own words. " +
    "On a signed rule this is called Revise.",
  ],
  ["Amend", [
    "The words are right, and the scope or checks are not. The same rule stays, with new ones. " +
    "Run ",
    code("decisionctl amend ID"),
    " for that.",
  ]],
  [ACTIONS.keep.label, "A rule under review still holds, or two rivals may both stand."],
  [ACTIONS.choose.label, "You sign one of several rivals, and reject the others."],
  [ACTIONS.reopen.label, "A recorded verdict was a mistake. The decision waits again."],
];

function part(title: string, entries: Entry[]): Child {
  const rows = entries.map(([term, meaning]) => [h("dt", "", term), h("dd", "", meaning)]);
  return [h("h3", "", title), h("dl", "", rows)];
}

export function helpDialog(shortcuts: Shortcut[]): HTMLDialogElement {
  const keys = shortcuts.map(({ keys, help }): Entry => [
    h("kbd", "", keys.length > 2 ? `${keys[0]}–${keys.at(-1)}` : [...keys].join(" ")),
    help,
  ]);
  // The button is at the top, since a dialog opens scrolled to what has the focus.
  const close = button("", () => dialog.close(), "Close");
  const dialog = h(
    "dialog",
    { ariaLabel: "Help", tabIndex: 0 },
    h("div", "dialog-head", h("h2", "", "Help"), close),
    h(
      "p",
      "muted",
      "Keys act at once, and only fill the tray. Nothing is recorded until you paste its command.",
    ),
    h(
      "div",
      "help",
      h("div", "", part("Verdicts", VERDICTS), part("Tiers", TIERS)),
      h("div", "", part("Keys", keys)),
    ),
  );
  return dialog;
}
