// Single keys and one line of text from a terminal, for the commands that walk a list.
import { printable } from "../../views/shared/escape.ts";
import { lastColumns } from "../../views/terminal/width.ts";
import type { Surroundings } from "../surroundings.ts";

type Terminal = Pick<Surroundings, "stdin" | "stdout">;

const ESC = "\x1b";
const [PASTE_START, PASTE_END] = [`${ESC}[200~`, `${ESC}[201~`];
const [MARK_PASTES, STOP_MARKING_PASTES] = [`${ESC}[?2004h`, `${ESC}[?2004l`];
const CLEAR_LINE = `\r${ESC}[K`;

/** One escape sequence, one line ending or one character. */
const TOKEN = new RegExp(`${ESC}(?:\\[[0-?]*[ -/]*[@-~]|O.|[ -~])?|\\r\\n|[^]`, "gu");
const UNFINISHED_SEQUENCE = new RegExp(`${ESC}\\[[0-?]*$`);

const NAMES: Record<string, string> = {
  "\x03": "quit",
  "\x04": "quit",
  "\r": "enter",
  "\n": "enter",
  "\r\n": "enter",
  "\x7f": "backspace",
  "\b": "backspace",
  "\x15": "clear",
  "\x17": "erase_word",
  [ESC]: "escape",
  ...Object.fromEntries(["up", "down", "right", "left"].flatMap((name, index) => (
    ["[", "O"].map((lead) => [`${ESC}${lead}${"ABCD"[index]}`, name])
  ))),
};

function isText(token: string): boolean {
  return !/\p{Cc}/u.test(token);
}

/** A sequence with no name is no key. */
function keyOf(token: string): string | undefined {
  return isText(token) ? token : NAMES[token];
}

function edit(text: string, token: string): string {
  switch (NAMES[token]) {
    case "backspace":
      return text.replace(/\P{M}?\p{M}*$/u, "");
    case "erase_word":
      return text.replace(/\S*\s*$/, "");
    case "clear":
      return "";
    case "enter":
      return `${text} `;
    default:
      return isText(token) ? text + token : token === "\t" ? `${text} ` : text;
  }
}

/** The end of `text` that fits. Only its last part is measured, since a paste can be long. */
function tail(text: string, columns: number): string {
  return lastColumns(printable(text.slice(-4 * columns)), columns);
}

export class Keyboard {
  readonly #decoder = new TextDecoder();
  #hasQuit = false;
  /** What has arrived and was not asked for yet. */
  #ahead: string[] = [];

  constructor(private readonly terminal: Terminal) {}

  /** Ctrl-C, Ctrl-D or the end of input has come. From then on, nothing waits for a key. */
  get hasQuit(): boolean {
    return this.#hasQuit;
  }

  /**
   * The next key: its character, or "enter", "escape", "backspace", "up", "down", "left", "right"
   * or "quit". What the terminal marks as pasted is dropped.
   */
  async key(): Promise<string> {
    for (;;) {
      const tokens = await this.#burst();
      if (!tokens) return "quit";
      if (tokens.includes(PASTE_START)) continue;
      this.#ahead = tokens.slice(1);
      const key = keyOf(tokens[0]);
      if (key) return key;
    }
  }

  /** For keys that store. Several at once are dropped, since not every terminal marks a paste. */
  async loneKey(): Promise<string> {
    for (;;) {
      const tokens = await this.#burst();
      const key = tokens ? tokens.length === 1 && keyOf(tokens[0]) : "quit";
      if (key) return key;
    }
  }

  dropKeysAhead(): void {
    this.#ahead = [];
  }

  /**
   * One trimmed line that starts as `text`, or nothing after Escape or a quit. A paste's line
   * breaks become spaces.
   */
  async line(prompt: string, text = ""): Promise<string | undefined> {
    if (this.#hasQuit) return undefined;
    const { stdout } = this.terminal;
    stdout.write(`${printable(prompt)}\n> ${tail(text, stdout.columns() - 3)}`);
    for (let tokens; (tokens = await this.#burst()) && tokens.join("") !== ESC;) {
      text = tokens.reduce(edit, text);
      stdout.write(`${CLEAR_LINE}> ${tail(text, stdout.columns() - 3)}`);
      if (NAMES[tokens.at(-1)!] !== "enter") continue;
      stdout.write("\n");
      return text.trim();
    }
    stdout.write("\n");
    return undefined;
  }

  async #burst(): Promise<string[] | undefined> {
    return this.#ahead.length > 0 ? this.#ahead.splice(0) : await this.#read();
  }

  /** What arrived together, a whole paste included, or nothing once the person has quit. */
  async #read(): Promise<string[] | undefined> {
    let text = "";
    while (!this.#hasQuit) {
      // Reading from a terminal that was closed fails, where a pipe would end.
      const bytes = await this.terminal.stdin.read().catch(() => null);
      if (bytes) text += this.#decoder.decode(bytes, { stream: true });
      const tokens = text.match(TOKEN) ?? [];
      this.#hasQuit = !bytes || tokens.some((token) => NAMES[token] === "quit");
      const inPaste = text.lastIndexOf(PASTE_START) > text.lastIndexOf(PASTE_END);
      if (text && !this.#hasQuit && !inPaste && !UNFINISHED_SEQUENCE.test(text)) return tokens;
    }
    return undefined;
  }
}

/** Whether a person is there to press keys and read the answers. */
export function isInteractive({ stdin, stdout }: Terminal): boolean {
  return stdin.isTerminal && stdout.isTerminal;
}

/** Runs `work` with the terminal in raw mode, and restores it however that ends. */
export async function withKeyboard<T>(
  terminal: Terminal,
  work: (keyboard: Keyboard) => Promise<T>,
): Promise<T> {
  terminal.stdin.setRaw(true);
  try {
    terminal.stdout.write(MARK_PASTES);
    return await work(new Keyboard(terminal));
  } finally {
    // A terminal that was closed has no mode to restore.
    if (terminal.stdin.isTerminal) terminal.stdin.setRaw(false);
    if (terminal.stdout.isTerminal) terminal.stdout.write(STOP_MARKING_PASTES);
  }
}
