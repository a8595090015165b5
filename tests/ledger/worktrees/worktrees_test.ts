import assert from "node:assert/strict";
import { reviewFingerprint } from "../../../lib/model/verdicts/review_fingerprint.ts";
import { systemHost } from "../../../lib/store/host.ts";
import { Team } from "../../support/branches.ts";
import { diskError } from "../../support/faulty_host.ts";
import { contentsOf } from "../../support/page_ledger.ts";
import { BRIEFING, BUNDLE, execute, Repo, storedRecord, succeeded } from "../../support/repo.ts";

const BATCH = ["review", "--worktrees", "--batch", "-"];

function pageData(repo) {
  const { data, snapshot } = contentsOf(repo.read("review.html"));
  const items = Array.from(snapshot.decisions.values(), (decision) => (
    { ...decision, seen: reviewFingerprint(decision), branches: data.branches?.[decision.id] }
  ));
  return { ...data, items };
}

async function queueOf(repo) {
  const { open } = await repo.json("status", "--worktrees");
  return Object.fromEntries(open.map(({ id, branches }) => [id, branches]));
}

function rulingsIn(repo) {
  return Object.fromEntries(
    Object.entries(repo.contents()).filter(([path]) => path.startsWith(".decisions/rulings/")),
  );
}

/** A batch as the tray of this repository's combined page would give it. */
async function batchFromPage(repo, entries) {
  await repo.ok("generate", "--worktrees");
  const seen = new Map(pageData(repo).items.map((item) => [item.id, item.seen]));
  const verdicts = entries.map(([id, verdict, note]) => ({
    id,
    verdict,
    note,
    seen: seen.get(id),
  }));
  return JSON.stringify({ v: 1, by: "lead", verdicts });
}

/** Main with a pending rule, and two worktrees that each add one. */
async function twoWorkers(team) {
  const shared = await team.main.record(1, { constraint: "Shared rule" });
  await team.main.commit();
  const [api, ui] = [await team.worktree("agent/api"), await team.worktree("ui")];
  const apiRule = await api.record(1, { constraint: "Rule of the API" });
  const question = await ui.record(1, { type: "blocker", constraint: "Wait for a region" });
  return { api, ui, shared, apiRule, question };
}

Deno.test("every worktree shows one queue, each item once and with its branch", async () => {
  using team = await Team.create();
  const { api, shared, apiRule, question } = await twoWorkers(team);
  const expected = { [shared]: ["main"], [apiRule]: ["agent/api"], [question]: ["ui"] };
  for (const repo of [team.main, api]) {
    assert.deepEqual(await queueOf(repo), expected);
    const labelled = (items) => items.map(({ id, branches }) => [id, branches]).sort();
    const entries = Object.entries(expected).sort();
    assert.deepEqual(labelled(await repo.json("review", "--worktrees")), entries);
    assert.deepEqual(
      labelled((await repo.json("generate", "--worktrees")).worktrees.open),
      entries,
    );
    assert.deepEqual(labelled(pageData(repo).items), entries);
  }
  assert.equal(pageData(api).batchCommand, "decisionctl review --worktrees --batch -");
  assert.match(await team.main.ok("status", "--worktrees"), /\(agent\/api\)/);
});

Deno.test("only the page is combined, and no other worktree is touched", async () => {
  using team = await Team.create();
  const { api } = await twoWorkers(team);
  for (const _ of [1, 2, 3]) await api.record(3, {}, await api.startRun());
  await team.main.ok("generate");
  const [own, theirs] = [team.main.contents(), api.contents()];
  await team.main.ok("generate", "--worktrees");
  const combined = team.main.contents();
  assert.notEqual(combined["review.html"], own["review.html"]);
  assert.deepEqual({ ...combined, "review.html": "" }, { ...own, "review.html": "" });
  assert.deepEqual(api.contents(), theirs);
  await team.main.ok("generate", "--worktrees", "--check");
  assert.doesNotMatch(await team.main.ok("context"), /Rule of the API/);
});

