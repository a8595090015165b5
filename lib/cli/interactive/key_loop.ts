// The one loop that turns keys into actions, for every command that walks a list.
import type { Keyboard } from "./keys.ts";

/** What a key does. A result ends the loop; with none, the menu is shown again. */
export type KeyAction<Result> = () => Result | void | Promise<Result | void>;

/** Resolves to the first result, or to nothing once the person quits with q, Ctrl-C or Ctrl-D. */
export async function keyLoop<Result>(
  keyboard: Keyboard,
  showMenu: () => void,
  actions: Record<string, KeyAction<Result>>,
  onOtherKey?: (key: string) => void | Promise<void>,
): Promise<Result | undefined> {
  while (!keyboard.hasQuit) {
    showMenu();
    let key;
    do {
      if (key) await onOtherKey?.(key);
      // Caps Lock makes no difference.
      key = (await keyboard.key()).toLowerCase();
      if (key === "q" || key === "quit") return undefined;
    } while (!Object.hasOwn(actions, key));
    const result = await actions[key]();
    if (result !== undefined) return result;
  }
}
