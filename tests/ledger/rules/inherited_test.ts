// Rules from a ledger that the config extends: in a plain folder, a submodule and a package.
import assert from "node:assert/strict";
import { dirname } from "node:path";
import { Agent, short } from "../../support/hooks.ts";
import { BUNDLE, execute, Repo, storedRecord } from "../../support/repo.ts";
import { enlist, signed } from "../../support/signing.ts";

const SOURCE = "vendor/org-rules";
const CONFIG = ".agents/decisions/config.jsonc";
const NO_EVAL = { constraint: "Never call eval", forbid: ["eval("] };

async function ledgerIn(repo, folder) {
  Deno.mkdirSync(repo.path(`${folder}/.decisions`), { recursive: true });
  const org = new Repo(repo.path(folder));
  await org.ok("init");
  return org;
}

async function signedRule(org, fields = NO_EVAL) {
  const id = await org.record(1, fields);
  await org.ok("ack", id);
  return id;
}

async function extending(source = SOURCE) {
  const repo = await Repo.create({ git: true });
  repo.write(".gitignore", "node_modules\n", { append: true });
  const org = await ledgerIn(repo, source);
  const id = await signedRule(org);
  repo.write(CONFIG, JSON.stringify({ extends: [source] }));
  await repo.ok("generate");
  await repo.commit();
  await repo.git("switch", "-qc", "work");
  return Object.assign(repo, { org, id });
}

async function gate(repo, ...flags) {
  const report = JSON.parse((await repo.cli(["check", "--json", ...flags])).stdout);
  return { ...report, checks: report.failures.map(({ check, file }) => `${check} ${file}`) };
}

const writing = (repo, content) => ({
  tool_name: "Write",
  tool_input: { file_path: repo.path("src/a.js"), content },
});

Deno.test("the signed rules of an extended ledger bind with their checks and their source", async () => {
  using repo = await extending();
  await repo.org.record(1, { constraint: "Nobody has signed this" });
  const context = await repo.ok("context");
  assert.match(context, /\(from vendor\/org-rules\) "Never call eval"/);
  assert.doesNotMatch(context, /Nobody has signed|pending/);
  assert.match(await repo.ok("show", short(repo.id)), /in the ledger of vendor\/org-rules/);
  assert.match(await repo.ok("search", "eval"), /from vendor\/org-rules/);
  assert.match(await new Agent(repo).hear("before", writing(repo, "eval(x)")), /Never call eval/);
  assert.deepEqual((await gate(repo, "--all")).checks, []);
  repo.write("src/a.js", "eval(x)\n");
  assert.deepEqual((await gate(repo)).checks, ["forbidden src/a.js"]);
  assert.deepEqual((await gate(repo, "--all")).checks, ["forbidden src/a.js"]);
});

