// The signed rules as committed Markdown, for an agent that lacks the program.
import assert from "node:assert/strict";
import { randomHex, Repo } from "../../support/repo.ts";

const FOLDER = ".decisions/rules";

function stated(repo) {
  return [...Deno.readDirSync(repo.path(FOLDER))].filter(({ name }) => name !== "README.md")
    .map(({ name }) => repo.read(`${FOLDER}/${name}`)).filter(Boolean).sort().join("");
}

Deno.test("a clone has the signed rules where AGENTS.md points, and no others", async () => {
  using repo = await Repo.create({ git: true });
  const id = await repo.record(1, {
    constraint: "Keep receipts",
    scope: ["billing"],
    forbid: ["rm"],
  });
  await repo.record(1, { constraint: "Nobody has signed this" });
  await repo.ok("ack", id);
  await repo.commit();
  await repo.git("clone", "-q", ".", "cloud");
  const clone = new Repo(repo.path("cloud"));
  assert.ok(clone.read("AGENTS.md").includes(`\`${FOLDER}/\``));
  assert.match(
    stated(clone),
    new RegExp(`^- Keep receipts — ${id}\\n  - Scope: billing\\n.*: rm\\n$`),
  );
  assert.match(await clone.ok("check", "--all"), /^Passed/m);
});

Deno.test("every verdict keeps the files current, and an unsigned successor ends nothing", async () => {
  using repo = await Repo.create();
  const id = await repo.record(1, { constraint: "Keep receipts" });
  await repo.ok("ack", id);
  await repo.ok("amend", id, "--scope", "billing", "--reason", "Only there");
  assert.match(stated(repo), /^- Keep receipts.*\n {2}- Scope: billing\n$/);
  const next = await repo.record(1, { constraint: "Keep invoices", supersedes: id });
  await repo.ok("generate");
  assert.match(stated(repo), /^- Keep receipts/);
  await repo.ok("ack", next);
  assert.match(stated(repo), /^- Keep invoices.*\n$/);
  await repo.ok("retire", next, "--reason", "Moved to the archive");
  assert.equal(stated(repo), "");
});

Deno.test("verdicts on two branches merge with no conflict, even with no merge driver", async () => {
  using repo = await Repo.create({ git: true });
  const words = "Keep every receipt of the billing service for seven years, in the archive bucket";
  const [old, shared, left, right] = [
    await repo.record(1, { constraint: words, forbid: ["deleteReceipt("] }),
    await repo.record(1, { constraint: "Both sign this" }),
    await repo.record(1, { constraint: "Left signs this" }),
    await repo.record(1, { constraint: "Right signs this" }),
  ];
  await repo.ok("ack", old);
  await repo.commit();
  async function onBranch(name, commands) {
    await repo.git("clone", "-q", ".", `.git/${name}`);
    const clone = new Repo(repo.path(`.git/${name}`));
    await clone.git("switch", "-qc", name);
    for (const args of commands) await clone.ok(...args);
    await clone.commit();
    await clone.git("push", "-q", "origin", name);
  }
  await onBranch("left", [["ack", shared], ["ack", left], [
    "amend",
    old,
    "--scope",
    "a",
    "--reason",
    "x",
  ]]);
  await onBranch("right", [["ack", shared], ["ack", right], ["retire", old, "--reason", "x"]]);
  repo.write(".git/info/attributes", "* merge=text\n");
  await repo.git("merge", "-q", "--no-edit", "left");
  await repo.git("merge", "-q", "--no-edit", "right");

  assert.match((await repo.cli(["generate", "--check"])).stdout, /\.decisions\/rules\//);
  await repo.ok("generate");
  assert.deepEqual(stated(repo).match(/^- \w+/gm), ["- Both", "- Left", "- Right"]);
});

Deno.test("redact takes a secret out of a rule's file, even if the ledger is damaged", async () => {
  using repo = await Repo.create();
  const secret = `sword_${randomHex(8)}`;
  await repo.ok("ack", await repo.record(1, { constraint: `Log in with ${secret}` }));
  repo.write(".decisions/briefings.jsonl", "junk\n");
  assert.equal((await repo.cli(["redact", "--secret-file", "-"], { stdin: secret })).code, 0);
  assert.equal(stated(repo), "");
});