Deno.test("successors on two branches compete before any merge, even of an archived rule", async () => {
  using team = await Team.create();
  const { api, ui, shared } = await twoWorkers(team);
  const ids = [];
  for (const repo of [api, ui]) {
    ids.push(await repo.record(1, { supersedes: shared }, await repo.startRun()));
    await repo.ok("ack", ids.at(-1));
  }
  const { run } = await api.json("show", ids[0]);
  api.write(`.decisions/archive/2026-01/${run}.jsonl`, api.read(`.decisions/active/${run}.jsonl`));
  Deno.removeSync(api.path(`.decisions/active/${run}.jsonl`));
  await team.main.ok("generate", "--worktrees");
  const competing = pageData(team.main).items.filter(({ queue }) => queue.includes("competing"));
  assert.deepEqual(competing.map(({ id }) => id).sort(), ids.sort());
});

Deno.test("a branch that is behind reopens nothing, and brings back no old briefing", async () => {
  using team = await Team.create();
  const { main } = team;
  const id = await main.record(1);
  await main.ok("add-briefing", "--id", id, "--text", `${BRIEFING} Old.`);
  await main.commit();
  const behind = await team.worktree("behind");
  await main.ok("add-briefing", "--id", id, "--text", `${BRIEFING} New.`);
  await main.ok("ack", id);
  for (const repo of [main, behind]) {
    assert.deepEqual(await queueOf(repo), {});
    await repo.ok("generate", "--worktrees");
    assert.match(pageData(repo).items.map(({ briefing }) => briefing).join(), /New\./);
  }
});

Deno.test("a verdict is stored at home and in the main checkout, and merges with no merge driver", async () => {
  using team = await Team.create();
  const { main } = team;
  const { api, ui, shared, apiRule, question } = await twoWorkers(team);
  const stdin = await batchFromPage(main, [
    [shared, "ack"],
    [apiRule, "reject", "Too broad"],
    [question, "ack", "Use the EU region"],
  ]);
  assert.match(
    succeeded(await api.cli(BATCH, { stdin })),
    /Waiting for a person across 3 worktrees: 0/,
  );
  const held = [main, api, ui].map(rulingsIn);
  const subjects = (files) =>
    Object.values(files).flatMap((bytes) => atob(bytes).trim().split("\n")).map((line) =>
      JSON.parse(line).on
    );
  const all = [shared, apiRule, question].sort();
  assert.deepEqual(held.map((files) => subjects(files).sort()), [all, all, []]);
  assert.equal(Object.keys(Object.assign({}, ...held)).length, 2);
  assert.match(await api.ok("context"), /Too broad/);
  assert.match(await ui.ok("context"), /Use the EU region/);

  assert.match(succeeded(await api.cli(BATCH, { stdin })), /3 verdicts already applied/);
  assert.deepEqual([main, api, ui].map(rulingsIn), held);

  for (const repo of [main, api, ui]) await repo.commit();
  main.write(".git/info/attributes", "*.jsonl !merge\n");
  for (const branch of ["agent/api", "ui"]) await main.git("merge", "-q", "--no-edit", branch);
  assert.deepEqual((await main.json("status")).open, []);
});

Deno.test("a batch is refused whole if a branch changed what the reviewer saw", async () => {
  using team = await Team.create();
  const { api, ui, shared, apiRule } = await twoWorkers(team);
  const stdin = await batchFromPage(team.main, [[apiRule, "ack"], [shared, "ack"]]);
  await ui.ok("add-briefing", "--id", shared, "--text", BRIEFING);
  const result = await team.main.cli(BATCH, { stdin });
  assert.equal(result.code, 1);
  assert.match(result.stderr, /changed since you saw it/);
  assert.deepEqual([team.main, api, ui].map(rulingsIn), [{}, {}, {}]);
});

