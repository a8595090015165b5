// A person at a terminal: one in this process, and a real one.
import assert from "node:assert/strict";
import { runCli } from "../../lib/cli/run.ts";
import { systemHost } from "../../lib/store/host.ts";
import { BUNDLE, PERSON_FLAGS } from "./repo.ts";

/** All that the screen showed. A function among the steps runs while the review waits for a key. */
export async function review(repo, ...steps) {
  let shown = "";
  const screen = { isTerminal: true, columns: () => 200, write: (text) => shown += text };
  async function read() {
    while (typeof steps[0] === "function") await steps.shift()();
    return steps.length > 0 ? new TextEncoder().encode(steps.shift()) : null;
  }
  const stdin = { isTerminal: true, setRaw() {}, read };
  const surroundings = {
    host: systemHost(),
    cwd: repo.root,
    stdin,
    stdout: screen,
    stderr: screen,
  };
  assert.equal(await runCli(["review", "--by", "lead"], surroundings), 0, shown);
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
