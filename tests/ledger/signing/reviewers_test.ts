// With signing on, only a decision's reviewers can rule on it.
import assert from "node:assert/strict";
import { Team } from "../../support/branches.ts";
import { assertState, lacks, output, PENDING, refused, says } from "../../support/observe.ts";
import { AGENT_FLAGS, Repo, succeeded } from "../../support/repo.ts";
import { plantStatement, plantVerdict, REVIEWERS, withReviewers } from "../../support/reviewers.ts";
import { enlist, runLine, signed } from "../../support/signing.ts";

const RETIRE = { kind: "retire", reason: "Gone" };
const BILLING = { constraint: "Use cents", scope: ["billing/**"] };
const BOTH = { constraint: "Audit all", scope: ["billing/**", "auth/**"] };

const queueOf = async (repo, name) =>
  (await repo.json("review", "--for", name)).map(({ id }) => id);

Deno.test("another signer's verdict is refused, and counts for nothing if it is stored", async () => {
  using repo = await Repo.create();
  const { ann, bob, lead } = await withReviewers(repo);
  const id = await repo.record(1, BILLING);
  for (const key of [bob, lead]) {
    await assert.rejects(signed(repo, key, "ack", id), /is for ann to review/);
  }
  assertState(repo, id, "pending", "in_force", true);
  await signed(repo, ann, "ack", id);
  const { signed: { by, verified, signers } } = (await repo.json("list"))[0];
  assert.deepEqual({ by, verified, signers }, { by: "human", verified: true, signers: ["ann"] });

  // A new process follows the cache, which must hold the verdict to the policy too.
  const context = async () => succeeded(await repo.spawn(["context"], { flags: AGENT_FLAGS }));
  await context();
  await plantVerdict(repo, bob, id, RETIRE);
  says(await context(), '] "Use cents"');
  says(await repo.ok("show", id), "signed by bob, who is not one of its reviewers");
  says(await repo.ok("log", "--csv"), ",retire,ann,bob,yes,no,");
  says(
    await refused(repo, ["retire", id, "--reason", "Gone", "--by", "bob"]),
    "is for ann to review",
  );
});

Deno.test("a successor, a waiver or a new scope is no way round a rule's reviewer", async () => {
  using repo = await Repo.create();
  const { ann, bob } = await withReviewers(repo);
  const id = await repo.record(1, BILLING);
  await signed(repo, ann, "ack", id);
  const waiver = await repo.ok(
    "waive",
    id,
    "--agent",
    "a",
    "--scope",
    "billing/x",
    "--reason",
    "Old",
  );
  await assert.rejects(signed(repo, bob, "ack", waiver), /is for ann to review/);
  says(
    await signed(repo, bob, "amend", id, "--scope", "auth/**", "--reason", "Mine"),
    "waits for ann",
  );
  assert.deepEqual((await repo.json("show", id)).scope, BILLING.scope);

  const narrowed = { constraint: "Mostly cents", scope: ["billing/tax/**"] };
  const stdin = JSON.stringify({ v: 1, verdicts: [{ id, verdict: "ack", narrowed }] });
  const line = (await repo.cli(["review", "--batch", "-"], { stdin })).stdout;
  await assert.rejects(runLine(repo, bob, line), /is for ann to review/);

  const next = await repo.record(3, { scope: ["auth/**"], supersedes: id });
  await signed(repo, bob, "ack", next);
  assert.equal((await repo.json("show", id)).force, "in_force");
  await signed(repo, ann, "ack", next);
  assert.equal((await repo.json("show", id)).force, "superseded");
});

Deno.test("a decision in two areas takes the same verdict from each", async () => {
  using repo = await Repo.create();
  const { ann, bob } = await withReviewers(repo);
  const id = await repo.record(1, BOTH);
  const first = await signed(repo, ann, "ack", id);
  says(first, "waits for bob");
  lacks(first, "Acknowledged");
  says(await repo.ok("context"), `${PENDING} "Audit all"`);
  assert.deepEqual([await queueOf(repo, "ann"), await queueOf(repo, "bob")], [[], [id]]);
  says(await signed(repo, bob, "ack", id), "Acknowledged");
  assert.deepEqual((await repo.json("show", id)).signed.signers.sort(), ["ann", "bob"]);

  await signed(repo, ann, "retire", id, "--reason", "Gone");
  assertState(repo, id, "acknowledged", "in_force", true);
  await signed(repo, bob, "keep", id, "--reason", "Still needed");
  assertState(repo, id, "acknowledged", "in_force", false);
  await signed(repo, bob, "retire", id, "--reason", "Gone after all");
  assertState(repo, id, "acknowledged", "in_force", true);
  const { stdout } = await repo.cli(["review", "--for", "ann"], {
    terminal: true,
    stdin: ["x", "Agreed\r", "y\r"],
  });
  await runLine(repo, ann, stdout);
  assertState(repo, id, "acknowledged", "retired", false);
});

