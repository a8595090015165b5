// The keys, and the dialog that lists them.
import { VERDICT_NAMES, VERDICTS } from "../../../model/verdicts.ts";
import { button, byId, h } from "./dom.ts";
import type { Filters } from "./filters.ts";
import type { Card, CardList } from "./list.ts";

interface Shortcut {
  /** Each character is a key. */
  keys: string;
  help: string;
  run: (key: string) => void;
  /** Only movement repeats while a key is held. Anything else would be a way to approve all. */
  repeats?: boolean;
}

function shortcuts(list: CardList, filters: Filters, showHelp: () => void): Shortcut[] {
  const onCard = (keys: string, help: string, act: (card: Card) => void): Shortcut => ({
    keys,
    help,
    run() {
      const card = list.visibleCurrent();
      if (card) act(card);
    },
  });
  return [
    { keys: "j", help: "Next decision", run: () => list.step(1), repeats: true },
    { keys: "k", help: "Previous decision", run: () => list.step(-1), repeats: true },
    { keys: "g", help: "Go to the first decision without a verdict", run: () => list.moveOn() },
    ...VERDICT_NAMES.map((name) =>
      onCard(VERDICTS[name].key, VERDICTS[name].help, ({ actions }) => actions.choose(name))
    ),
    onCard("n", "Acknowledge with a note, or edit your note", ({ actions }) => actions.addNote()),
    { keys: "u", help: "Undo this card's verdict, or else the latest", run: () => list.undo() },
    onCard("f", "Fold or unfold the card", ({ element }) => {
      element.querySelector("details")!.toggleAttribute("open");
    }),
    {
      keys: "c",
      help: "Copy the tray's command",
      run: () => byId("batch-command").textContent && byId("copy-batch").click(),
    },
    { keys: "/", help: "Search; Enter goes to the results", run: () => filters.search.select() },
    {
      keys: "123456789",
      help: "Choose a filter",
      run(key) {
        filters.buttons[Number(key) - 1]?.click();
        scrollTo(0, 0);
      },
    },
    { keys: "?", help: "Show these keys", run: showHelp },
  ];
}

function helpDialog(known: Shortcut[]): HTMLDialogElement {
  const rows = known.map(({ keys, help }) => [
    h("dt", "", h("kbd", "", keys.length > 1 ? `${keys[0]}–${keys.at(-1)}` : keys)),
    h("dd", "", help),
  ]);
  const dialog = h(
    "dialog",
    { ariaLabel: "Keys" },
    h("h2", "", "Keys"),
    h("dl", "", rows),
    button("", () => dialog.close(), "Close"),
  );
  return dialog;
}

/** Returns the function that shows the help. */
export function listenForKeys(list: CardList, filters: Filters): () => void {
  const showHelp = (): void => dialog.showModal();
  const known = shortcuts(list, filters, showHelp);
  const dialog = document.body.appendChild(helpDialog(known));
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (target === filters.search && key === "Enter") list.step(0);
    if (dialog.open || byId("decision-part").hidden) return;
    if ((target as Element).matches("input, textarea, select")) return;
    const shortcut = known.find(({ keys }) => key.length === 1 && keys.includes(key));
    if (!shortcut) return;
    event.preventDefault();
    if (shortcut.repeats || !event.repeat) shortcut.run(key);
  });
  return showHelp;
}
