// Signed verdicts: giving them, enrolling, retiring keys and redacting.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parseStatement } from "../../../lib/model/signing/statement.ts";
import {
  ACKS,
  assertState,
  lacks,
  linesIn,
  output,
  plantRun,
  refused,
  says,
} from "../../support/observe.ts";
import { holds } from "../../support/properties.ts";
import { BRIEFING, Repo, succeeded } from "../../support/repo.ts";
import { isOnPath, runScript } from "../../support/shell.ts";
import {
  batchIn,
  enlist,
  keyIn,
  prepare,
  runLine,
  signed,
  SIGNERS,
} from "../../support/signing.ts";
import { hardwareKey, sshAccepts } from "../../support/ssh.ts";

const WHY = ["--reason", "Because"];
const ackOf = (...ids) => ({ verdicts: ids.map((id) => ({ id, verdict: "ack" })) });
const apply = ["sign", "apply", "-"];
const at = (time) => ({ now: () => new Date(time) });

async function states(repo) {
  return (await repo.json("list")).map(({ id, signoff, force, scope, queue }) => (
    { id, signoff, force, scope, queue }
  ));
}

/** Runs commands as they ran before the list was there. */
async function unsigned(repo, ...commands) {
  const list = repo.read(SIGNERS);
  Deno.removeSync(repo.path(SIGNERS));
  for (const command of commands) await repo.ok(...command);
  repo.write(SIGNERS, list);
}

Deno.test("the three steps store a verdict whose signature ssh-keygen accepts too", async () => {
  using repo = await Repo.create();
  const key = await enlist(repo);
  const old = await repo.record(1, { constraint: "Use MySQL" });
  const id = await repo.record(1, { scope: ["db/**"], supersedes: old, summary: "Größe \u202e" });
  const statement = await prepare(repo, { by: "Lead", ...ackOf(id) });
  says(
    statement,
    "Keep billing data in Postgres",
    '["db/**"]',
    /ends: .*Use MySQL/,
    "Größe \\u202e",
  );
  repo.write(".git/statement", statement);
  repo.write(".git/statement.sig", await key.sign(statement));
  const args = ["sign", "apply", ".git/statement", ".git/statement.sig"];
  says(await repo.ok(...args), `Acknowledged ${id}`);
  const { signoff, verdict } = await repo.json("show", id);
  assert.deepEqual([signoff, verdict.by, verdict.signer], ["acknowledged", "Lead", "lead"]);
  says(await repo.ok("show", id), "signed with the key of lead");
  assert.deepEqual(repo.lines(ACKS).map((line) => line.id), [id]);

  const stored = repo.contents(".decisions/rulings/");
  says(await repo.ok(...args), "already applied");
  assert.deepEqual(repo.contents(".decisions/rulings/"), stored);
  const line = linesIn(repo, "rulings").find(({ kind }) => kind === "signature");
  const list = repo.read(SIGNERS);
  assert.ok(await sshAccepts(repo, list, "lead", line.statement, `${line.signature}\n`));
});

Deno.test("a statement may be saved with CRLF or a BOM before it is signed, but not after", async () => {
  using repo = await Repo.create();
  const key = await enlist(repo);
  const resaved = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
  for (const isBefore of [true, false]) {
    const id = await repo.record(1);
    const statement = await prepare(repo, ackOf(id));
    const signature = await key.sign(isBefore ? resaved(statement) : statement);
    const armoured = resaved(signature).slice(1);
    const stdin = resaved(statement) + armoured;
    if (!isBefore) says(await refused(repo, apply, { stdin }), "not valid", "as it is");
    succeeded(await repo.cli(apply, { stdin: isBefore ? stdin : statement + armoured }));
    assert.equal((await repo.json("show", id)).signoff, "acknowledged");
  }
  for (const path of Object.keys(repo.contents()).filter((name) => /jsonl$|signers$/.test(name))) {
    repo.write(path, resaved(repo.read(path)));
  }
  assert.deepEqual(
    (await states(repo)).map(({ signoff }) => signoff),
    Array(2).fill("acknowledged"),
  );
});

