// What two branches do with ADR files, once they are merged.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { PROJECT, Repo } from "../support/repo.ts";

const FOLDER = `${PROJECT}/tests/fixtures/adr/folder`;

/** The merge of ledgers that wrote to different files. */
function merge(into, from) {
  for (const folder of ["active", "events", "rulings"].map((name) => `.decisions/${name}`)) {
    if (from.exists(folder)) cpSync(from.path(folder), into.path(folder), { recursive: true });
  }
}

async function imported({ git = false } = {}) {
  const repo = await Repo.create({ git });
  if (git) await repo.commit();
  cpSync(FOLDER, repo.path("docs"), { recursive: true });
  const rows = await repo.json("adr", "import", "docs");
  const id = (file) => rows.find((row) => row.file.startsWith(file)).id;
  return Object.assign(repo, { id });
}

Deno.test("a folder that two branches imported counts once, with what each added", async () => {
  using ours = await imported();
  using theirs = await imported();
  const listed = async () => (await ours.json("list", "--status", "all")).length;
  const before = await listed();
  await ours.ok("context");
  for (const [repo, side] of [[ours, "ours"], [theirs, "theirs"]]) {
    await repo.ok("evidence", repo.id("0002"), "--supports", `Seen by ${side}`, "--by", "api");
  }
  await theirs.ok("topic", theirs.id("cache"), "--assign", "web-agent", "--by", "api");
  merge(ours, theirs);

  await ours.ok("validate");
  assert.equal(await listed(), before);
  for (const name of ["2", ours.id("0002"), theirs.id("0002")]) {
    assert.match(await ours.ok("show", name), /(?=[^]*Seen by ours)(?=[^]*Seen by theirs)/);
  }
  assert.match(await ours.ok("show", "cache"), /web-agent/);
  const again = await ours.json("adr", "import", "docs");
  assert.deepEqual([...new Set(again.map(({ change }) => change))], ["unchanged"]);

  for (const repo of [ours, theirs]) {
    await ours.ok("annotate", repo.id("0003"), "--tag", "x", "--by", "api");
  }
  await ours.ok("generate");
  assert.equal(ours.read(".decisions/ledger.tsv").match(/Queue orders/g).length, 1);
});

Deno.test("a successor on either branch ends the record of both", async () => {
  using ours = await imported();
  using theirs = await imported();
  await ours.record(2, { supersedes: ours.id("0002") });
  await theirs.record(2, { supersedes: theirs.id("0003") });
  merge(ours, theirs);
  const ended = JSON.stringify(await ours.json("list", "--status", "superseded"));
  for (const title of ["Queue orders", "請求書を保存する"]) assert.ok(ended.includes(title), title);
  assert.doesNotMatch(await ours.ok("list", "--status", "accepted"), /Queue orders|請求書/);
});

Deno.test("the gate passes a change that brings both imports", async () => {
  using ours = await imported({ git: true });
  using theirs = await imported();
  merge(ours, theirs);
  await ours.commit();
  const stdin = `${await ours.git("diff", "HEAD~")}\n`;
  const { code, stdout, stderr } = await ours.cli(["check", "--diff", "-"], { stdin });
  assert.equal(code, 0, stdout + stderr);
});

Deno.test("two long records with one number fail the check, also one at a time", async () => {
  using repo = await Repo.create();
  const sound = Deno.readTextFileSync(`${PROJECT}/tests/fixtures/adr/ADR-0001-use-postgres.md`);
  const files = ["use-postgres", "請求書"].map((name) => `doc/decisions/ADR-0001-${name}.md`);
  for (const file of files) repo.write(file, sound);
  const { code, stdout } = await repo.cli(["adr", "check", files[1]]);
  assert.equal(code, 1);
  assert.match(
    stdout,
    /請求書.md:1: has the same number as doc\/decisions\/ADR-0001-use-postgres.md/,
  );
  assert.doesNotMatch(stdout, /the file name must be/);
});

Deno.test("file names keep the letters of any script, and an agent may be named in one", async () => {
  using repo = await Repo.create();
  assert.match(await repo.ok("start-run", "--agent", "経理"), /^run-[\d-]+-agent-[\da-f]{12}$/);
  for (
    const [summary, slug] of [
      ["請求書をガイドで保存", "請求書をガイドで保存"],
      ["Новый Café: Größe", "новый-cafe-große"],
      ["हिन्दी में", "हिन्दी-में"],
      [`a${"𠮷".repeat(40)}`, `a${"𠮷".repeat(29)}`],
    ]
  ) {
    const file = await repo.ok("adr", "new", await repo.record(2, { summary }));
    assert.equal(file.replace(/^.*ADR-\d+-/, ""), `${slug}.md`);
  }
  await repo.ok("adr", "export");
  assert.ok(Object.keys(repo.contents("adr/pages/")).some((name) => name.includes("請求書")));
});
