import assert from "node:assert/strict";
import { Keyboard, withKeyboard } from "../../../lib/cli/interactive/keys.ts";

function terminalThatSends(...pieces) {
  const modes = [];
  const read = () => {
    const piece = pieces.shift() ?? null;
    if (piece instanceof Error) return Promise.reject(piece);
    return Promise.resolve(typeof piece === "string" ? new TextEncoder().encode(piece) : piece);
  };
  const stdout = { text: "", isTerminal: true, columns: () => 20, write: (t) => stdout.text += t };
  return { modes, stdin: { isTerminal: true, read, setRaw: (raw) => modes.push(raw) }, stdout };
}

async function keysBy(method, pieces) {
  const keyboard = new Keyboard(terminalThatSends(...pieces));
  const keys = [];
  for (let key; (key = await keyboard[method]()) !== "quit";) keys.push(key);
  return keys;
}

const keysOf = (...pieces) => keysBy("key", pieces);
const lineOf = (...pieces) => new Keyboard(terminalThatSends(...pieces)).line("Why?");
const pasted = (text) => `\x1b[200~${text}\x1b[201~`;

Deno.test("keys arrive as characters or names, and unknown sequences are dropped", async () => {
  assert.deepEqual(
    await keysOf("a", "\r", "\x1b[A", "\x1bOD", "\x1b[15~", "\x1ba", "\x1b", "\x1b[", "B", "決"),
    ["a", "enter", "up", "left", "escape", "down", "決"],
  );
});

Deno.test("pasted text is never taken for keys", async () => {
  const marked = [pasted("a"), "\x1b[200~", "a", "\x1b[201~", "s"];
  assert.deepEqual(await keysOf(...marked), ["s"]);
  assert.deepEqual(await keysBy("loneKey", ["a bad paste", ...marked]), ["s"]);
});

Deno.test("keys that arrive together come one by one, and a prompt gets the rest", async () => {
  const keyboard = new Keyboard(terminalThatSends("arNo", ", never\r"));
  assert.deepEqual([await keyboard.key(), await keyboard.key()], ["a", "r"]);
  assert.equal(await keyboard.line("Why?"), "No, never");
});

Deno.test("Ctrl-C, Ctrl-D, the end of input and a closed terminal quit for good", async () => {
  for (const end of ["\x03", "\x04", null, new Error("EIO")]) {
    assert.deepEqual(await keysOf("a", end, "b"), ["a"]);
    const keyboard = new Keyboard(terminalThatSends("half", end, "a"));
    assert.equal(await keyboard.line("Why?"), undefined);
    assert.equal(keyboard.hasQuit, true);
    assert.equal(await keyboard.key(), "quit");
  }
});

Deno.test("a line can be edited, pasted into and cancelled", async () => {
  assert.equal(await lineOf("o", "k", "😀", "\x7f", "e\u0301", "\x7f", "\x1b[D", "\r"), "ok");
  assert.equal(await lineOf("junk", "\x15", "one two", "\x17", "three\r"), "one three");
  assert.equal(await lineOf(pasted("one\r\ntwo\n"), "three", "\r"), "one two three");
  assert.equal(await lineOf("never mind", "\x1b", "\r"), undefined);
  assert.equal(await lineOf("\r"), "");
});

Deno.test("a character that arrives in two reads stays whole", async () => {
  const bytes = new TextEncoder().encode("決");
  assert.equal(await lineOf(bytes.slice(0, 1), bytes.slice(1), "\r"), "決");
});

Deno.test("raw mode is restored when the work fails", async () => {
  const terminal = terminalThatSends();
  await assert.rejects(withKeyboard(terminal, () => Promise.reject(new Error("failed"))), /failed/);
  assert.deepEqual(terminal.modes, [true, false]);
});
