// Turns keys into shortcuts, whatever the layout, and keeps typing from giving verdicts.
import type { Editor } from "./editor.ts";
import { helpDialog, type Parts, type Shortcut, shortcutsOf } from "./shortcuts.ts";
import type { Staged } from "./tray.ts";
import { Word } from "./typing.ts";

/** What is typed this soon after a verdict is taken for its note. */
const NOTE_FOLLOWS_MS = 10_000;
/** A letter this soon after the key that opened a form may be the rest of one word with it. */
const SAME_WORD_MS = 300;

/** A letter of another script, and a digit that needs Shift, go by their place on the keyboard. */
function shortcutKey({ key, code, shiftKey }: KeyboardEvent): string {
  if (/^[a-z\d/?[\]]$/i.test(key)) return key.toLowerCase();
  if (code === "Slash") return shiftKey ? "?" : "/";
  const [, letter, digit] = /^Key(.)$|^Digit(.)$/.exec(code) ?? [];
  if (letter && /^[^ -~]$/.test(key)) return letter.toLowerCase();
  return digit && !shiftKey ? digit : key;
}

class Keys {
  readonly dialog: HTMLDialogElement;
  private readonly shortcuts: Shortcut[];
  private readonly word = new Word<readonly Staged[]>();
  /** A form that a key has just opened, on the card after one that was signed with no note. */
  private justOpened?: { editor: Editor; at: number; signed: Staged };

  constructor(private readonly parts: Parts) {
    this.shortcuts = shortcutsOf(parts, () => this.showHelp());
    this.dialog = helpDialog(this.shortcuts);
    addEventListener("keydown", (event) => this.onKey(event));
    addEventListener("pointerdown", () => this.word.end());
  }

  showHelp(): void {
    this.dialog.showModal();
    this.dialog.scrollTop = 0;
  }

  private onKey(event: KeyboardEvent): void {
    const { key, target } = event;
    const isChord = (event.ctrlKey || event.metaKey || event.altKey) &&
      !event.getModifierState("AltGraph");
    if (isChord || event.isComposing || this.dialog.open || ["Shift", "CapsLock"].includes(key)) {
      return;
    }
    if ((target as Element).matches("input, textarea, select")) return this.inField(event);
    if ([...key].length !== 1) return this.word.end();
    // A space scrolls, or presses a button.
    if (key === " " && !this.word.isProse) return this.word.addSpace();
    event.preventDefault();
    const name = shortcutKey(event);
    const shortcut = this.shortcuts.find(({ keys }) => keys.includes(name));
    if (event.repeat) return void (shortcut?.repeats && shortcut.run(name));
    this.word.add(key, event.timeStamp, () => this.parts.desk.tray.staged());
    this.run(shortcut, name, event);
  }

  private run(shortcut: Shortcut | undefined, name: string, event: KeyboardEvent): void {
    const { word, parts: { desk, list } } = this;
    if (word.isProse) return;
    if (!shortcut || word.isUnlikely) return this.takeAsProse();
    desk.toast.clear();
    const signed = this.justSigned();
    const applies = shortcut.run(name) !== false;
    // "ok" and "good": a key that does not apply is no part of a run of keys that are meant.
    if (!applies && word.text.length > 1) return this.takeAsProse();
    const editor = list.current?.footer?.editor;
    const isOpened = editor?.element.contains(document.activeElement);
    if (isOpened && signed) this.justOpened = { editor: editor!, at: event.timeStamp, signed };
  }

  private inField(event: KeyboardEvent): void {
    const { key, target, timeStamp } = event;
    const { word, parts: { controls, list } } = this;
    if (target === controls.search && key === "Enter") list.step(0);
    const { editor, at = 0, signed } = this.justOpened ?? {};
    this.justOpened = undefined;
    if (!editor || timeStamp - at > SAME_WORD_MS || !/^\p{Ll}$/u.test(key)) return word.end();
    // "and" and "are", after a verdict: the first letter signed a card, and the second opened this.
    if (word.text.length > 1 && this.justSigned(word.before!)) {
      event.preventDefault();
      word.text += key;
      editor.discard();
      return this.takeAsProse();
    }
    word.end();
    editor.doubt = `This is not a note on “${signed!.title}”: its first letter opened this form. ` +
      "Press Enter again if you mean it, or Esc.";
  }

  /** The latest verdict, if it was given a moment ago with one key. */
  private justSigned(staged = this.parts.desk.tray.staged()): Staged | undefined {
    const latest = staged.at(-1);
    const isFresh = latest && Date.now() - latest.givenAt < NOTE_FOLLOWS_MS;
    return isFresh && !latest.note && !latest.narrowed ? latest : undefined;
  }

  private takeAsProse(): void {
    const { word, parts: { desk, list } } = this;
    word.isProse = true;
    const wasGiven = desk.tray.staged().length !== word.before!.length;
    desk.tray.replace(word.before!);
    const signed = this.justSigned();
    if (signed && list.includes(signed.id)) {
      list.goTo(signed.id).footer!.addNote(word.text);
      return desk.toast.say(
        "That looks like typing, so it goes into this verdict's note. Enter keeps it.",
      );
    }
    const lead = wasGiven || word.text.length > 1
      ? "That looks like typing, so no verdict was given."
      : `${word.text} is not a key here.`;
    desk.toast.say(`${lead} Press n for a note, / to search, or ? for the keys.`);
  }
}

/** Returns the function that shows the help. */
export function listenForKeys(parts: Parts): () => void {
  const keys = new Keys(parts);
  document.body.append(keys.dialog);
  return () => keys.showHelp();
}
