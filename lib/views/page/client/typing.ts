// Tells a word that is being typed from keys that are meant one by one. Many words start with a key
// that gives a verdict, so the first letter cannot be held back: the word's verdicts are undone.

/** Letters closer together than this may be one word. */
const WORD_GAP_MS = 700;

/** Moving, or one key over and over, is how a queue is worked through. No word starts before it. */
const MOVES = /^[jk\d[\]]$/;

/** No one means a verdict straight after going to the top, folding or copying, and all in a rush. */
const UNLIKELY = /.[gfc][arexotvn]$/;

export class Word<Checkpoint> {
  text = "";
  /** As things were before its first letter. */
  before?: Checkpoint;
  /** Once set, the rest of the word is no keys either. */
  isProse = false;
  private lastAt = -Infinity;

  /** Adds a character. `checkpoint` is asked for when it starts a word. */
  add(character: string, at: number, checkpoint: () => Checkpoint): void {
    const last = this.text.trimEnd().at(-1) ?? "";
    const isBreak = character === last || MOVES.test(last) || MOVES.test(character) ||
      /^\p{Ll}\p{Lu}$/u.test(last + character);
    if (at - this.lastAt > WORD_GAP_MS || (isBreak && !this.isProse)) this.end();
    if (this.text === "") this.before = checkpoint();
    this.text += character;
    this.lastAt = at;
  }

  /** A space alone starts no word, and shows nothing about one. */
  addSpace(): void {
    if (this.text !== "") this.text += " ";
  }

  end(): void {
    this.text = "";
    this.isProse = false;
  }

  get isUnlikely(): boolean {
    return UNLIKELY.test(this.text.toLowerCase());
  }
}
