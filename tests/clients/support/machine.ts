// An empty home, a PATH with decisionctl on it, and a git repository.
import { releasedRepo } from "../../release/fixture.ts";
import { BUNDLE, execute, Repo, succeeded } from "../../support/repo.ts";

export class Machine {
  /** Use with `using`. */
  static async create({ released = false } = {}) {
    const repo = released ? await releasedRepo() : await Repo.create({ init: false });
    await repo.git("init", "-q", "-b", "main");
    return new Machine(repo, new Repo(Deno.realPathSync(Deno.makeTempDirSync())));
  }

  constructor(repo, home) {
    Object.assign(this, { repo, home });
    home.write(".gitconfig", "[user]\nname = Test\nemail = test@example.invalid\n");
    for (const folder of ["bin", "tmp"]) Deno.mkdirSync(home.path(folder));
    Deno.symlinkSync(BUNDLE, home.path("bin/decisionctl"));
    Deno.symlinkSync(Deno.execPath(), home.path("bin/deno"));
    this.env = {
      HOME: home.root,
      TMPDIR: home.path("tmp"),
      PATH: `${home.path("bin")}:${Deno.env.get("DECISIONCTL_CLIENTS")}/bin:/usr/bin:/bin`,
      SHELL: "/bin/bash",
      LANG: "C.UTF-8",
      TERM: "xterm",
    };
  }

  uninstall() {
    Deno.removeSync(this.home.path("bin/decisionctl"));
  }

  /** A person runs the installed command in a checkout. */
  async person(checkout, ...args) {
    const options = { cwd: checkout.root, clearEnv: true, env: this.env };
    return succeeded(await execute(this.home.path("bin/decisionctl"), args, options));
  }

  /** Puts what `init --user` prints into the files that it names. False if it names none. */
  async wireUser({ name }) {
    const line = `decisionctl init --for ${name} --user 2>&1`;
    const options = { cwd: this.repo.root, clearEnv: true, env: this.env };
    const printed = succeeded(await execute("/bin/sh", ["-c", line], options));
    const files = [
      ...printed.matchAll(/^Add this to ~\/(\S+),.*\n([^]*?)(?=^Add this|^Nothing)/gm),
    ];
    for (const [, path, text] of files) this.home.write(path, text);
    return files.length > 0;
  }

  [Symbol.dispose]() {
    this.home[Symbol.dispose]();
    this.repo[Symbol.dispose]();
  }
}
