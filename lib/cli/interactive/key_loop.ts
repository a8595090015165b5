// The one loop that turns keys into actions, for every command that walks a list.
import type { PacedKeyboard } from "./paced_keyboard.ts";

/** What a key does. A result ends the loop; with none, the menu is shown again. */
export type KeyAction<Result> = () => Result | void | Promise<Result | void>;

export interface Menu<Result> {
  show(): void;
  actions: Record<string, KeyAction<Result>>;
  /** The keys that store something with no question. */
  atOnce?: string[];
  onOtherKey?(key: string): void;
}

/** Resolves to the first result, or to nothing once the person quits with q, Ctrl-C or Ctrl-D. */
export async function keyLoop<Result>(
  keyboard: PacedKeyboard,
  { show, actions, atOnce = [], onOtherKey }: Menu<Result>,
): Promise<Result | undefined> {
  // The rest of a word that starts with q would go to the shell.
  const actsAtOnce = (key: string): boolean => key === "q" || atOnce.includes(key);
  while (!keyboard.hasQuit) {
    show();
    let key;
    do {
      if (key) onOtherKey?.(key);
      key = await keyboard.key(actsAtOnce);
      if (key === "q" || key === "quit") return undefined;
    } while (key && !Object.hasOwn(actions, key));
    const result = key === undefined ? undefined : await actions[key]();
    if (result !== undefined) return result;
  }
}
