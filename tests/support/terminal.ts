// A person at a terminal: one in this process, and a real one.
import assert from "node:assert/strict";
import { runCli } from "../../lib/cli/run.ts";
import { systemHost } from "../../lib/store/host.ts";
import { BUNDLE, PERSON_FLAGS } from "./repo.ts";
import { pathWithProgram } from "./shell.ts";

/** The steps that end a review from a card, and record its draft. */
export const FINISH = ["q", "y\r"];

/** All that the screen showed. A function among the steps runs while the review waits for a key. */
export async function review(repo, ...steps) {
  let shown = "";
  const screen = { isTerminal: true, columns: () => 200, write: (text) => shown += text };
  async function read() {
    while (typeof steps[0] === "function") await steps.shift()();
    const step = steps.shift();
    return step ? new TextEncoder().encode(step) : null;
  }
  const stdin = { isTerminal: true, setRaw() {}, read };
  const surroundings = {
    host: systemHost(),
    cwd: repo.root,
    stdin,
    stdout: screen,
    stderr: screen,
  };
  const code = await runCli(["review", "--by", "lead"], surroundings);
  // With signing on, the line that it prints has yet to be run.
  assert.equal(code, Number(shown.includes("ssh-keygen")), shown);
  return shown;
}

/** Runs a shell line on a real terminal, which util-linux's `script` provides. */
export function onTerminal(repo, line, env = {}) {
  const program = `"$DENO" run -q ${PERSON_FLAGS.join(" ")} "$BUNDLE"`;
  const child = new Deno.Command("script", {
    args: ["-qefc", line.replaceAll("decisionctl", program), "/dev/null"],
    cwd: repo.root,
    env: { SHELL: "/bin/sh", NO_COLOR: "", DENO: Deno.execPath(), BUNDLE, ...env },
    stdin: "piped",
    stdout: "piped",
  }).spawn();
  const [keys, screen] = [child.stdin.getWriter(), child.stdout.getReader()];
  let shown = "";
  return {
    press: (key) => keys.write(new TextEncoder().encode(key)),
    async waitFor(pattern) {
      while (!pattern.test(shown)) {
        const { value } = await screen.read();
        assert.ok(value, `the terminal closed after: ${shown}`);
        shown += new TextDecoder().decode(value);
      }
      return shown;
    },
    async [Symbol.asyncDispose]() {
      try {
        child.kill("SIGKILL");
      } catch { /* It has ended by itself. */ }
      await Promise.allSettled([child.status, keys.close(), screen.cancel()]);
    },
  };
}

const INTERACTIVE = { bash: "bash --norc -i", zsh: "zsh -f -i" };

/** An interactive shell at its prompt, with line editing and history expansion. */
export async function liveShell(repo, shell) {
  const env = {
    PATH: pathWithProgram(repo),
    HOME: repo.path(".git"),
    TERM: "xterm",
    NO_COLOR: "1",
  };
  const terminal = onTerminal(repo, INTERACTIVE[shell], env);
  // A shell asks for bracketed paste once it reads from the keyboard.
  await terminal.waitFor(/\[\?2004h/);
  return {
    ...terminal,
    /** Pastes as a terminal does, presses Enter, and returns the screen with the exit code. */
    async paste(text) {
      const keys = `\x1b[200~${text.replaceAll("\n", "\r")}\x1b[201~; echo "exit $?"\r`;
      const [shown] = await Promise.all([terminal.waitFor(/exit \d+/), terminal.press(keys)]);
      return shown;
    },
  };
}
