// Each way to install, tried outside the checkout. These download packages and take a while, so they
// are not part of `deno task test`: run `deno task test:install`. They install the committed tree.
import assert from "node:assert/strict";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { execute, PROJECT, Repo, succeeded } from "../support/repo.ts";

const BINARY = Deno.env.get("DECISIONCTL_BINARY");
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

/** Takes a decision from `init` to its acknowledgement in another repository. */
async function useInAnotherRepository(command, { env = {}, fromSubfolder = true } = {}) {
  using repo = await Repo.create({ init: false, git: true });
  using elsewhere = await Repo.create({ init: false });
  const attempt = (cwd, ...args) => execute(command, args, { cwd: repo.path(cwd), env });
  const run = async (cwd, ...args) => succeeded(await attempt(cwd, ...args));
  repo.write("src/deep/file.txt", "");
  const cwd = fromSubfolder ? "src/deep" : ".";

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
    fromSubfolder: false,
  });
});

Deno.test("npm install of the packed tarball", async () => {
  using folder = await workshop();
  const packed = await inFolder(folder.path("source"), "npm", "pack", "--pack-destination", "..");
  Deno.removeSync(folder.path("source"), { recursive: true });
  const tarball = `./${packed.split("\n").at(-1)}`;
  await inFolder(folder.root, "npm", "install", "--global", "--prefix", "global", tarball);
  await useInAnotherRepository(folder.path("global/bin/decisionctl"));
});

Deno.test("npm install from a git URL", async () => {
  using folder = await workshop();
  folder.write("app/package.json", "{}");
  await inFolder(
    folder.path("app"),
    "npm",
    "install",
    `git+${pathToFileURL(folder.path("source"))}`,
  );
  Deno.removeSync(folder.path("source"), { recursive: true });
  await useInAnotherRepository(folder.path("app/node_modules/.bin/decisionctl"));
});

Deno.test("deno install -g from a clone", async () => {
  using folder = await workshop();
  await inFolder(folder.path("source"), Deno.execPath(), "task", "install", "--root", folder.root);
  await useInAnotherRepository(join(folder.root, "bin/decisionctl"), { env: WITH_DENO });
});