Deno.test("a rerun completes a batch that failed in one worktree, under one lock at a time", async () => {
  using team = await Team.create();
  const { main } = team;
  const { api, ui, shared } = await twoWorkers(team);
  const other = await main.record(1, { summary: "Another rule" });
  await main.commit();
  await api.git("merge", "-q", "main");
  const [kept, loser] = [
    await api.record(1, { supersedes: shared }),
    await ui.record(1, { supersedes: shared }),
  ];
  const stdin = await batchFromPage(main, [[other, "ack"], [kept, "ack"], [loser, "reject", "No"]]);

  const real = systemHost().files;
  const files = {
    ...real,
    takeKernelLock(path, timeout) {
      assert.ok(![main, api, ui].some((repo) => repo.exists(".decisions/local/lock")));
      return real.takeKernelLock(path, timeout);
    },
    rename(from, to) {
      if (to.startsWith(api.root)) throw diskError("EIO");
      real.rename(from, to);
    },
  };
  const failed = await main.cli(BATCH, { stdin, host: { files } });
  assert.equal(failed.code, 1);
  assert.match(failed.stderr, /did not reach every worktree:\n {2}agent\/api: Input\/output/);

  succeeded(await main.cli(BATCH, { stdin }));
  for (const id of [other, kept]) {
    assert.equal((await api.json("show", id)).signoff, "acknowledged");
  }
  assert.deepEqual([main, api, ui].map((repo) => Object.keys(rulingsIn(repo)).length), [1, 0, 0]);
});

Deno.test("an answer given on main reaches the waiting agent, and is not given twice", async () => {
  using team = await Team.create();
  const id = await team.main.record(1, { type: "blocker" });
  await team.main.commit();
  const worker = await team.worktree("task");
  await team.main.ok("ack", id, "Use the EU region");
  const stdin = JSON.stringify({ v: 1, verdicts: [{ id, verdict: "ack" }] });
  assert.match(await worker.ok("context"), /Use the EU region/);
  assert.match(succeeded(await team.main.cli(BATCH, { stdin })), /already applied/);
});

Deno.test("one verdict, and the walk at a terminal, rule across worktrees", async () => {
  using team = await Team.create();
  const { api, ui, apiRule, question } = await twoWorkers(team);
  await team.main.ok("ack", question, "Use the EU region", "--worktrees");
  assert.match(await ui.ok("context"), /Use the EU region/);
  const walk = await team.main.cli(["review", "--worktrees"], {
    terminal: true,
    stdin: ["a", "a", "y\r"],
  });
  assert.match(succeeded(walk), /agent\/api[^]*2 verdicts[^]*Waiting for a person across .*: 0/);
  assert.equal((await api.json("show", apiRule)).signoff, "acknowledged");
});

Deno.test("a pruned, damaged, clashing or ledgerless worktree is reported and skipped", async () => {
  using team = await Team.create();
  const { api, ui, shared, question } = await twoWorkers(team);
  const legacy = (summary) => [storedRecord(3, { id: "D-2026-01-05-001", summary })];
  const [gone, bare, clash] = [
    await team.worktree("gone"),
    await team.worktree("bare"),
    await team.worktree("clash"),
  ];
  Deno.removeSync(gone.root, { recursive: true });
  Deno.removeSync(bare.path(".decisions"), { recursive: true });
  team.main.writeLines(".decisions/active/run-2026-01-05a.jsonl", legacy("One"));
  clash.writeLines(".decisions/active/run-2026-01-05a.jsonl", legacy("Another"));
  api.write(".decisions/briefings.jsonl", "<<<<<<< HEAD\n");
  team.main.write(".git/worktrees/junk/HEAD", "");
  await ui.git("checkout", "-q", "--detach");

  const { stderr } = await team.main.cli(["status", "--worktrees"]);
  for (const report of [/gone.*prune/, /junk.*prune/, /bare.*no \.decisions/, /clash.*-001/]) {
    assert.match(stderr, report);
  }
  assert.match(stderr, /agent\/api.*briefings\.jsonl:1/);
  assert.deepEqual(await queueOf(team.main), { [shared]: ["main"], [question]: ["ui"] });
  await team.main.ok("ack", shared, "--worktrees");
  assert.deepEqual([api, clash].map(rulingsIn), [{}, {}]);
});

