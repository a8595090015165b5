// At a terminal, keys act at once on a draft, and only its confirmation stores.
import assert from "node:assert/strict";
import { decisionOf, lacks, says, snapshotOf, storedLines } from "../../support/observe.ts";
import { mixedLedger, pendingRules } from "../../support/page_ledger.ts";
import { Repo } from "../../support/repo.ts";
import { enlist, runLine } from "../../support/signing.ts";
import { FINISH, review } from "../../support/terminal.ts";

function verdictsOn(repo, records) {
  const { decisions } = snapshotOf(repo);
  return records.map(({ id }) => decisions.get(id))
    .map(({ signoff, verdict }) => `${signoff} ${verdict?.note ?? ""}`.trim());
}

function queueOf(repo, count) {
  const { lines, records } = pendingRules(count);
  lines.writeLedger(repo);
  return records;
}

Deno.test("keys mean the same, one by one or together", async () => {
  for (
    const keys of [[..."arNo, we must not\r"], ["arNo, we must not\r"], ["ar", "No, we must not\r"]]
  ) {
    using repo = await Repo.create();
    const records = queueOf(repo, 2);
    says(
      await review(repo, ...keys, "y\r"),
      "end of the list",
      /reject .*Rule 1\n +No, we must not/,
    );
    assert.deepEqual(verdictsOn(repo, records), ["acknowledged", "rejected No, we must not"]);
  }
});

Deno.test("no stray word, run of keys or unmarked paste stores anything", async () => {
  using repo = await Repo.create({ inMemory: true });
  queueOf(repo, 2);
  const before = storedLines(repo);
  for (const words of ["aaaaaa", "any day", "okay", "a query", "ready", "are we sure"]) {
    await review(repo, ...words, "\r", "\r");
    await review(repo, `${words}\r`);
  }
  await review(repo, "aqy\r");
  assert.deepEqual(storedLines(repo), before);
});

Deno.test("a key asks before it replaces a verdict, and undo brings the old one back", async () => {
  for (
    const [keys, verdict] of [
      [["a", "a"], "rejected No"],
      [["a", "y", "b\r"], "acknowledged"],
      [["a", "y", "u\r"], "rejected No"],
      [["a", "y", "u\r", "z"], "acknowledged"],
      [["a", "y", "d\r", "z"], "acknowledged"],
    ]
  ) {
    using repo = await Repo.create();
    const records = queueOf(repo, 1);
    says(await review(repo, "r", "No\r", "b\r", ...keys, ...FINISH), "Replace that with Ack");
    assert.deepEqual(verdictsOn(repo, records), [verdict], keys.join());
  }
});

Deno.test("a narrowing and a choice are undone whole, also in a later review", async () => {
  using repo = await Repo.create();
  const { lines, rival, other, untriaged } = mixedLedger();
  lines.writeLedger(repo);
  const choose = ["s", "s", "a", "t", "y"];
  const narrow = ["s", "v", " only\r", "db/**\r", "\r"];
  const shown = await review(repo, ...choose, ...narrow, "q", "q\r");
  says(shown, /choose .*Sliding/, /As: Keep billing data in Postgres only \(db/, /reject .*Short/);
  await review(repo, "u", "u", ...FINISH);
  assert.deepEqual(verdictsOn(repo, [rival, other, untriaged]), [
    "acknowledged",
    "pending",
    "pending",
  ]);
  assert.deepEqual(decisionOf(repo, untriaged.id).successors, []);
});

Deno.test("a change after the list was shown records nothing, and is named", async () => {
  using repo = await Repo.create();
  const records = queueOf(repo, 2);
  const challenge = () => repo.ok("evidence", records[0].id, "--challenges", "It failed");
  const check = () => assert.deepEqual(verdictsOn(repo, records), ["pending", "pending"]);
  const shown = await review(repo, "a", "a", challenge, "y\r", check, "y\r");
  says(shown, "was refused", "New evidence challenges it: It failed");
  assert.deepEqual(verdictsOn(repo, records), ["pending", "acknowledged"]);
  says(await review(repo), "Changed since your verdict");
});

Deno.test("a scope is shown as it was read, with its warnings, before it is in the draft", async () => {
  using repo = await Repo.create();
  repo.write("src/auth/login.ts", "");
  await repo.record(1, { scope: ["src/auth/**"] });
  const typing = (scope) => review(repo, "v", "\r", "\x15", `${scope}\r`, "\x1b", "q");
  says(await typing("!src/auth/old/**"), "Except: src/auth/old/**", "Wider than before");
  says(await typing("'src/auht/**'"), "Applies to: src/auht/**", "did you mean 'src/auth/**'");
  says(await typing("src/auth/{a"), "do not pair up");
  says(await review(repo, "v", "\r", "\x15", "src/**\r", "\r"), "In your draft: widen");
});

Deno.test("with signing on, the draft stays until its line has been run", async () => {
  using repo = await Repo.create({ git: true });
  const records = queueOf(repo, 2);
  const key = await enlist(repo);
  await review(repo, "a", ...FINISH);
  await runLine(repo, key, await review(repo, ...FINISH));
  lacks(await review(repo, "q"), "goes on with");
  assert.equal(decisionOf(repo, records[0].id).signoff, "acknowledged");
});

Deno.test("a damaged draft is reported, and gives no verdict", async () => {
  using repo = await Repo.create();
  queueOf(repo, 1);
  repo.write(".decisions/local/person/review.json", '{"v":1,"entries":[{"verdict":"ack"}]}');
  says(await review(repo, "q"), "is damaged", "Nothing was recorded; 1 still open.\n");
});
