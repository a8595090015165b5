// Several reviewers with signing off: their queues, the warnings, the remembered name, the export.
import assert from "node:assert/strict";
import { Repo } from "../support/repo.ts";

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
    assert.deepEqual(summaries((await repo.json("status", "--for", name)).open), expected.sort());
  }
  assert.match(
    (await repo.cli(["status", "--for", "an"])).stderr,
    /an is not a reviewer.*lead, ann, bob/,
  );
  assert.match(await repo.ok("status", "--for", "ann"), /Waiting for ann: 4/);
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
