import assert from "node:assert/strict";
import { BRIEFING, Repo, storedRecord } from "../../support/repo.ts";
import { FINISH, onTerminal, review } from "../../support/terminal.ts";

const short = (id) => id.slice(13, 21);

/** Pending rules, in the order in which the queue shows them. */
function queueOf(repo, count) {
  const records = Array.from({ length: count }, (_, index) => (
    storedRecord(1, { ts: `2026-01-05T10:00:0${index}Z`, briefing: BRIEFING })
  ));
  repo.writeLines(`.decisions/active/${records[0].run}.jsonl`, records);
  return records.map(({ id }) => id);
}

async function verdictsOn(repo, ids) {
  const shown = await Promise.all(ids.map((id) => repo.json("show", id)));
  return shown.map(({ signoff, verdict }) => `${signoff} ${verdict?.note ?? ""}`.trim());
}

Deno.test("keys acknowledge, note, reject, skip, go back and quit", async () => {
  using repo = await Repo.create();
  const ids = queueOf(repo, 5);
  const shown = await review(
    repo,
    "z",
    "\r",
    "a",
    "n",
    "Agreed\r",
    "a",
    "s",
    "b",
    "r",
    "No\r",
    "s",
    ...FINISH,
  );
  assert.deepEqual(await verdictsOn(repo, ids), [
    "acknowledged",
    "acknowledged Agreed",
    "rejected No",
    "pending",
    "pending",
  ]);
  assert.deepEqual(shown.match(/\d(?= of 5)/g).join(""), "1234345");
  assert.match(shown, /Signing commits you to\n {2}Running one more service\.\n\nRule/);
  assert.match(shown, /3 verdicts, not recorded yet[^]*Rejected D-[^]*Waiting for a person: 2\n/);
  assert.equal(repo.lines(".decisions/acks.jsonl")[0].by, "lead");
});

Deno.test("going back puts a slip right", async () => {
  using repo = await Repo.create();
  const ids = queueOf(repo, 3);
  await review(repo, "a", "b", "r", "y", "A slip\r", "a", "b", "u", ...FINISH);
  assert.deepEqual(await verdictsOn(repo, ids), ["rejected A slip", "pending", "pending"]);
});

Deno.test("the draft survives every way of leaving, and half a reason is none", async () => {
  for (
    const end of [["q", "q\r"], ["q", "\x03"], ["\x03"], ["\x04"], [], ["r", "Becau", "\x03"], [
      "r",
      "Becau",
    ]]
  ) {
    using repo = await Repo.create();
    const ids = queueOf(repo, 2);
    await review(repo, "a", ...end);
    assert.deepEqual(await verdictsOn(repo, ids), ["pending", "pending"]);
    assert.match(
      await review(repo, ...FINISH),
      /This goes on with a draft of 1 verdict[^]*2 of 2/,
    );
    assert.deepEqual(await verdictsOn(repo, ids), ["acknowledged", "pending"]);
  }
});

Deno.test("a rejection needs a reason, a paste rules on nothing, and a secret is refused", async () => {
  using repo = await Repo.create();
  const ids = queueOf(repo, 1);
  const secret = `ghp_${"aB3x".repeat(9)}`;
  const shown = await review(
    repo,
    "r",
    "\r",
    "r",
    "\x1b",
    "\x1b[200~aaa\x1b[201~",
    "r",
    `${secret}\r`,
    "n",
    "Hm\r",
    "q",
  );
  assert.deepEqual(await verdictsOn(repo, ids), ["pending"]);
  assert.match(shown, /the note holds a possible secret/);
  assert.match(shown, /Nothing was recorded; 1 still open\. Your draft has 1 note/);
  assert.ok(!repo.read(".decisions/local/person/review.json").includes(secret));
  await review(repo, "a", "y\r");
  assert.deepEqual(await verdictsOn(repo, ids), ["acknowledged Hm"]);
});

Deno.test("no lock is held while it waits, and a decision that changed is shown again", async () => {
  using repo = await Repo.create();
  const ids = queueOf(repo, 1);
  const text = BRIEFING.replace("one more service", "a fleet");
  const reword = () =>
    repo.ok("add-briefing", "--id", ids[0], "--text", text, "--lock-timeout", "5");
  const check = async () => assert.deepEqual(await verdictsOn(repo, ids), ["pending"]);
  const shown = await review(repo, reword, "a", "y\r", check, "b\r", "a", "y\r");
  assert.match(shown, /Left out[^]*It has a new briefing[^]*Running a fleet/);
  assert.deepEqual(await verdictsOn(repo, ids), ["acknowledged"]);
});

