// The program as it is shipped: the bundle, or the native binary that DECISIONCTL_BINARY names.
import { resolve } from "node:path";
import { BUNDLE, execute, PERSON_FLAGS, Repo, succeeded } from "./repo.ts";

export const BINARY = Deno.env.get("DECISIONCTL_BINARY") || undefined;

/** A new git repository with a ledger. A binary is copied in alone, and gets no PATH. */
export async function installed() {
  const repo = await Repo.create({ git: true, init: false });
  if (BINARY) {
    const program = repo.path(".git/decisionctl");
    // Another process copies it: a file that this one has open for writing could not be run.
    succeeded(await execute("cp", [resolve(BINARY), program]));
    repo.spawn = (args, { cwd = ".", ...options } = {}) =>
      execute(program, args, { cwd: repo.path(cwd), clearEnv: true, ...options });
  }
  repo.cli = repo.spawn;
  await repo.ok("init");
  return repo;
}

const quoted = (word) => `'${word.replaceAll("'", `'\\''`)}'`;

export const HAS_TERMINAL = Deno.build.os === "linux" &&
  await execute("script", ["--version"]).then(({ code }) => code === 0, () => false);

/** Runs a program at a pseudo-terminal, where Deno would ask for a missing permission. */
export async function atTerminal(repo, words) {
  const child = new Deno.Command("script", {
    args: ["--quiet", "--return", "--command", words.map(quoted).join(" "), "/dev/null"],
    cwd: repo.root,
    env: { NO_COLOR: "1", SHELL: "/bin/sh" },
    stdin: "piped",
    stdout: "piped",
  }).spawn();
  let stdout = "";
  for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
    stdout += text;
    if (!stdout.includes("Allow?")) continue;
    child.kill("SIGKILL");
    break;
  }
  const { code } = await child.status;
  await child.stdin.close().catch(() => {});
  return { code, stdout, stderr: "" };
}

export function denoRun(args, { flags = PERSON_FLAGS, script = BUNDLE } = {}) {
  return [Deno.execPath(), "run", "--quiet", ...flags, script, ...args];
}