Deno.test("a bare repository's worktrees are found, with the ledger in a subfolder", async () => {
  using folder = await Repo.create({ init: false, git: true });
  folder.write("shop/README.md", "");
  await folder.ok("init", "--root", "shop");
  await folder.commit();
  await folder.git("clone", "-q", "--bare", ".", "all.git");
  const ids = {};
  for (const name of ["one", "two"]) {
    await folder.git("-C", "all.git", "worktree", "add", "-q", "-b", name, `../${name}`);
    ids[await new Repo(folder.path(`${name}/shop`)).record(1)] = [name];
  }
  assert.deepEqual(await queueOf(new Repo(folder.path("two/shop"))), ids);
});

Deno.test("without a terminal, the commands of a refusal and of a card do work", async () => {
  using team = await Team.create();
  const { api, ui, shared, apiRule } = await twoWorkers(team);
  await team.worktree("odd", "../it's, odd");
  team.folder.write(
    "bin/decisionctl",
    `#!/bin/sh\nexec deno run -q --allow-read=. --allow-write=. --deny-write=.git '${BUNDLE}' "$@"\n`,
    { mode: 0o755 },
  );
  const path = [
    team.folder.path("bin"),
    Deno.execPath().replace(/\/[^/]+$/, ""),
    Deno.env.get("PATH"),
  ];
  const paste = async (command, { root }) =>
    succeeded(await execute("sh", ["-c", command], { cwd: root, env: { PATH: path.join(":") } }));
  const cases = [[team.main, apiRule, /^ {2}deno run .*/m], [ui, shared, /^ {2}sh -c .*/m]];
  for (const [repo, id, offered] of cases) {
    repo.write("verdicts.json", JSON.stringify({ v: 1, verdicts: [{ id, verdict: "ack" }] }));
    const refusal = await repo.spawn(["review", "--worktrees", "--batch", "verdicts.json"]);
    assert.equal(refusal.code, 1);
    await paste(offered.exec(refusal.stderr)[0], repo);
    assert.equal((await api.json("show", id)).signoff, "acknowledged");
  }

  const later = await api.record(1);
  const refusal = await ui.spawn(["generate", "--worktrees"]);
  await paste(/^ {2}sh -c .*/m.exec(refusal.stderr)[0], ui);
  const ackCommand = pageData(ui).commands[later];
  assert.ok(ackCommand.includes(`decisionctl review-ack ${later} --worktrees --root`));
  await paste(ackCommand, ui);
  assert.equal((await api.json("show", later)).signoff, "acknowledged");
});

Deno.test("ten worktrees take one question to read and one to write", async () => {
  using team = await Team.create();
  for (let index = 0; index < 10; index++) await team.worktree(`task-${index}`, `../all/${index}`);
  const granted = { read: [team.main.root], write: [team.main.root] };
  const files = {
    ...systemHost().files,
    allowed: (access, path) => granted[access].some((top) => `${path}/`.startsWith(`${top}/`)),
    request: (access, path) => granted[access].push(path) > 0,
  };
  const walk = await team.main.cli(["review", "--worktrees"], { terminal: true, host: { files } });
  succeeded(walk);
  assert.match(
    walk.stderr,
    /other worktrees' ledgers.*will now ask.*\n {2}read .*\n {2}write .*all\n/,
  );
  const expected = [team.main.root, team.folder.path("all")];
  assert.deepEqual(granted, { read: expected, write: expected });
});

Deno.test("worktrees inside the repository need no further permission", async () => {
  using team = await Team.create();
  const inner = await team.worktree("task", ".claude/worktrees/task");
  const id = await inner.record(1);
  succeeded(await team.main.spawn(["ack", id, "--worktrees"]));
  assert.equal((await inner.json("show", id)).signoff, "acknowledged");
});