Deno.test("a blocker comes first, and takes an answer", async () => {
  using repo = await Repo.create();
  queueOf(repo, 1);
  const blocker = await repo.record(1, { type: "blocker" });
  const shown = await review(repo, "a", "\r", "a", "30 days\r", ...FINISH);
  assert.deepEqual(await verdictsOn(repo, [blocker]), ["acknowledged 30 days"]);
  assert.match(shown, /\[a\] answer[^]*resolve-blocker/);
  assert.doesNotMatch(shown, /Still open/);
});

Deno.test("a rule under review shows its case, and is kept or retired", async () => {
  for (const [key, force] of [["e", "in_force"], ["x", "retired"]]) {
    using repo = await Repo.create();
    const id = await repo.record(1, { why: "Reports need joins", triggers: ["Reports move out"] });
    await repo.ok("ack", id);
    await repo.ok("evidence", id, "--supports", "Two new joins");
    await repo.ok("fire", id, "--reason", "We have a warehouse");
    const shown = await review(repo, "a", key, "Weighed it\r", "y\r");
    assert.match(shown, /need joins[^]*Reports move out[^]*a warehouse[^]*\+ supports.*Two new/);
    assert.match(
      shown,
      /\[e\] keep {2}\[x\] retire {2}\[v\] revise\n[^]*only for[^]*for a person: 0/,
    );
    assert.equal((await repo.json("show", id)).force, force);
  }
});

Deno.test("a successor shows the old rule, and says that it would wait again", async () => {
  using repo = await Repo.create();
  const [old] = queueOf(repo, 1);
  const next = await repo.record(1, { supersedes: old, constraint: "Keep it in files" });
  const shown = await review(repo, "r", "No\r", "y\r");
  assert.match(shown, /Still open:[^]*Waiting for a person: 1/);
  await review(repo, "a", "y\r");
  assert.match(shown, new RegExp(`old: Keep billing .*${short(old)}.*\n.*new: Keep it in files`));
  assert.deepEqual(await verdictsOn(repo, [next, old]), ["rejected No", "acknowledged"]);
});

async function signedRule(repo, constraint) {
  const id = await repo.record(1, { constraint });
  await repo.ok("ack", id);
  return id;
}

Deno.test("a card leads with each rule that signing ends, however far back", async () => {
  using repo = await Repo.create();
  const [far, near] = [await signedRule(repo, "Far rule"), await signedRule(repo, "Near rule")];
  const step = await repo.record(3, { supersedes: far });
  const end = await repo.record(3, { supersedes: step, also_supersedes: [near] });
  const lead = `Signing ends 2 standing rules\n  - Near rule (${short(near)})\n  - Far rule (`;
  assert.ok((await repo.ok("show", end)).includes(lead));
  const shown = await review(repo, "a", "y\r");
  assert.ok(shown.split("\n\n")[1].startsWith(lead), shown);
  assert.match(shown, /no standing rule takes its place/);
  assert.match(shown, /Acknowledged D-.*\nNo longer binds: Near rule.*\nNo longer binds: Far rule/);
});

Deno.test("a card names a signed rule that unsigned successors have displaced", async () => {
  using repo = await Repo.create();
  const step = await repo.record(1, { supersedes: await signedRule(repo, "Signed rule") });
  await repo.record(1, { supersedes: step });
  assert.match(await review(repo, "q"), /already displaced.*\n {2}- Signed rule/);
});

Deno.test("the card of a rejected record's successor says which rule stays", async () => {
  using repo = await Repo.create();
  const old = await signedRule(repo, "Rule A");
  const rejected = await repo.record(1, { supersedes: old, constraint: "Rule B" });
  await repo.ok("reject", rejected, "--reason", "No");
  await repo.record(1, { supersedes: rejected, constraint: "Rule C" });
  const shown = await review(repo, "a", "y\r");
  assert.match(shown, /Still binds.*\n {2}- Rule A[^]*old: Rule B \(\w+; rejected\)/);
  assert.doesNotMatch(shown, /Signing ends|No longer binds/);
});

Deno.test("a signature is refused if it would end a rule that the card did not name", async () => {
  using repo = await Repo.create();
  const old = await signedRule(repo, "Rule A");
  const step = await repo.record(3, { supersedes: old });
  await repo.ok("reject", step, "--reason", "No");
  await repo.record(3, { supersedes: step, rigor: "R2" });
  const shown = await review(
    repo,
    () => repo.ok("reopen", step, "--reason", "A slip"),
    "a",
    "b\r",
    "q",
  );
  assert.match(shown, /Still binds[^]*Signing it now ends[^]*Signing ends 1 standing rule/);
  assert.equal((await repo.json("show", old)).force, "in_force");
});

