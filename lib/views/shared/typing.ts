// The rule that tells typing from keys that are meant, on the page and at a terminal.
//
// What comes with no pause is one run. A run is keys only in the shape that a brisk reviewer gives
// it. Any other is typing as a whole, its first letter included. Text that follows the key of a
// prompt with no pause may be the rest of a word, so it is confirmed.

/** Longer than a slow typist takes from one letter to the next. */
export const PAUSE_MS = 600;

/** Moves; then one key, once or over and over down the list; then copy or quit. */
const BRISK_KEYS = /^[jk\d[\]]*(?:([^jk])(?:j*\1)*[jk]*)?[cq]?$/u;

/** No word starts with one letter three times. */
const PAST_DOUBT = /(.)(?:j*\1){2}/u;

/** As opposed to the name of a key, such as Enter. */
export function isCharacter(key: string): boolean {
  return [...key].length === 1;
}

export class Run {
  /** As it was typed. */
  text = "";
  isTyping = false;
  #keys = "";

  /** Its keys stand whatever follows, since what does not fit them starts another run. */
  get isPastDoubt(): boolean {
    return !this.isTyping && PAST_DOUBT.test(this.#keys);
  }

  get length(): number {
    return [...this.text].length;
  }

  /** `key` is the shortcut that the character stands for. */
  add(character: string, key = character.toLowerCase()): void {
    if (this.isPastDoubt && !BRISK_KEYS.test(this.#keys + key)) this.end();
    this.text += character;
    this.#keys += key;
    this.isTyping ||= !BRISK_KEYS.test(this.#keys);
  }

  end(): void {
    this.text = this.#keys = "";
    this.isTyping = false;
  }
}

/** Why the text of a prompt is to be confirmed. */
export function mayBeOneWord(key: string): string {
  return `Your text followed the key ${key} with no pause, so they may be one word.`;
}
