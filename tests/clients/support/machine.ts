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

  /** Returns a function that gives, once, the output of the last command if that succeeded. */
  logOutput() {
    const log = ".decisions/local/last_output";
    const [path, draft] = [this.repo.path(log), this.repo.path(`${log}.new`)];
    this.repo.write(`${log}.new`, "");
    this.uninstall();
    const script = `#!/bin/sh
      case $1 in hook | mcp) exec '${BUNDLE}' "$@" ;; esac
      '${BUNDLE}' "$@" >'${draft}' && cat '${draft}' && mv '${draft}' '${path}'`;
    this.home.write("bin/decisionctl", script, { mode: 0o755 });
    return () => {
      if (!this.repo.exists(log)) return undefined;
      const output = this.repo.read(log);
      Deno.removeSync(path);
      return output;
    };
  }

  /** A person runs the installed command in a checkout. */
  async person(checkout, ...args) {
    const options = { cwd: checkout.root, clearEnv: true, env: this.env };
    return succeeded(await execute(this.home.path("bin/decisionctl"), args, options));
  }

  /** Wires a second MCP server, `files`, beside ours in the project's settings. */
  addFileServer({ mcpSettings }) {
    const args = ["run", "-A", "--no-config", `${import.meta.dirname}/file_server.js`];
    const text = this.repo.read(mcpSettings);
    if (mcpSettings.endsWith(".toml")) {
      const table = `[mcp_servers.files]\ncommand = "deno"\nargs = ${JSON.stringify(args)}\n`;
      return this.repo.write(mcpSettings, `${text}\n${table}`);
    }
    const settings = JSON.parse(text);
    if (settings.mcp) settings.mcp.files = { type: "local", command: ["deno", ...args] };
    else settings.mcpServers.files = { command: "deno", args };
    this.repo.write(mcpSettings, JSON.stringify(settings));
  }

  /** Runs the command that `init --user` prints for the skill, if it prints one. */
  async copySkill(client) {
    const line = /^Run this.*\n(.*)/m.exec(await this.#userWiring(client))?.[1];
    if (line) await this.shell(line);
  }

  async shell(line) {
    const options = { cwd: this.repo.root, clearEnv: true, env: this.env };
    return succeeded(await execute("/bin/sh", ["-c", line], options));
  }

  #userWiring({ name }) {
    return this.shell(`decisionctl init --for ${name} --user 2>&1`);
  }

  /** Puts what `init --user` prints into the files that it names. False if it names none. */
  async wireUser(client) {
    const printed = await this.#userWiring(client);
    const files = [
      ...printed.matchAll(/^Add this to ~\/(\S+),.*\n([^]*?)(?=^Add this|^Run this|^Nothing)/gm),
    ];
    for (const [, path, text] of files) this.home.write(path, text);
    return files.length > 0;
  }

  [Symbol.dispose]() {
    this.home[Symbol.dispose]();
    this.repo[Symbol.dispose]();
  }
}