Deno.test("the installed script reaches them from a subfolder, and lint leaves them alone", async () => {
  using repo = await extending();
  repo.write("src/deep/a.js", "");
  const env = { PATH: `${dirname(Deno.execPath())}:${Deno.env.get("PATH")}` };
  const { stdout } = await execute(BUNDLE, ["context"], { cwd: repo.path("src/deep"), env });
  assert.match(stdout, /^## Standing constraints\n.*Never call eval.*\n$/);
  assert.doesNotMatch((await repo.cli(["lint"])).stdout, /no_why|no_owner/);
});

Deno.test("agents hear of a new version at once, though they read through the cache", async () => {
  using repo = await extending();
  const later = { host: { now: () => new Date(Date.now() + 60_000) } };
  const context = async () => (await repo.cli(["context"], later)).stdout;
  assert.match(await context(), /Never call eval/);
  await signedRule(repo.org, { constraint: "Pin every action" });
  await repo.org.ok("retire", repo.id, "--reason", "Covered by the linter");
  assert.match(await context(), /Pin every action/);
  assert.doesNotMatch(await context(), /Never call eval/);
  repo.write(CONFIG, "{}");
  assert.match(await context(), /No standing constraints/);
});

Deno.test("an inherited rule can be waived, and not ended or changed", async () => {
  using repo = await extending();
  const { id } = repo;
  const before = repo.contents();
  const successor = { type: "choice", tier: 2, reversible: true, summary: "Drop", supersedes: id };
  for (
    const args of [
      ["retire", id, "--reason", "No"],
      ["reject", id, "--reason", "No"],
      ["reopen", id, "--reason", "No"],
      ["amend", id, "--scope", "lib/**", "--reason", "No"],
      ["annotate", id, "--agent", "worker", "--owner", "worker"],
      ["record", "--agent", "worker", "--payload", JSON.stringify(successor)],
    ]
  ) {
    const { code, stderr } = await repo.cli(args);
    assert.deepEqual([code, /is a rule of vendor\/org-rules/.test(stderr)], [1, true], stderr);
  }
  assert.deepEqual(repo.contents(), before);

  await repo.ok("context");
  const waiver = await repo.ok(
    "waive",
    id,
    "--agent",
    "worker",
    "--scope",
    "src/**",
    "--reason",
    "A sandbox",
  );
  await repo.ok("ack", waiver);
  repo.write("src/a.js", "eval(x)\n");
  repo.write("lib/b.js", "eval(x)\n");
  assert.deepEqual((await gate(repo, "--all")).checks, ["forbidden lib/b.js"]);
  assert.equal(
    await new Agent(repo).hear("before", writing(repo, "eval(y)")).then((text) =>
      /refus/i.test(text)
    ),
    false,
  );
  assert.match(await repo.ok("context"), /Never call eval.*waived/);
});

Deno.test("lines that are written by hand cannot end an inherited rule either", async () => {
  using repo = await extending();
  const successor = storedRecord(1, { supersedes: repo.id });
  const [ts, by] = ["2099-01-01T00:00:00Z", "lead"];
  repo.writeLines(`.decisions/active/${successor.run}.jsonl`, [successor]);
  repo.writeLines(".decisions/acks.jsonl", [{ id: successor.id, ack_ts: ts, by }]);
  repo.writeLines(".decisions/rulings/2099-01-01-a.jsonl", [
    { v: 1, id: `E-${"a".repeat(32)}`, ts, by, kind: "retire", on: repo.id, reason: "No" },
  ]);
  assert.match(await repo.ok("context"), /Never call eval/);
});

Deno.test("each ledger's verdicts count under its own signers", async () => {
  using repo = await extending();
  await enlist(repo, "local");
  assert.match(await repo.ok("context"), /Never call eval/);

  Deno.mkdirSync(repo.org.path(".git"));
  const key = await enlist(repo.org);
  assert.doesNotMatch(await repo.ok("context"), /Never call eval/);
  await signed(repo.org, key, "ack", repo.id);
  assert.match((await repo.spawn(["context"])).stdout, /Never call eval/);
  assert.match((await repo.spawn(["list"])).stdout, /from vendor\/org-rules/);
});

Deno.test("two ledgers may have the same sequential ID, and one may extend a third", async () => {
  using repo = await extending();
  const inner = await ledgerIn(repo, `${SOURCE}/base`);
  repo.org.write(CONFIG, JSON.stringify({ extends: ["base"] }));
  const id = "D-2026-01-05-001";
  for (const [ledger, constraint] of [[repo, "Ours"], [repo.org, "Theirs"], [inner, "Deeper"]]) {
    const record = storedRecord(1, { id, constraint });
    ledger.writeLines(`.decisions/active/${record.run}.jsonl`, [record]);
    ledger.writeLines(".decisions/acks.jsonl", [{ id, ack_ts: record.ts, by: "lead" }], {
      append: true,
    });
  }
  const { rules } = await repo.json("context");
  assert.deepEqual(rules.map(({ constraint, inherited }) => [constraint, inherited]).sort(), [
    ["Deeper", `${SOURCE}/base`],
    ["Never call eval", SOURCE],
    ["Ours", undefined],
    ["Theirs", SOURCE],
  ]);
});

Deno.test("a missing folder fails the gate, is told to agents, and empties no rule's file", async () => {
  using repo = await extending("node_modules/org-rules");
  Deno.removeSync(repo.org.root, { recursive: true });
  const notice = /The rules of node_modules\/org-rules should bind here/;
  assert.match(await repo.ok("context"), notice);
  assert.doesNotMatch(await repo.ok("context"), /No standing constraints/);
  assert.match(await repo.ok("status"), notice);
  for (const first of ["start", "after"]) assert.match(await new Agent(repo).hear(first), notice);
  for (const flags of [[], ["--all"], ["--staged"]]) {
    assert.deepEqual((await gate(repo, ...flags)).checks, [`inherited ${CONFIG}`]);
  }
  await repo.ok("generate");
  assert.equal(await repo.git("status", "--short"), "");
  for (const path of ["review.html", "adr/summary.md"]) {
    assert.match(repo.read(path), /should bind here/);
  }
});

Deno.test("a folder outside the repository is refused, and the gate does not pass", async () => {
  using repo = await extending();
  for (const folder of ["../org", "/srv/org", "a/../../b", ".", ""]) {
    repo.write(CONFIG, JSON.stringify({ extends: [folder] }));
    assert.match(await repo.ok("context"), /must be a folder inside the repository/, folder);
    assert.equal((await repo.cli(["check", "--all"])).code, 1);
  }
});

async function assertPolicyChange(repo, kind, path) {
  await repo.git("add", "-A");
  const { checks, lost_rules: [loss] } = await gate(repo);
  assert.deepEqual((await gate(repo, "--staged")).lost_rules, [loss]);
  assert.deepEqual([loss.kind, loss.rules.map(({ constraint }) => constraint)], [kind, [
    "Never call eval",
  ]]);
  assert.deepEqual(checks, [`sensitive_path ${path}`]);
  assert.match((await repo.cli(["check"])).stdout, /takes away[^]*Never call eval/);
  await repo.record(1, { constraint: undefined, once: true, code_refs: [{ file: path }] });
  assert.deepEqual((await gate(repo)).checks, []);
}

Deno.test("removing an entry is a change of policy, and lifts no check in that change", async () => {
  using repo = await extending();
  repo.write(CONFIG, "{}");
  await assertPolicyChange(repo, "removed", CONFIG);
  repo.write("src/a.js", "eval(x)\n");
  assert.deepEqual((await gate(repo)).checks, ["forbidden src/a.js"]);
});

for (const source of [SOURCE, "node_modules/org-rules"]) {
  Deno.test(`a version of ${source} that drops a rule is a change of policy`, async () => {
    using repo = await extending(source);
    await signedRule(repo.org, { constraint: "Pin every action" });
    assert.deepEqual((await gate(repo)).checks, []);
    repo.write("src/a.js", "eval(x)\n");
    await repo.git("add", "-A");
    assert.deepEqual((await gate(repo, "--staged")).checks, ["forbidden src/a.js"]);
    await repo.git("rm", "-qf", "src/a.js");
    await repo.org.ok("retire", repo.id, "--reason", "Covered by the linter");
    await assertPolicyChange(repo, "dropped", source);
  });
}

Deno.test("a version that narrows a rule is a change of policy", async () => {
  using repo = await extending();
  await repo.org.ok("amend", repo.id, "--scope", "lib/**", "--reason", "Only there");
  await assertPolicyChange(repo, "dropped", SOURCE);
});

Deno.test("a submodule is compared with its old commit, or said to be unknown", async () => {
  using org = await Repo.create({ git: true });
  const id = await signedRule(org);
  await org.commit();
  using repo = await Repo.create({ git: true });
  const local = ["-c", "protocol.file.allow=always"];
  await repo.git(...local, "submodule", "add", "-q", `file://${org.root}`, SOURCE);
  repo.write(CONFIG, JSON.stringify({ extends: [SOURCE] }));
  await repo.commit();
  await repo.git("switch", "-qc", "work");
  await org.ok("retire", id, "--reason", "Covered by the linter");
  await org.commit();
  await repo.git(...local, "submodule", "update", "-q", "--remote");
  await repo.commit();

  using shallow = await Repo.create({ init: false });
  await shallow.git("clone", "-q", repo.root, "clone");
  const clone = new Repo(shallow.path("clone"));
  await clone.git(...local, "submodule", "update", "-q", "--init", "--depth=1");
  const report = await gate(clone, "--base", "origin/main");
  assert.deepEqual([report.checks, report.lost_rules[0].kind], [
    [`sensitive_path ${SOURCE}`],
    "unknown",
  ]);
  await assertPolicyChange(repo, "dropped", SOURCE);
});

Deno.test("moving a folder amends this ledger's scopes, and leaves the inherited ones", async () => {
  using repo = await extending();
  await signedRule(repo.org, { constraint: "Theirs", scope: ["web/**"] });
  await signedRule(repo, { constraint: "Ours", scope: ["web/**"] });
  repo.write("site/a.js", "");
  await repo.ok("amend", "--move", "web", "--to", "site", "--reason", "Renamed");
  const { rules } = await repo.json("context");
  const scopeOf = (words) => rules.find(({ constraint }) => constraint === words).scope;
  assert.deepEqual([scopeOf("Ours"), scopeOf("Theirs")], [["site/**"], ["web/**"]]);
});

Deno.test("a folder that a pull has left behind is told, and not taken for a dropped rule", async () => {
  using repo = await extending("node_modules/org-rules");
  const old = repo.org.contents();
  await signedRule(repo.org, { constraint: "Pin every action" });
  await repo.ok("generate");
  assert.match(await repo.ok("status"), /^From node_modules\/org-rules: 2 acknowledged rules$/m);
  await repo.git("switch", "-q", "main");
  await repo.commit();
  await repo.git("switch", "-qC", "work");
  Deno.removeSync(repo.org.path(".decisions"), { recursive: true });
  for (const [path, bytes] of Object.entries(old)) {
    repo.org.write(path, Uint8Array.fromBase64(bytes));
  }

  assert.match(await repo.ok("context"), /Never call eval[^]*too old to have the rule in/);
  const { checks, lost_rules } = await gate(repo);
  assert.deepEqual([checks, lost_rules[0].rules[0].constraint], [
    [`inherited ${CONFIG}`],
    "Pin every action",
  ]);
  await repo.ok("generate");
  assert.equal(await repo.git("status", "--short"), "");
});
