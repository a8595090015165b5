// Real processes that a test can signal.
import { join } from "node:path";
import { denoRun } from "./program.ts";
import { PERSON_FLAGS, PROJECT } from "./repo.ts";

export function start(repo, args, options) {
  const [program, ...words] = denoRun(args, options);
  const streams = { stdin: "piped", stdout: "piped", stderr: "piped" };
  const child = new Deno.Command(program, { args: words, cwd: repo.root, ...streams }).spawn();
  const [early, whole] = child.stdout.tee();
  const printed = early.getReader().read();
  const texts = [whole, child.stderr].map((stream) => new Response(stream).text());
  const ended = Promise.all([child.status, ...texts])
    .then(([{ code, signal }, stdout, stderr]) => ({ code, signal, stdout, stderr }));
  const finish = () => child.stdin.close().catch(() => {}).then(() => ended);
  return {
    pid: child.pid,
    printed,
    /** Closes its standard input and waits for its end. */
    finish,
    kill(signal) {
      try {
        child.kill(signal);
      } catch {
        // It has ended already.
      }
    },
    [Symbol.asyncDispose]() {
      this.kill("SIGKILL");
      return finish();
    },
  };
}

/** A process that holds the ledger's lock until it is finished or killed. */
export async function startHolder(repo, flags = PERSON_FLAGS) {
  const holder = start(repo, [], {
    flags: ["--config", join(PROJECT, "deno.json"), ...flags],
    script: join(PROJECT, "tests/support/holder.ts"),
  });
  if ((await holder.printed).done) throw new Error((await holder.finish()).stderr);
  return holder;
}
