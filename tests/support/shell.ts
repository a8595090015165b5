// Runs scripts in a real shell that has the built program on its PATH.
import { delimiter } from "node:path";
import { BUNDLE, execute, PERSON_FLAGS } from "./repo.ts";

export function isOnPath(program) {
  return Deno.env.get("PATH").split(delimiter).some((folder) => {
    try {
      return Deno.statSync(`${folder}/${program}`).isFile;
    } catch {
      return false;
    }
  });
}

/** The command lives in .git, where it is no part of the repository's contents. */
export function pathWithProgram(repo) {
  const launcher = `#!/bin/sh\nexec "${Deno.execPath()}" run --quiet ${
    PERSON_FLAGS.join(" ")
  } "${BUNDLE}" "$@"\n`;
  repo.write(".git/bin/decisionctl", launcher, { mode: 0o755 });
  return repo.path(".git/bin") + delimiter + Deno.env.get("PATH");
}

export function runScript(repo, script, { shell = "bash", env = {} } = {}) {
  const PATH = pathWithProgram(repo);
  return execute(shell, ["-c", script], { cwd: repo.root, env: { PATH, ...env } });
}

/** The ```sh blocks of a Markdown text, as one script that stops at the first failure. */
export function scriptOf(markdown) {
  const blocks = [...markdown.matchAll(/^( *)```sh\n(.*?)^\1```$/gms)]
    .map(([, indent, block]) => block.replaceAll(new RegExp(`^${indent}`, "gm"), ""));
  return ["set -euo pipefail", ...blocks].join("\n");
}
