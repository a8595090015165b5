// Choosing a rival, narrowing a rule and taking back a keep, without the page.
import assert from "node:assert/strict";
import { choicesFor, keyLegend } from "../../../lib/views/terminal/choices.ts";
import { Team } from "../../support/branches.ts";
import { assertState, decisionOf, lacks, refused, says } from "../../support/observe.ts";
import { BRIEFING, Repo, storedRecord, succeeded } from "../../support/repo.ts";
import { runScript } from "../../support/shell.ts";
import { batchIn, enlist, runLine, signed } from "../../support/signing.ts";
import { FINISH, review } from "../../support/terminal.ts";

/** Two successors of one signed rule, in the order of the queue. */
async function rivals(repo) {
  const old = await repo.record(1, { constraint: "Old rule" });
  await repo.ok("ack", old);
  for (const constraint of ["One", "Two"]) await repo.record(1, { supersedes: old, constraint });
  return (await repo.json("review")).map(({ id }) => id);
}

Deno.test("at a terminal, one key chooses a rival and says first what that ends", async () => {
  using repo = await Repo.create();
  const [first, second] = await rivals(repo);
  says(
    await review(repo, "n", "Simpler\r", "T", "y\r"),
    /Stops binding:.*\n.*draft: choose/,
    "person: 0",
  );
  assertState(repo, first, "acknowledged", "in_force", false);
  assert.match(decisionOf(repo, second).verdict.note, /was chosen instead: Simpler/);
});

Deno.test("rejecting the last rival says that the old rule comes back, in time to stop", async () => {
  using repo = await Repo.create();
  const [, second] = await rivals(repo);
  says(await review(repo, "r", "No\r", "r", "\x1b", ...FINISH), /Comes back:.* Old rule/);
  assertState(repo, second, "pending", "in_force", true);
});

Deno.test("with signing on, a choice does not reject a rival that was signed after it", async () => {
  using repo = await Repo.create({ git: true });
  const [, second] = await rivals(repo);
  const last = storedRecord(1, { ts: "2090-01-01T00:00:00Z" });
  repo.writeLines(`.decisions/active/${last.run}.jsonl`, [last]);
  const key = await enlist(repo);
  async function meanwhile() {
    await signed(repo, key, "ack", second);
  }
  const shown = await review(repo, "t", meanwhile, "a", "y\r");
  says(shown, "Left out", /Its rival .*Acknowledged by/);
  assert.deepEqual(batchIn(shown).verdicts.map(({ id }) => id), [last.id]);
});

Deno.test("the legend of keys fits a narrow terminal, and keeps each label whole", async () => {
  using repo = await Repo.create();
  const decision = decisionOf(repo, (await rivals(repo))[0]);
  const choices = choicesFor(decision);
  for (const columns of [80, 50]) {
    const legend = keyLegend(decision, choices, { hasNote: true, hasCode: true }, {
      style: { bold: String, cyan: String },
      columns,
    });
    assert.ok(legend.split("\n").every((line) => line.length < columns), legend);
    for (const { key, label } of choices) says(legend, `[${key}] ${label.toLowerCase()}`);
  }
});

Deno.test("a rule that is narrowed from another worktree binds its author in the new words", async () => {
  using team = await Team.create();
  const api = await team.worktree("api");
  const id = await api.record(1, { constraint: "No floats at all" });
  const narrowed = { constraint: "No floats for money" };
  const stdin = JSON.stringify({ v: 1, verdicts: [{ id, verdict: "ack", narrowed }] });
  succeeded(await team.main.cli(["review", "--worktrees", "--batch", "-"], { stdin }));
  await api.commit();
  await team.main.commit();
  async function assertNarrowed(repo) {
    const told = await repo.ok("context");
    says(told, "No floats for money");
    lacks(told, "No floats at all", "pending");
    await repo.ok("validate");
  }
  for (const repo of [api, team.main]) await assertNarrowed(repo);
  await team.main.git("merge", "--no-edit", "api");
  await assertNarrowed(team.main);
});