Deno.test("what cannot be verified is refused with its cause, and changes nothing", async () => {
  using repo = await Repo.create();
  const id = await repo.record(1);
  says(await refused(repo, ["sign", "enrol"]), "signing is off");
  const [key, stranger] = [await enlist(repo), await keyIn(repo, "stranger")];
  const token = await hardwareKey("ed25519");
  repo.write(SIGNERS, `token ${token.public}\n`, { append: true });
  const statement = await prepare(repo, ackOf(id));
  const lying = statement.replace("Keep billing data in Postgres", "Something harmless");
  const cases = [
    [statement + await stranger.sign(statement), /not in .*allowed_signers/],
    [statement + await key.sign(statement, "git"), /-n decisionctl/],
    [statement.replace("ack ", "reject ") + await key.sign(statement), /not a signature of this/],
    [statement + await token.sign(statement, { touched: false }), /not touched/],
    [lying + await key.sign(lying), /not a statement/],
    [statement, /ssh-keygen -Y sign/],
  ];
  for (const [stdin, cause] of cases) says(await refused(repo, apply, { stdin }), cause);

  await repo.ok("add-briefing", "--id", id, "--text", BRIEFING);
  const stdin = statement + await token.sign(statement);
  says(await refused(repo, apply, { stdin }), /changed since it was shown/);
  await signed(repo, token, "ack", id);
  assert.equal((await repo.json("show", id)).verdict.signer, "token");
});

Deno.test("each verdict command stores nothing, and prints a line that gives that verdict alone", async () => {
  using repo = await Repo.create();
  const key = await enlist(repo);
  const [id, other] = [await repo.record(1, { scope: ["a/**"] }), await repo.record(1)];
  await unsigned(repo, ["ack", other]);
  const steps = [
    [["ack", id, "It's $fine"], { signoff: "acknowledged" }],
    [["amend", id, "--scope", "b/**", ...WHY], { scope: ["b/**"], signoff: "acknowledged" }],
    [["retire", id, ...WHY], { force: "retired" }],
    [["keep", id, ...WHY], { force: "in_force" }],
    [["reject", id, ...WHY], { force: "rejected" }],
    [["reopen", id, ...WHY], { signoff: "pending" }],
  ];
  for (const [args, expected] of steps) {
    const text = await refused(repo, args);
    lacks(text, /Acknowledged|Amended|Retired|Kept|Rejected|Reopened/);
    await runLine(repo, key, text);
    const shown = await repo.json("show", id);
    assert.deepEqual({ ...shown, ...expected }, shown);
  }
  assertState(repo, other, "pending", "in_force", true);
});

Deno.test("the line works as it is printed, in each shell", async () => {
  using repo = await Repo.create({ git: true });
  await repo.git("config", "decisionctl.key", (await enlist(repo)).path);
  for (const shell of ["bash", "zsh", "fish"].filter(isOnPath)) {
    const [id, note] = [await repo.record(1), `It's "$HOME" \\n \`id\` 100%s é`];
    const { stdout } = await repo.cli(["ack", id, note]);
    assert.equal(stdout.trim().split("\n").length, 1);
    says(succeeded(await runScript(repo, stdout, { shell })), `Acknowledged ${id}`);
    assert.equal((await repo.json("show", id)).verdict.note, note);
  }
});

