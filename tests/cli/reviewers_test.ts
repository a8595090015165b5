// Several reviewers with signing off: their queues, the warnings, the remembered name, the export.
import assert from "node:assert/strict";
import { Repo, succeeded } from "../support/repo.ts";

const REVIEWERS = ".agents/decisions/reviewers";

async function team(policy = "* lead\n/billing/ @Ann\n/auth/ bob\n/open/\n") {
  const repo = await Repo.create();
  repo.write(REVIEWERS, policy);
  return repo;
}

const rule = (repo, summary, scope, more = {}) => repo.record(1, { summary, scope, ...more });
const summaries = (items) => items.map(({ summary }) => summary).sort();

Deno.test("each reviewer has their own queue, and what matches nobody is in all of them", async () => {
  using repo = await team();
  await rule(repo, "billing", ["billing/**"]);
  await rule(repo, "both", ["billing/**", "auth/**"]);
  await rule(repo, "global");
  await rule(repo, "nobody's", ["open/**"]);
  const old = await rule(repo, "auth", ["auth/**"]);
  const waived = await rule(repo, "waived", ["auth/**"]);
  for (const id of [old, waived]) await repo.ok("ack", id, "--by", "bob");
  await rule(repo, "successor", ["billing/**"], { supersedes: old });
  await repo.ok(
    "waive",
    waived,
    "--agent",
    "worker",
    "--scope",
    "auth/old/**",
    "--reason",
    "Legacy",
  );
  const waiver = (await repo.json("review")).find(({ waives }) => waives).summary;

  for (
    const [name, expected] of Object.entries({
      ann: ["billing", "both", "nobody's", "successor"],
      "@Bob": ["both", "nobody's", "successor", waiver],
      lead: ["global", "nobody's"],
      stranger: ["nobody's"],
    })
  ) {
    assert.deepEqual(summaries(await repo.json("review", "--for", name)), expected.sort());
    assert.deepEqual(summaries((await repo.json("status", "--for", name)).open), expected);
  }
  assert.match(
    (await repo.cli(["status", "--for", "an"])).stderr,
    /an is not a reviewer.*lead, ann, bob/,
  );
  assert.match(await repo.ok("status", "--for", "ann"), /Waiting for ann: 4/);
  assert.deepEqual((await repo.json("list")).find(({ summary }) => summary === "both").reviewers, [[
    "ann",
  ], ["bob"]]);
});

Deno.test("a walk shows only that reviewer's cards", async () => {
  using repo = await team();
  const [theirs, own] = [
    await rule(repo, "Of auth", ["auth/**"]),
    await rule(repo, "Of billing", ["billing/**"]),
  ];
  const { stdout } = await repo.cli(["review", "--for", "ann", "--by", "ann"], {
    terminal: true,
    stdin: ["a", "y\r"],
  });
  assert.match(stdout, /Of billing[^]*Reviewers:? +ann[^]*end of the list[^]*Acknowledged D-/);
  assert.deepEqual([
    (await repo.json("show", own)).signoff,
    (await repo.json("show", theirs)).signoff,
  ], ["acknowledged", "pending"]);
});

Deno.test("anyone else's verdict counts, with a warning", async () => {
  using repo = await team();
  const id = await rule(repo, "billing", ["billing/**"]);
  const warning = async (...args) =>
    /warning: \w+ (is .* to review.*)/.exec((await repo.cli(args)).stderr)?.[1];
  assert.equal(await warning("ack", id, "--by", "bob"), "is for ann to review, and not for bob");
  assert.equal((await repo.json("show", id)).signoff, "acknowledged");
  assert.equal(await warning("ack", id, "--by", "ANN"), undefined);
  assert.equal(
    await warning("amend", id, "--scope", "auth/**", "--reason", "Moved"),
    "is also for bob to review",
  );
});

Deno.test("a name given once is used for later verdicts, and never for an event", async () => {
  using repo = await Repo.create();
  const [first, second, third] = [await repo.record(1), await repo.record(1), await repo.record(1)];
  const last = async (id) => (await repo.json("show", id)).history.at(-1).by;
  await repo.ok("ack", first, "--by", "ann");
  await repo.ok("revisit", first, "--note", "Still fine", "--by", "passer-by");
  assert.match((await repo.cli(["ack", second])).stderr, /as ann, the last name given with --by/);
  assert.equal(await last(second), "ann");
  await repo.ok("revisit", third, "--note", "Still fine");
  assert.equal(await last(third), "agent");

  const stdin = JSON.stringify({ v: 1, by: "bob", verdicts: [{ id: third, verdict: "ack" }] });
  succeeded(await repo.cli(["review", "--batch", "-"], { stdin }));
  assert.equal((await repo.json("show", third)).signed.by, "bob");
  assert.equal((await repo.cli(["ack", first, "--by", "two\nlines"])).code, 1);
  await repo.ok("reopen", third, "--reason", "Again");
  assert.equal((await repo.json("show", third)).verdict.by, "ann");

  await repo.ok("ack", first, "--by", "human");
  assert.doesNotMatch((await repo.cli(["ack", third])).stderr, /--by/);
  const { signed } = (await repo.json("list")).find(({ id }) => id === third);
  assert.deepEqual({ ...signed, ts: typeof signed.ts }, {
    by: "human",
    ts: "string",
    verified: false,
    signers: [],
  });
});

Deno.test("log --csv has every verdict, no formula, and leaves the last log's mark", async () => {
  using repo = await Repo.create();
  await repo.ok("log");
  const id = await repo.record(1, { summary: '=HYPERLINK("x"), a;+1', constraint: " @SUM(A1)" });
  const old = { id, ack_ts: "2020-01-01T00:00:00Z", by: "-2", note: "one\n=2" };
  repo.writeLines(".decisions/acks.jsonl", [old], { append: true });
  await repo.ok("retire", id, "--reason", "Gone", "--by", "ann");

  const rows = (await repo.ok("log", "--csv")).split("\n");
  assert.equal(rows.length, 3);
  assert.match(rows[0], /^time,verdict,by,signer,verified,counts,remark,note,/);
  assert.equal(
    rows[1],
    `2020-01-01T00:00:00Z,ack,'-2,,no,yes,,one =2,,${id},1,"'=HYPERLINK(""x""), a;'+1",' @SUM(A1),,retired,`,
  );
  assert.match(rows[2], /,retire,ann,,no,yes,,Gone,/);
  assert.equal((await repo.ok("log", "--csv", "--since", "2021-01-01")).split("\n").length, 2);
  assert.equal((await repo.json("log")).verdicts.length, 2);
});