Deno.test("`ack --choose` also rejects a link that its rival's rejection uncovers", async () => {
  using repo = await Repo.create();
  const [first, second] = await rivals(repo);
  const third = await repo.record(1, { supersedes: second });
  await repo.ok("ack", first, "--choose");
  for (const id of [second, third]) assertState(repo, id, "rejected", "rejected", false);
  assert.deepEqual(await repo.json("review"), []);
});

for (const isSigning of [false, true]) {
  Deno.test(`at a terminal, a rule is narrowed and signed in one step; signing: ${isSigning}`, async () => {
    using repo = await Repo.create({ git: true });
    const key = isSigning && await enlist(repo);
    const wide = await repo.record(1, { constraint: "No floats", briefing: BRIEFING });
    const shown = await review(repo, "v", " for money\r", "src/pay/**\r", "\r", "y\r");
    if (key) await runLine(repo, key, shown);
    says(shown, /Starts binding:.* No floats for money \(for src\/pay/, "WHAT'S DECIDED");
    lacks(shown, "##");
    const [successor] = decisionOf(repo, wide).supersededBy;
    assertState(repo, successor.id, "acknowledged", "in_force", false);
    assert.deepEqual(successor.attributes.scope, ["src/pay/**"]);
    await repo.ok("validate");
  });

  Deno.test(`reopening a keep brings back the review, and leaves the signature; signing: ${isSigning}`, async () => {
    using repo = await Repo.create({ git: true });
    const key = isSigning && await enlist(repo);
    const give = (...args) => key ? signed(repo, key, ...args) : repo.ok(...args);
    const id = await repo.record(1);
    await give("ack", id, "Agreed");
    await repo.ok("fire", id, "--reason", "Too slow");
    await give("keep", id, "--reason", "Still right");
    await give("reopen", id, "--reason", "A slip");
    assertState(repo, id, "acknowledged", "under_review", true);
    assert.equal(decisionOf(repo, id).verdict.note, "Agreed");
    await give("keep", id, "--reason", "Right after all");
    assertState(repo, id, "acknowledged", "in_force", false);
  });
}

Deno.test("reopening a keep makes rivals compete again, and a second reopening unsigns", async () => {
  using repo = await Repo.create();
  const ids = await rivals(repo);
  for (const id of ids) await repo.ok("ack", id);
  await repo.ok("keep", ids[0], "--reason", "Both");
  await repo.ok("reopen", ids[0], "--reason", "A slip");
  for (const id of ids) assert.deepEqual(decisionOf(repo, id).queue, ["competing"]);
  await repo.ok("reopen", ids[0], "--reason", "Nor should I have signed");
  assert.deepEqual(decisionOf(repo, ids[0]).queue, ["competing", "needs_signoff"]);
});

Deno.test("a narrowing that changes nothing, or is not of a rule, is refused", async () => {
  using repo = await Repo.create();
  const [rule, note] = [await repo.record(1, { constraint: "Same" }), await repo.record(2)];
  for (
    const [entry, cause] of [
      [{ id: rule, narrowed: { constraint: "Same" } }, "already"],
      [{ id: rule, narrowed: { constraint: "Two\nlines" } }, "constraint"],
      [{ id: rule, verdict: "reject", note: "No", narrowed: { scope: ["a/**"] } }, "only an ack"],
      [{ id: note, narrowed: { constraint: "New" } }, "not a standing rule"],
    ]
  ) {
    const stdin = JSON.stringify({ v: 1, verdicts: [{ verdict: "ack", ...entry }] });
    says(await refused(repo, ["review", "--batch", "-"], { stdin }), "entry 1", cause);
  }
});

Deno.test("for a batch outside the repository, the advice is a command that works", async () => {
  using repo = await Repo.create({ git: true });
  using downloads = await Repo.create({ init: false });
  const id = await repo.record(1);
  downloads.write("batch (1).json", JSON.stringify({ v: 1, verdicts: [{ id, verdict: "ack" }] }));
  const args = ["review", "--batch", downloads.path("batch (1).json"), "--by", "the lead"];
  const [advice] = /^ +cat .*/m.exec(await refused(repo, args, { spawn: true }));
  succeeded(await runScript(repo, advice));
  assert.equal(decisionOf(repo, id).verdict.by, "the lead");
});