Deno.test("a terminal review ends with one line for its verdicts, and the page copies the same", async () => {
  using repo = await Repo.create();
  const key = await enlist(repo);
  const { ids } = plantRun(repo, 5, [[1], [1], [1]]);
  const keys = ["a", "b", "r", "y", "No\r", "s", "a", "y\r"];
  const text = await refused(repo, ["review", "--by", "Lead"], { terminal: true, stdin: keys });
  assert.deepEqual(batchIn(text).verdicts.map(({ id, verdict }) => [id, verdict]), [
    [ids[0], "reject"],
    [ids[2], "ack"],
  ]);
  await runLine(repo, key, text);
  assert.equal((await repo.json("show", ids[2])).verdict.by, "Lead");
  assert.equal(linesIn(repo, "rulings").filter(({ kind }) => kind === "signature").length, 1);
  says(repo.read("review.html"), /"batchCommand":"sh -c .*sign prepare.*ssh-keygen.*sign apply/);
});

Deno.test("an unsigned or altered verdict confirms and ends nothing, and is shown as unverified", async () => {
  using repo = await Repo.create();
  const key = await enlist(repo);
  const [id, other] = [await repo.record(1), await repo.record(1)];
  await signed(repo, key, "ack", id);
  const before = await states(repo);
  await unsigned(
    repo,
    ["ack", other],
    ["amend", id, "--scope", "none", ...WHY],
    ["retire", id, ...WHY],
    ["reject", id, ...WHY],
  );
  const ack = linesIn(repo, "rulings").find(({ kind, on }) => kind === "ack" && on === id);
  repo.writeLines(".decisions/rulings/copy.jsonl", [{
    ...ack,
    id: `E-${"a".repeat(32)}`,
    on: other,
  }]);
  assert.deepEqual(await states(repo), before);
  says(await repo.ok("show", id), /Unverified.*\n(.*\n)*.*Retired by human/);
  assert.equal((await repo.json("show", id)).unverified.length, 3);
  says(output(await repo.cli(["validate"])), /warning: .*no valid signature/);

  const { file } = await repo.json("show", id);
  repo.write(file, repo.read(file).replace("Keep billing data", "Keep no data"));
  assertState(repo, id, "pending", "in_force", true);
});

Deno.test("enrolment shows the earlier verdicts, and one signature restores every state", async () => {
  using repo = await Repo.create();
  const { ids } = plantRun(repo, 5, [[1], [1], [1], [1], [3, { type: "blocker" }]]);
  repo.writeLines(ACKS, [
    { id: ids[0], ack_ts: "2026-01-06T12:00:00.5+02:00", by: "first", note: null },
    { id: ids[1], ack_ts: "2026-01-06T10:00:00Z", by: "first" },
  ]);
  const old = { v: 1, id: `E-${"a".repeat(32)}`, ts: "2026-01-07T10:00:00Z", by: "second" };
  repo.writeLines(".decisions/rulings/old.jsonl", [
    { ...old, kind: "reject", on: ids[1], reason: "Too costly" },
  ]);
  for (const args of [["retire", ids[0], ...WHY], ["reject", ids[2], ...WHY], ["ack", ids[2]]]) {
    await repo.ok(...args);
  }
  await repo.ok("amend", ids[2], "--scope", "db/**", ...WHY);
  await repo.ok("ack", ids[4], "Thirty days");
  const before = await states(repo);

  const key = await enlist(repo);
  assert.ok((await states(repo)).every(({ signoff }) => signoff === "pending"));
  const text = output(await repo.cli(["sign", "enrol"]));
  says(text, "Rejected by second on 2026-01-07: Too costly", "Keep billing data", "8 earlier");
  await unsigned(repo, ["ack", ids[3]]);
  await runLine(repo, key, text);
  assert.deepEqual(await states(repo), before);
  const { verdict, unverified } = await repo.json("show", ids[1]);
  assert.deepEqual([verdict.by, verdict.ts, unverified], ["second", old.ts, undefined]);
  // Approving a new list later does not sweep up what is unsigned.
  assert.equal(batchIn(await repo.ok("sign", "enrol")).restate, undefined);
  assert.equal(batchIn(await repo.ok("sign", "enrol", "--earlier")).restate.length, 1);
});

Deno.test("one signature adopts more verdicts than a usual line could hold", async () => {
  using repo = await Repo.create();
  const { ids } = plantRun(repo, 5, Array(140).fill([1]));
  const note = "Agreed. ".repeat(240);
  repo.writeLines(
    ACKS,
    ids.map((id) => ({ id, ack_ts: "2026-01-06T10:00:00Z", by: "lead", note })),
  );
  await signed(repo, await enlist(repo), "sign", "enrol");
  assert.equal((await repo.json("status")).pending_rules, 0);
});

Deno.test("a retired key keeps its earlier verdicts and gives no more, and a deleted one has none", async () => {
  using repo = await Repo.create();
  const key = await enlist(repo);
  const [id, later] = [await repo.record(1), await repo.record(1)];
  const host = at("2026-02-01T00:00:00Z");
  async function backdated(id) {
    const stdin = JSON.stringify({ v: 1, ...ackOf(id) });
    const { stdout } = await repo.cli(["sign", "prepare", "--batch", "-"], { stdin, host });
    return stdout + await key.sign(stdout);
  }
  succeeded(await repo.cli(apply, { stdin: await backdated(id), host }));
  repo.write(SIGNERS, `lead valid-before="20260301Z" ${key.public}\n`);
  assertState(repo, id, "acknowledged", "in_force", false);
  const options = { stdin: await backdated(later), host: at("2026-04-01T00:00:00Z") };
  says(await refused(repo, apply, options), "retired");
  repo.write(SIGNERS, "lead ssh-ed25519 damaged\n");
  assertState(repo, id, "pending", "in_force", true);
  says(output(await repo.cli(["validate"])), `${SIGNERS}:1: warning`, "not allowed to sign");
});

Deno.test("a signature outlives a redaction, which takes a new one only for signed words", async () => {
  using repo = await Repo.create();
  const key = await enlist(repo);
  const fields = { why: "Try hunter-one", briefing: `${BRIEFING} hunter-one` };
  const ids = [await repo.record(1, fields), await repo.record(1, { constraint: "No hunter-two" })];
  const statement = await prepare(repo, ackOf(...ids));
  succeeded(await repo.cli(apply, { stdin: statement + await key.sign(statement) }));
  const redact = async (stdin) =>
    output(await repo.cli(["redact", "--secret-file", "-"], { stdin }));

  lacks(await redact("hunter-one"), "sign prepare");
  for (const id of ids) assertState(repo, id, "acknowledged", "in_force", false);
  const shown = await repo.ok("show", ids[0]);
  says(shown, "Redacted");
  lacks(shown, "Later briefing");

  const text = await redact("hunter-two");
  assertState(repo, ids[1], "pending", "in_force", true);
  await runLine(repo, key, text);
  for (const id of ids) assertState(repo, id, "acknowledged", "in_force", false);
  says(await repo.ok("show", ids[1]), "Redacted");
  lacks(atob(Object.values(repo.contents(".decisions/rulings/")).at(0)), "hunter");
  assert.deepEqual((await repo.json("validate")).problems, []);
});

Deno.test("a statement with any change is another statement, or none", async () => {
  using repo = await Repo.create();
  await enlist(repo);
  const id = await repo.record(1, { scope: ["db/**"] });
  const text = (await prepare(repo, { verdicts: [{ id, verdict: "reject", note: "No" }] })).trim();
  const original = parseStatement(text);
  const piece = fc.oneof(fc.string({ maxLength: 3 }), fc.constantFrom("\n", "\n\n", '\n  id: "x"'));
  const meaning = (statement) => JSON.stringify(statement);
  holds(
    fc.property(fc.nat(text.length), fc.nat(4), piece, (start, count, added) => {
      const changed = text.slice(0, start) + added + text.slice(start + count);
      const parsed = parseStatement(changed);
      const isCosmetic = changed.replace(/\s/g, "") === text.replace(/\s/g, "");
      assert.ok(isCosmetic || meaning(parsed) !== meaning(original));
      const terms = parsed?.clauses[0]?.terms;
      if (terms) assert.deepEqual(terms, original.clauses[0].terms);
    }),
    3000,
  );
});