Deno.test("editing or deleting the policy frees no rule, and voids no verdict", async () => {
  using repo = await Repo.create();
  const { ann, bob } = await withReviewers(repo);
  const id = await repo.record(1, BILLING);
  await signed(repo, ann, "ack", id);
  await plantVerdict(repo, bob, id, RETIRE);

  repo.write(REVIEWERS, "* bob\n");
  assertState(repo, id, "acknowledged", "in_force", false);
  says(await refused(repo, ["retire", id, "--reason", "Gone"]), "has not been approved");
  says(output(await repo.cli(["validate"])), "not the policy in force");
  await assert.rejects(signed(repo, bob, "sign", "enrol"), /is for lead to approve/);
  await plantStatement(repo, bob, { reviewers: { number: 2, policy: [["*", "bob"]], keeps: [] } });
  assertState(repo, id, "acknowledged", "in_force", false);

  Deno.removeSync(repo.path(REVIEWERS));
  await assert.rejects(signed(repo, bob, "retire", id, "--reason", "Gone"), /is for ann to review/);
  assertState(repo, id, "acknowledged", "in_force", false);
});

Deno.test("an approved change keeps the verdicts so far, and decides those to come", async () => {
  using repo = await Repo.create();
  const { ann, bob, lead } = await withReviewers(repo);
  const [id, wide] = [await repo.record(1, BILLING), await repo.record(1, BOTH)];
  await signed(repo, ann, "ack", id);
  await signed(repo, bob, "ack", wide);
  repo.write(REVIEWERS, "* lead\n/billing/ bob\n/auth/ bob\n");
  const enrolment = await repo.cli(["sign", "enrol"]);
  assert.match(
    enrolment.stderr,
    /go on counting:\n.*signed by ann.*\n.*begin to count:\n.*signed by bob/,
  );
  says(await runLine(repo, lead, enrolment.stdout), `Signed ${REVIEWERS}`);
  for (const one of [id, wide]) assertState(repo, one, "acknowledged", "in_force", false);
  await assert.rejects(signed(repo, ann, "retire", id, "--reason", "Gone"), /is for bob to review/);
  await signed(repo, bob, "retire", id, "--reason", "Gone");
  assertState(repo, id, "acknowledged", "retired", false);
});

Deno.test("enrolment takes over the earlier verdicts of every area, but for those left out", async () => {
  using repo = await Repo.create();
  const [id, forged] = [await repo.record(1, BILLING), await repo.record(1)];
  for (const one of [id, forged]) await repo.ok("ack", one);
  const lead = await enlist(repo);
  repo.write(REVIEWERS, "* lead\n/billing/ ann\n");
  await signed(repo, lead, "sign", "enrol", "--except", forged);
  assertState(repo, id, "acknowledged", "in_force", false);
  assertState(repo, forged, "pending", "in_force", true);
});

Deno.test("two reviewers can sign from two worktrees, whose branches lack the policy", async () => {
  using team = await Team.create();
  const { main } = team;
  const [api, ui] = [await team.worktree("api"), await team.worktree("ui")];
  const { ann, bob } = await withReviewers(main);
  const [id, other] = [await api.record(1, BOTH), await api.record(1, BILLING)];
  await signed(main, ann, "ack", id, "--worktrees");
  lacks(await ui.ok("context"), "Audit all");
  says(await api.ok("context"), `${PENDING} "Audit all"`);
  await assert.rejects(signed(api, bob, "ack", other), /is for ann to review/);
  await signed(api, bob, "ack", id);
  for (const checkout of [main, api, ui]) says(await checkout.ok("context"), '] "Audit all"');
});
