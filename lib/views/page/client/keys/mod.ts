// Turns keys into shortcuts, whatever the layout. A key acts at once.
import { helpDialog } from "./help.ts";
import { type Parts, shortcutsOf } from "./shortcuts.ts";

/** A letter of another script, and a digit that needs Shift, go by their place on the keyboard. */
function shortcutKey({ key, code, shiftKey }: KeyboardEvent): string {
  if (/^[a-z\d/?[\]]$/i.test(key)) return key.toLowerCase();
  if (code === "Slash") return shiftKey ? "?" : "/";
  const [, letter, digit] = /^Key(.)$|^Digit(.)$/.exec(code) ?? [];
  if (letter && /^[^ -~]$/.test(key)) return letter.toLowerCase();
  return digit && !shiftKey ? digit : key;
}

function isChord(event: KeyboardEvent): boolean {
  return (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
}

/** Returns the function that shows the help. */
export function listenForKeys(parts: Parts): () => void {
  const { desk, list, controls } = parts;
  const shortcuts = shortcutsOf(parts, showHelp);
  const dialog = helpDialog(shortcuts);
  function showHelp(): void {
    dialog.showModal();
    dialog.scrollTop = 0;
  }
  /** A verdict's form has keys of its own. From any other field, Enter and Esc return to the list. */
  function inField(event: KeyboardEvent, field: HTMLElement): void {
    if (
      !["Enter", "Escape"].includes(event.key) || !field.matches("input") ||
      field.closest(".editor")
    ) return;
    event.preventDefault();
    field.blur();
    if (field === controls.search && event.key === "Enter") list.step(0);
  }
  addEventListener("keydown", (event) => {
    const target = event.target as HTMLElement;
    if (isChord(event) || event.isComposing || event.defaultPrevented || dialog.open) return;
    if (target.matches("input, textarea, select")) return inField(event, target);
    const name = shortcutKey(event);
    if (list.current?.footer?.answer(name)) return event.preventDefault();
    const shortcut = name.length === 1 && shortcuts.find(({ keys }) => keys.includes(name));
    if (!shortcut) return;
    event.preventDefault();
    if (event.repeat && !shortcut.repeats) return;
    desk.toast.clear();
    shortcut.run(name);
  });
  document.body.append(dialog);
  return showHelp;
}
