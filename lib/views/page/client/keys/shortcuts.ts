// What each key does.
import { ACTION_NAMES, ACTIONS } from "../../../../model/verdicts/actions.ts";
import { isOpen } from "../../../../model/decision.ts";
import type { Controls } from "../views/controls.ts";
import type { Desk } from "../desk.ts";
import { byId } from "../dom.ts";
import type { Footer } from "../cards/footer.ts";
import type { CardList } from "../views/list.ts";
import type { Navigation } from "../views/navigation.ts";
import { shortId } from "../../../../model/lookup/references.ts";
import { CODE_KEY } from "../../../shared/code.ts";

export interface Shortcut {
  /** Each character is a key. */
  keys: string;
  help: string;
  run: (key: string) => unknown;
  /** Only movement repeats while a key is held. Anything else would be a way to approve all. */
  repeats?: boolean;
}

export interface Parts {
  desk: Desk;
  list: CardList;
  controls: Controls;
  navigation: Navigation;
}

function refuse({ desk }: Parts, why: string): void {
  desk.toast.say(why);
}

function onCard(parts: Parts, act: (footer: Footer) => void): void {
  const { list } = parts;
  const card = list.beingRead();
  if (!list.current) return refuse(parts, "There is no card here.");
  if (!card) {
    return refuse(
      parts,
      "No verdict was given: the marked card was out of sight. Keys now act on this one.",
    );
  }
  if (!card.footer) return refuse(parts, "A topic takes no verdict.");
  if (!card.isFolded || !isOpen(card.footer.decision)) return act(card.footer);
  card.fold(false);
  list.goTo(card.subject.id);
  return refuse(
    parts,
    "No verdict was given: the card was folded. Read it, then press the key again.",
  );
}

/** Takes back the step that gave this card its verdict, or else the latest, which the list has moved past. */
function undo(parts: Parts): unknown {
  const { desk, list } = parts;
  const staged = desk.tray.get(list.beingRead()?.subject.id ?? "") ?? desk.tray.staged().at(-1);
  if (!staged) {
    return refuse(
      parts,
      "The tray is empty, so there is nothing to undo. Reopen takes back a recorded verdict.",
    );
  }
  desk.undo(staged);
  if (list.includes(staged.id)) list.goTo(staged.id);
}

function toggleCode(parts: Parts): unknown {
  const { desk, list } = parts;
  const card = list.beingRead() ?? list.current;
  if (!card?.footer) return refuse(parts, "There is no decision here.");
  // Selecting it again keeps the scroll from moving the mark to another card.
  if (card.toggleCode()) return list.select(card);
  const { id } = card.subject;
  return refuse(
    parts,
    desk.contents.code[id]
      ? "No code was found for this decision."
      : `This page lacks its code. Run decisionctl show ${shortId(id)} --diff, ` +
        `or ${
          desk.contents.data.branches
            ? "generate the combined page again"
            : "decisionctl generate --diff"
        } for all open decisions.`,
  );
}

function chooseFilter(parts: Parts, key: string): unknown {
  const chosen = parts.controls.buttons[Number(key) - 1];
  if (!chosen) return refuse(parts, `This view has no filter ${key}.`);
  chosen.click();
  scrollTo(0, 0);
}

function turnView({ controls: { views, selection }, navigation }: Parts, by: number): void {
  const at = views.findIndex(({ name }) => name === selection.view);
  navigation.go(`#${views.at((at + by) % views.length)!.name}`);
}

export function shortcutsOf(parts: Parts, showHelp: () => void): Shortcut[] {
  const { desk, list, controls } = parts;
  const fold = (card = list.beingRead()): unknown => card?.fold(!card.isFolded);
  const copy = (): unknown =>
    desk.tray.outlook.verdicts.length > 0
      ? byId("copy-batch").click()
      : refuse(parts, "The tray has no verdict to copy.");
  return [
    { keys: "j", help: "Next card", run: () => list.step(1), repeats: true },
    { keys: "k", help: "Previous card", run: () => list.step(-1), repeats: true },
    {
      keys: "g",
      help: "Go to the first decision without a verdict",
      run: () => list.moveOn() || refuse(parts, "No open decision in this list lacks a verdict."),
    },
    ...ACTION_NAMES.map((name) => (
      {
        keys: ACTIONS[name].key,
        help: ACTIONS[name].help,
        run: () => onCard(parts, (footer) => footer.act(name)),
      }
    )),
    {
      keys: "n",
      help: "Acknowledge with a note, or edit your note",
      run: () => onCard(parts, (footer) => footer.addNote()),
    },
    { keys: "u", help: "Undo this card's verdict, or else the latest", run: () => undo(parts) },
    { keys: "z", help: "Put back what you have undone", run: () => desk.putBack() },
    { keys: "f", help: "Fold or unfold the card", run: () => fold() },
    { keys: CODE_KEY, help: "Show or hide its code", run: () => toggleCode(parts) },
    { keys: "c", help: "Copy the tray's command", run: copy },
    {
      keys: "/",
      help: "Search, or type a path; Enter goes to the results",
      run: () => controls.search.select(),
    },
    { keys: "123456789", help: "Choose a filter", run: (key) => chooseFilter(parts, key) },
    {
      keys: "[]",
      help: "Previous or next view",
      run: (key) => turnView(parts, key === "[" ? -1 : 1),
    },
    { keys: "?", help: "Show this help", run: showHelp },
  ];
}
