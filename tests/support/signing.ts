// A repository with signing on, and a person who runs the line that the program prints.
import assert from "node:assert/strict";
import { output } from "./observe.ts";
import { succeeded } from "./repo.ts";
import { Key } from "./ssh.ts";

export const SIGNERS = ".agents/decisions/allowed_signers";

/** A new key. It lives in .git, where it is no part of the repository's contents. */
export function keyIn(repo, name) {
  return Key.create(repo.path(`.git/${name}`));
}

export async function enlist(repo, name = "lead") {
  const key = await keyIn(repo, name);
  repo.write(SIGNERS, `${name} ${key.public}\n`, { append: true });
  return key;
}

export async function prepare(repo, batch, ...flags) {
  const stdin = JSON.stringify({ v: 1, ...batch });
  return `${succeeded(await repo.cli(["sign", "prepare", "--batch", "-", ...flags], { stdin }))}\n`;
}

/** The batch in a line that the program printed. */
export function batchIn(text) {
  const [, pieces] = /printf %s (?:\\\n)?('[^]*')\s+(?:\\\n)?\| sh -c/.exec(text) ??
    assert.fail(text);
  return JSON.parse([...pieces.matchAll(/'([^']*)'/g)].map(([, piece]) => piece).join(""));
}

/** Does in this process what the printed line does in a shell. */
export async function runLine(repo, key, text) {
  const flags = text.includes("sign apply --worktrees") ? ["--worktrees"] : [];
  const statement = await prepare(repo, batchIn(text), ...flags);
  const stdin = statement + await key.sign(statement);
  return output(
    await repo.cli(["sign", "apply", ...flags, "-"], { stdin }).then((result) => {
      succeeded(result);
      return result;
    }),
  );
}

/** Runs a command, and then the line that it prints. */
export async function signed(repo, key, ...args) {
  return runLine(repo, key, (await repo.cli(args)).stdout);
}
