// Holds a terminal's keys to the rule for typing. What is stored cannot be taken back, so a key
// that acts at once waits for the pause after it.
import { isCharacter, mayBeOneWord, PAUSE_MS, Run } from "../../views/shared/typing.ts";
import type { Surroundings } from "../surroundings.ts";
import { type Keyboard, withKeyboard } from "./keys.ts";

const DROPPED = "That looks like typing, so it is dropped. Enter or Esc returns to the keys";

export class PacedKeyboard {
  readonly #run = new Run();
  /** Keys that proved to be meant, and have not been asked for yet. */
  #meant: string[] = [];

  constructor(
    private readonly keyboard: Keyboard,
    private readonly surroundings: Pick<Surroundings, "host" | "stdout">,
  ) {}

  get hasQuit(): boolean {
    return this.keyboard.hasQuit && this.#meant.length === 0;
  }

  /** The next key in lower case, or nothing once typing has been dropped. */
  async key(actsAtOnce: (key: string) => boolean): Promise<string | undefined> {
    if (this.#meant.length === 0) this.#meant = await this.#readMeant(actsAtOnce);
    return this.#meant.shift();
  }

  /** For when the screen is not what the person expected as they pressed ahead. */
  dropKeysAhead(): void {
    this.#meant = [];
  }

  /** As `Keyboard.line`, but text that ran on from the prompt's key has to be confirmed. */
  async line(prompt: string, text?: string): Promise<string | undefined> {
    const opener = [...this.#run.text].at(-1);
    this.#run.end();
    this.dropKeysAhead();
    const [first, line] = await Promise.all([
      opener ? this.#beforePause() : undefined,
      this.keyboard.line(prompt, text),
    ]);
    const ranOn = line !== undefined && first?.some(isCharacter);
    return !ranOn || await this.#confirm(opener!) ? line : undefined;
  }

  #beforePause(): Promise<string[] | undefined> {
    return this.keyboard.peek(this.surroundings.host.sleep(PAUSE_MS));
  }

  /** Only an Enter after a pause shows that the question was seen. */
  async #confirm(opener: string): Promise<boolean> {
    const { stdout } = this.surroundings;
    stdout.write(`Not taken yet. ${mayBeOneWord(opener)}\n`);
    for (;;) {
      stdout.write("If you mean it, wait a moment and press Enter again. Esc drops it.\n");
      const isRushed = await this.#beforePause();
      const key = await this.keyboard.key();
      if (isCharacter(key)) await this.keyboard.line(DROPPED, key);
      if (key !== "enter" || !isRushed) return key === "enter";
    }
  }

  async #readMeant(actsAtOnce: (key: string) => boolean): Promise<string[]> {
    const [run, held] = [this.#run, [] as string[]];
    for (;;) {
      if (run.length > 0 && !await this.#beforePause()) {
        run.end();
        if (held.length > 0) return held;
      }
      const keys = await this.keyboard.keys();
      const [key] = keys;
      if (key === undefined) continue;
      const isCorrection = key === "backspace" && run.length > 0;
      if (keys.length === 1 && !isCharacter(key) && !isCorrection) {
        run.end();
        return [...held, key];
      }
      for (const character of keys.filter(isCharacter)) run.add(character);
      run.isTyping ||= keys.length > 1 || isCorrection;
      // A stray paste needs no answer, unless it takes a key with it.
      if (keys.length > 1 && held.length === 0) continue;
      if (run.isTyping) {
        await this.keyboard.line(DROPPED, run.text);
        run.end();
        return [];
      }
      held.push(key.toLowerCase());
      if (run.isPastDoubt || !held.some(actsAtOnce)) return held;
    }
  }
}

export function withPacedKeyboard<T>(
  surroundings: Surroundings,
  work: (keyboard: PacedKeyboard) => Promise<T>,
): Promise<T> {
  return withKeyboard(surroundings, (keyboard) => work(new PacedKeyboard(keyboard, surroundings)));
}
