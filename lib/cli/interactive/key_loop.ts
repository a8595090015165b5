// The one loop that turns keys into actions, for every command that walks a list.
import type { Keyboard } from "./keys.ts";

/** What a key does. A result ends the loop; with none, the menu is shown again. */
export type KeyAction<Result> = () => Result | void | Promise<Result | void>;

export interface Menu<Result> {
  show(): void;
  actions: Record<string, KeyAction<Result>>;
  /** No action stores anything, so keys that arrive together may all act. */
  onlyStages?: boolean;
  onOtherKey?(key: string): void;
}

/** Resolves to the first result, or to nothing once the person quits with q, Ctrl-C or Ctrl-D. */
export async function keyLoop<Result>(
  keyboard: Keyboard,
  { show, actions, onlyStages, onOtherKey }: Menu<Result>,
): Promise<Result | undefined> {
  while (!keyboard.hasQuit) {
    show();
    let key;
    do {
      if (key) onOtherKey?.(key);
      key = (await (onlyStages ? keyboard.key() : keyboard.loneKey())).toLowerCase();
      if (key === "q" || key === "quit") return undefined;
    } while (!Object.hasOwn(actions, key));
    const result = await actions[key]();
    if (result !== undefined) return result;
  }
}
