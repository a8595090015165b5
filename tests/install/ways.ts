// Each way to install, tried outside the checkout. These download packages and take a while, so they
// are not part of `deno task test`: run `deno task test:install`. They install the committed tree.
import assert from "node:assert/strict";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { RUNTIME_NAMES } from "../../lib/agents/runtimes/mod.ts";
import { execute, PROJECT, Repo, succeeded } from "../support/repo.ts";

const BINARY = Deno.env.get("DECISIONCTL_BINARY");
const OTHER_TOOLS = ["@yarnpkg/cli-dist@4.19.0", "pnpm@12.31.0", "prettier@3.10.3"];
const WITH_DENO = { PATH: dirname(Deno.execPath()) + delimiter + Deno.env.get("PATH") };

/** A folder with a clone of the project in `source`. */
async function workshop() {
  const folder = await Repo.create({ init: false });
  await folder.git("clone", "--quiet", PROJECT, "source");
  return folder;
}

async function inFolder(cwd, program, ...args) {
  return succeeded(await execute(program, args, { cwd }));
}

/** The npm command finds its own Deno, and starts no Node. */
function withoutNode(folder) {
  return { env: { PATH: folder.path("nothing") }, reachesWorktrees: true };
}

/** Takes a decision from `init` to its acknowledgement in another repository. */
async function useInAnotherRepository(command, { env = {}, reachesWorktrees = false } = {}) {
  using elsewhere = await Repo.create({ init: false });
  await elsewhere.git("init", "--quiet", "my shop");
  const repo = new Repo(elsewhere.path("my shop"));
  // Yarn and debug terminals set such a preload.
  elsewhere.write("preload.cjs", "process.env.HOME;\n");
  const NODE_OPTIONS = `--require ${elsewhere.path("preload.cjs")}`;
  const attempt = (cwd, ...args) =>
    execute(command, args, { cwd: repo.path(cwd), env: { ...env, NODE_OPTIONS } });
  const run = async (cwd, ...args) => succeeded(await attempt(cwd, ...args));
  const cwd = "d/".repeat(32);
  repo.write(`${cwd}file.txt`, "");

  await run(".", "init");
  const runId = await run(cwd, "start-run", "--agent", "worker");
  const id = await run(
    cwd,
    ...["record", "--run", runId, "--agent", "worker", "--type", "choice", "--tier", "1"],
    ...["--summary", "Use Postgres", "--constraint", "Keep billing data in Postgres"],
  );
  await run(cwd, "generate");
  assert.match(repo.read("adr/summary.md"), /\(pending human confirmation\) .* in Postgres/);
  await run(cwd, "ack", id);
  assert.deepEqual(repo.lines(".decisions/acks.jsonl").map((ack) => ack.id), [id]);
  assert.doesNotMatch(repo.read("adr/summary.md"), /pending human confirmation/);

  await repo.commit();
  await repo.git("worktree", "add", "--quiet", "../task");
  const across = await attempt(".", "status", "--worktrees");
  assert.equal(across.code, reachesWorktrees ? 0 : 1, across.stderr);

  elsewhere.write("outside.jsonl", "");
  const outside = await attempt(".", "validate", elsewhere.path("outside.jsonl"));
  assert.equal(outside.code, 1);
  assert.match(outside.stderr, /no permission to read/);
}

Deno.test("the native binary", { ignore: !BINARY }, async () => {
  using folder = await Repo.create({ init: false });
  Deno.copyFileSync(BINARY, folder.path("decisionctl"));
  await useInAnotherRepository(folder.path("decisionctl"));
});

Deno.test("dist/decisionctl.js, by its shebang", async () => {
  using folder = await workshop();
  await inFolder(folder.path("source"), Deno.execPath(), "task", "build");
  Deno.renameSync(folder.path("source/dist/decisionctl.js"), folder.path("decisionctl.js"));
  Deno.removeSync(folder.path("source"), { recursive: true });
  await useInAnotherRepository(folder.path("decisionctl.js"), {
    env: WITH_DENO,
    reachesWorktrees: true,
  });
});

Deno.test("npm install of the packed tarball", async () => {
  using folder = await workshop();
  const packed = await inFolder(folder.path("source"), "npm", "pack", "--pack-destination", "..");
  Deno.removeSync(folder.path("source"), { recursive: true });
  const tarball = `./${packed.split("\n").at(-1)}`;
  const flags = ["--global", "--prefix", "my tools", "--ignore-scripts"];
  await inFolder(folder.root, "npm", "install", ...flags, tarball);
  await useInAnotherRepository(folder.path("my tools/bin/decisionctl"), withoutNode(folder));
  // What the command is on Windows.
  const viaNode = folder.path("my tools/lib/node_modules/decisionctl/tools/launcher/node.js");
  folder.write("via-node", `#!/bin/sh\nexec node '${viaNode}' "$@"\n`, { mode: 0o755 });
  await useInAnotherRepository(folder.path("via-node"), { reachesWorktrees: true });
});

Deno.test("Yarn and pnpm install the tarball, and what init writes passes Prettier", async () => {
  using folder = await workshop();
  const packed = await inFolder(folder.path("source"), "npm", "pack", "--pack-destination", "..");
  const tarball = folder.path(packed.split("\n").at(-1));
  await inFolder(folder.root, "npm", "install", "--prefix", "tools", ...OTHER_TOOLS);
  const registry = await inFolder(folder.root, "npm", "config", "get", "registry");
  const env = {
    YARN_NPM_REGISTRY_SERVER: registry,
    YARN_UNSAFE_HTTP_WHITELIST: new URL(registry).hostname,
    YARN_GLOBAL_FOLDER: folder.path("yarn-global"),
    YARN_ENABLE_IMMUTABLE_INSTALLS: "false",
  };
  for (const manager of ["yarn", "pnpm"]) {
    folder.write(`${manager}/package.json`, "{}\n");
    await folder.git("init", "--quiet", manager);
    const run = async (tool, ...args) => {
      const options = { cwd: folder.path(manager), env };
      return succeeded(
        await execute(folder.path(`tools/node_modules/.bin/${tool}`), args, options),
      );
    };
    await run(manager, "add", `decisionctl@file:${tarball}`);
    const command = manager === "yarn" ? "yarn decisionctl" : "decisionctl";
    const wiring = ["--for", ...RUNTIME_NAMES, "--command", command];
    const created = await run(manager, "decisionctl", "init", ...wiring);
    const paths = [...created.matchAll(/^(?:Created|Updated) (\S+)$/gm)].map(([, path]) => path);
    assert.ok(paths.length > 30, created);
    await run("prettier", "--check", "--ignore-unknown", ...paths);
    assert.match(await run(manager, "decisionctl", "context"), /No standing constraints/);
  }
});

Deno.test("npm install from a git URL", async () => {
  using folder = await workshop();
  folder.write("app/package.json", "{}");
  await inFolder(
    folder.path("app"),
    "npm",
    "install",
    "--allow-git=root",
    `git+${pathToFileURL(folder.path("source"))}`,
  );
  Deno.removeSync(folder.path("source"), { recursive: true });
  await useInAnotherRepository(
    folder.path("app/node_modules/.bin/decisionctl"),
    withoutNode(folder),
  );
});

Deno.test("deno install -g from a clone", async () => {
  using folder = await workshop();
  await inFolder(folder.path("source"), Deno.execPath(), "task", "install", "--root", folder.root);
  await useInAnotherRepository(join(folder.root, "bin/decisionctl"), { env: WITH_DENO });
});