Deno.test("each verdict names the rules that it ended or brought back", async () => {
  using repo = await Repo.create({ git: true });
  const old = await signedRule(repo, "Rule A");
  const end = await repo.record(3, { supersedes: await repo.record(3, { supersedes: old }) });
  const other = await signedRule(repo, "Rule D");
  const changes = async (...words) =>
    (await repo.ok(...words)).match(/^(No longer binds|Binds again): .*/gm);
  const [ended, back] = ["No longer binds", "Binds again"]
    .map((lead) => [`${lead}: Rule A (${short(old)})`]);
  const reason = ["--reason", "Because"];
  assert.deepEqual(await changes("ack", end), ended);
  assert.equal(await changes("ack", end), null);
  assert.deepEqual(await changes("reopen", end, ...reason), back);
  assert.deepEqual(await changes("ack", end, "--worktrees"), ended);
  assert.deepEqual(await changes("reject", end, ...reason), back);
  assert.deepEqual(await changes("retire", old, ...reason), ended);
  assert.deepEqual(await changes("keep", old, ...reason), back);
  assert.deepEqual(await changes("amend", other, "--also-supersedes", old, ...reason), ended);
  const unlink = ["--payload", '{"also_supersedes":null}'];
  assert.deepEqual(await changes("amend", other, ...unlink, ...reason), back);
});

Deno.test("keeping one rival signs it and settles the other", async () => {
  using repo = await Repo.create();
  const old = await repo.record(3);
  const rule = await repo.record(1, { supersedes: old });
  const routine = storedRecord(3, { supersedes: old, ts: "2090-01-01T00:00:00Z" });
  repo.writeLines(`.decisions/active/${routine.run}.jsonl`, [routine]);
  const shown = await review(repo, "e", "Different services\r", "y\r");
  assert.match(shown, /Competes with[^]*acknowledge and keep both[^]*for a person: 0/);
  assert.doesNotMatch(shown, /2 of 2/);
  assert.equal((await repo.json("show", rule)).signoff, "acknowledged");
});

Deno.test("without a terminal it prints the queue, says how to rule and reads no key", async () => {
  using repo = await Repo.create();
  assert.match(await review(repo), /^Nothing waits/);
  const ids = queueOf(repo, 2);
  const before = repo.contents();
  const { code, stdout, stderr } = await repo.cli(["review"], { stdin: ["a", "a"] });
  assert.deepEqual([code, stdout.match(/^\w{8}/gm)], [0, ids.map(short)]);
  assert.match(stderr, /decisionctl ack ID/);
  assert.deepEqual((await repo.json("review")).map(({ id }) => id), ids);
  assert.deepEqual(repo.contents(), before);
});

const ON_LINUX = { ignore: Deno.build.os !== "linux" };

Deno.test(
  "on a real terminal, Ctrl-C keeps the draft and restores the mode",
  ON_LINUX,
  async () => {
    using repo = await Repo.create();
    const ids = queueOf(repo, 2);
    await using terminal = onTerminal(repo, 'decisionctl review; echo "exit $?"; stty -a');
    await terminal.waitFor(/finish/);
    await terminal.press("a");
    await terminal.waitFor(/2 of 2[^]*finish/);
    await terminal.press("\x03");
    assert.match(await terminal.waitFor(/icanon/), /draft has 1 verdict[^]*exit 0[^]* icanon/);
    await review(repo, ...FINISH);
    assert.deepEqual(await verdictsOn(repo, ids), ["acknowledged", "pending"]);
  },
);

Deno.test("closing a real terminal loses no verdict and leaves no lock", ON_LINUX, async () => {
  using repo = await Repo.create();
  const ids = queueOf(repo, 2);
  {
    await using terminal = onTerminal(repo, "decisionctl review");
    await terminal.waitFor(/finish/);
    await terminal.press("a");
    await terminal.waitFor(/2 of 2/);
  }
  await review(repo, ...FINISH);
  assert.deepEqual(await verdictsOn(repo, ids), ["acknowledged", "pending"]);
  assert.equal((await repo.cli(["generate"])).stderr, "");
});

Deno.test("look-ups use colour on a real terminal, unless NO_COLOR is set", ON_LINUX, async () => {
  using repo = await Repo.create();
  const [id] = queueOf(repo, 1);
  for (const words of ["status", "list", "search postgres", `show ${id}`, "lint --all"]) {
    for (const NO_COLOR of ["", "1"]) {
      await using terminal = onTerminal(repo, `decisionctl ${words}; echo END`, { NO_COLOR });
      assert.equal((await terminal.waitFor(/END/)).includes("\x1b[1m"), !NO_COLOR, words);
    }
  }
});
