// Sign-off, supersession and force, state by state.
import assert from "node:assert/strict";
import {
  ACKS,
  active,
  assertState,
  decisionLog,
  decisionOf,
  digest,
  lacks,
  linesIn,
  lineWith,
  output,
  PENDING,
  plantRun,
  refused,
  says,
  standing,
  SUMMARY,
} from "../support/observe.ts";
import { Repo, succeeded } from "../support/repo.ts";

const at = (time) => ({ host: { now: () => new Date(time) } });
const rule = (repo, name, fields, tier = 1) =>
  repo.record(tier, { summary: `${name} choice`, constraint: `${name} rule`, ...fields });

async function signedRule(repo) {
  const id = await rule(repo, "Old");
  await repo.ok("ack", id);
  return id;
}

/** Which of the rules made by `rule` stand in the summary. */
async function binding(repo) {
  await digest(repo);
  return Array.from(standing(repo).matchAll(/(\w+) rule\b/g), ([, name]) => name)
    .filter((name) => /^(Old|New|Last|Left|Right)$/.test(name)).sort();
}

Deno.test("Tier 1 and irreversible records need sign-off, and others do not", async () => {
  using repo = await Repo.create();
  for (const tier of [1, 2, 3]) {
    for (const reversible of [true, false]) {
      const id = await rule(repo, "Any", { reversible }, tier);
      const queued = tier === 1 || !reversible;
      assertState(repo, id, queued ? "pending" : "not_needed", "in_force", queued);
    }
  }
});

Deno.test("a rejection is a ruling with a reason and a name, never an ack line", async () => {
  using repo = await Repo.create();
  const id = await rule(repo, "Old");
  await refused(repo, ["reject", id], { code: 2 });
  await refused(repo, ["reject", id, "--reason", " "], { code: [1, 2] });
  await repo.ok("reject", id, "--reason", "Too costly", "--by", "lead");
  const [{ kind, on, by, reason }, ...more] = linesIn(repo, "rulings");
  assert.deepEqual([kind, on, by, reason, more], ["reject", id, "lead", "Too costly", []]);
  assert.equal(repo.read(ACKS), "");
  assertState(repo, id, "rejected", "rejected", false);
  assert.deepEqual(await binding(repo), []);
});

Deno.test("the last verdict given stands, within one second and when the clock goes back", async () => {
  const steps = [["ack", "acknowledged"], ["reject", "rejected"], ["reopen", "pending"]];
  for (const step of [0, -3_600_000]) {
    using repo = await Repo.create();
    const id = await rule(repo, "Old");
    let time = Date.parse("2026-05-01T10:00:00Z");
    for (const [verb, signoff] of [0, 1, 2, 0, 2, 1, 0].map((index) => steps[index])) {
      const reason = verb === "ack" ? [] : ["--reason", "Second thoughts"];
      succeeded(await repo.cli([verb, id, ...reason], at(time += step)));
      assert.equal(decisionOf(repo, id).signoff, signoff);
    }
  }
});

Deno.test("of merged verdicts with equal times, reject beats reopen, which beats ack", async () => {
  using repo = await Repo.create();
  const [id] = plantRun(repo, 5, [[1]]).ids;
  const ts = "2026-01-06T10:00:00Z";
  const plant = (digit, kind) =>
    repo.writeLines(`.decisions/rulings/${digit}.jsonl`, [
      { v: 1, id: `E-${digit.repeat(32)}`, ts, by: "lead", kind, on: id, reason: "Because" },
    ]);
  repo.writeLines(ACKS, [{ id, ack_ts: "2026-01-06T12:00:00+02:00", by: "human" }]);
  assertState(repo, id, "acknowledged", "in_force", false);
  plant("b", "reopen");
  assertState(repo, id, "pending", "in_force", true);
  plant("a", "reject");
  assertState(repo, id, "rejected", "rejected", false);
});

Deno.test("a verdict in events/, where any agent may write, has no effect", async () => {
  using repo = await Repo.create();
  const [on] = plantRun(repo, 5, [[1]]).ids;
  const line = { v: 1, id: `E-${"a".repeat(32)}`, ts: "2026-01-06T10:00:00Z", by: "lead", on };
  for (const more of [{ kind: "ack" }, { kind: "retire", reason: "Done" }]) {
    repo.writeLines(".decisions/events/a.jsonl", [{ ...line, ...more }]);
    assertState(repo, on, "pending", "in_force", true);
  }
});

Deno.test("rejecting a successor brings the old rule back, and asks for an undo until one is recorded", async () => {
  using repo = await Repo.create();
  const next = await rule(repo, "New", { supersedes: await signedRule(repo) });
  assert.deepEqual(await binding(repo), ["New"]);
  await repo.ok("reject", next, "--reason", "Breaks the reports");
  assert.deepEqual(await binding(repo), ["Old"]);
  lacks(lineWith(standing(repo), "Old rule"), PENDING);
  says(standing(repo), /undo/i, "Breaks the reports");

  const undo = await repo.record(3, { summary: "Undid it", supersedes: next });
  assert.deepEqual(await binding(repo), ["Old"]);
  lacks(standing(repo), /undo needed/i);
  assert.equal(decisionOf(repo, next).force, "rejected");
  assert.equal(decisionOf(repo, undo).force, "in_force");
});

Deno.test("a routine record that supersedes a protected one is queued, and the old rule binds until it is signed", async () => {
  for (const [tier, reversible] of [[2, true], [3, true], [2, false]]) {
    using repo = await Repo.create();
    const old = await signedRule(repo);
    const next = await rule(repo, "Routine", { supersedes: old, reversible }, tier);
    assert.deepEqual(await binding(repo), ["Old"]);
    says(await digest(repo), next);
    assertState(repo, next, "pending", "in_force", true);
    await repo.ok("ack", next);
    assert.deepEqual(await binding(repo), []);
    assertState(repo, old, "acknowledged", "superseded", false);
  }
});

Deno.test("a chain of routine records cannot take a rule away, even when a merge brings it", async () => {
  using repo = await Repo.create();
  const old = await signedRule(repo);
  const [first] = plantRun(repo, 5, [[3, { supersedes: old }]]).ids;
  const [second] = plantRun(repo, 6, [[3, { supersedes: first }]]).ids;
  assert.deepEqual(await binding(repo), ["Old"]);
  assertState(repo, second, "pending", "in_force", true);
});

Deno.test("one routine record supersedes another at once", async () => {
  using repo = await Repo.create();
  const old = await repo.record(2);
  const next = await repo.record(3, { supersedes: old });
  assertState(repo, old, "not_needed", "superseded", false);
  assertState(repo, next, "not_needed", "in_force", false);
});

Deno.test("only the end of a chain binds and is queued", async () => {
  using repo = await Repo.create();
  const old = await rule(repo, "Old");
  const next = await rule(repo, "New", { supersedes: old });
  const last = await rule(repo, "Last", { supersedes: next });
  assert.deepEqual(await binding(repo), ["Last"]);
  for (const id of [old, next]) assertState(repo, id, "pending", "superseded", false);
  await repo.ok("reject", last, "--reason", "No");
  assert.deepEqual(await binding(repo), ["New"]);
  assertState(repo, next, "pending", "in_force", true);
});

Deno.test("one record can supersede several", async () => {
  using repo = await Repo.create();
  const [left, right] = [await rule(repo, "Left"), await rule(repo, "Right")];
  await rule(repo, "New", { supersedes: left, also_supersedes: [right] });
  assert.deepEqual(await binding(repo), ["New"]);
});

Deno.test("links in a cycle are void, and a dangling link is only a warning", async () => {
  using repo = await Repo.create();
  const id = (number) => `D-2026-01-05-00${number}`;
  const links = [["Left", 2], ["Right", 1], ["Old", 3], ["New", 9]];
  const specs = links.map(([name, target], index) => [1, {
    id: id(index + 1),
    supersedes: id(target),
    constraint: `${name} rule`,
  }]);
  const { run } = plantRun(repo, 5, specs);
  assert.deepEqual(await binding(repo), ["Left", "New", "Old", "Right"]);
  const result = await repo.cli(["validate"]);
  succeeded(result);
  says(lineWith(output(result), `${active(run)}:1: `), /warning.*cycle/);
  says(lineWith(output(result), `${active(run)}:4: `), /warning/, id(9));
});

Deno.test("two live successors both stand, and are queued as competing until a person settles it", async () => {
  for (const [verb, left] of [["reject", ["Left"]], ["keep", ["Left", "Right"]]]) {
    using repo = await Repo.create();
    const old = await signedRule(repo);
    const ids = ["Left", "Right"].map((name, index) =>
      plantRun(repo, 5 + index, [[1, { constraint: `${name} rule`, supersedes: old }]]).ids[0]
    );
    for (const id of ids) await repo.ok("ack", id);
    assert.deepEqual(await binding(repo), ["Left", "Right"]);
    says(lineWith(standing(repo), "Left rule"), /compet/i);
    for (const id of ids) assertState(repo, id, "acknowledged", "in_force", true);
    await repo.ok(verb, ids[1], "--reason", "Settled");
    assert.deepEqual(await binding(repo), left);
    assertState(repo, ids[0], "acknowledged", "in_force", false);
  }
});

Deno.test("a rule under review still binds, until a person keeps or retires it", async () => {
  using repo = await Repo.create();
  const id = await signedRule(repo);
  const clock = at("2027-01-01T00:00:00Z");
  for (const [verb, force, left] of [["keep", "in_force", ["Old"]], ["retire", "retired", []]]) {
    succeeded(await repo.cli(["fire", id, "--reason", "Load doubled"], clock));
    assertState(repo, id, "acknowledged", "under_review", true);
    assert.deepEqual(await binding(repo), ["Old"]);
    says(lineWith(standing(repo), "Old rule"), /under review/i);
    succeeded(await repo.cli([verb, id, "--reason", "Looked into it"], clock));
    assertState(repo, id, "acknowledged", force, false);
    assert.deepEqual(await binding(repo), left);
  }
  says(lineWith(decisionLog(repo), "Old choice"), /retired/i);
});

Deno.test("force is the first that applies of rejected, superseded, retired and under review", async () => {
  using repo = await Repo.create();
  const id = await rule(repo, "Old");
  const steps = {
    under_review: () => repo.ok("fire", id, "--reason", "Load doubled"),
    retired: () => repo.ok("retire", id, "--reason", "Done"),
    superseded: () => rule(repo, "New", { supersedes: id }),
    rejected: () => repo.ok("reject", id, "--reason", "Never right"),
  };
  for (const [force, step] of Object.entries(steps)) {
    await step();
    assert.equal(decisionOf(repo, id).force, force);
  }
});

Deno.test("a blocker needs an answer, shows its ruling, and is closed by an unsigned follow-up", async () => {
  using repo = await Repo.create();
  const id = await rule(repo, "Old", { type: "blocker", owner: "lead" });
  const resolve = ["resolve-blocker", id, "--run", await repo.run, "--agent", "worker"]
    .concat("--constraint", "New rule");
  for (const _attempt of ["before any ack", "after one with no note"]) {
    assert.equal(decisionOf(repo, id).blocker, "needs_answer");
    says(await refused(repo, resolve), "ack");
    await repo.ok("ack", id);
  }
  await repo.ok("ack", id, "Use the EU region");
  assert.equal(decisionOf(repo, id).blocker, "answered");
  says(standing(repo), "Use the EU region");

  const next = await repo.ok(...resolve);
  const { record, briefing } = decisionOf(repo, next);
  assert.deepEqual([record.tier, record.type, record.supersedes], [1, "choice", id]);
  says(briefing, id, "Use the EU region", "## Acking commits you to");
  assertState(repo, next, "pending", "in_force", true);
  says(lineWith(standing(repo), "New rule"), PENDING);
  lacks(standing(repo), "Old rule", "Use the EU region");
  await refused(repo, resolve);
  says(await refused(repo, resolve.with(1, next)), "blocker");
});

Deno.test("the latest annotation wins, even within a second, and the history keeps the others", async () => {
  using repo = await Repo.create();
  const id = await repo.record(2, { tags: ["first"], decided_by: "lead" });
  for (const tag of ["b", "a", "d", "c"]) {
    const args = ["annotate", id, "--payload", JSON.stringify({ tags: [tag] })];
    succeeded(await repo.cli(args, at("2026-01-01T00:00:00Z")));
    assert.deepEqual(decisionOf(repo, id).attributes, { tags: [tag], decided_by: "lead" });
  }
  assert.equal(decisionOf(repo, id).history.length, 5);
  assert.equal(Object.keys(repo.contents(".decisions/events/")).length, 5);
  assertState(repo, id, "not_needed", "in_force", false);
});

Deno.test("an agent's later event cannot change what binds", async () => {
  using repo = await Repo.create();
  const old = await signedRule(repo);
  const id = await rule(repo, "New", { scope: ["src/**"] });
  const changes = [{ scope: ["none/**"] }, { forbid: [] }, { also_supersedes: [old] }, { tier: 3 }];
  for (const change of changes) {
    const args = ["annotate", id, "--payload", JSON.stringify(change)];
    says(await refused(repo, args), Object.keys(change)[0]);
  }
  const [event] = linesIn(repo, "events");
  const forged = {
    ...event,
    id: `E-${"f".repeat(32)}`,
    attributes: { ...changes[0], ...changes[2] },
  };
  repo.writeLines(".decisions/events/forged.jsonl", [forged]);
  await repo.cli(["annotate", old, "--payload", '{"stated_status":"deprecated"}']);
  assert.deepEqual(await binding(repo), ["New", "Old"]);
  assert.deepEqual(decisionOf(repo, id).attributes.scope, ["src/**"]);
});

Deno.test("an event whose subject is missing does nothing", async () => {
  using repo = await Repo.create();
  const old = await signedRule(repo);
  const expected = repo.read(SUMMARY);
  const segment = active(await repo.run);
  const before = repo.read(segment);
  await rule(repo, "New", { also_supersedes: [old] });
  repo.write(segment, before);
  await digest(repo);
  assert.equal(repo.read(SUMMARY), expected);
});

Deno.test("a unique prefix or an alias stands for an ID; an ambiguous one lists its matches", async () => {
  using repo = await Repo.create();
  const ids = ["abcdef01", "abcdef02"].map((start) => `D-2026-01-05-${start.padEnd(32, "0")}`);
  plantRun(repo, 5, ids.map((id) => [1, { id }]));
  says(await refused(repo, ["ack", "abcdef0"]), /ambiguous/i, ...ids);
  says(await refused(repo, ["reject", "abcdef03", "--reason", "No"]), /unknown/i, ids[0]);
  await refused(repo, ["ack", ""], { code: [1, 2] });

  await repo.ok("annotate", "abcdef02", "--payload", '{"alias":"storage"}');
  await repo.ok("ack", "abcdef01");
  await repo.ok("ack", "storage");
  assert.deepEqual(repo.lines(ACKS).map(({ id }) => id), ids);
  const review = ["add-advisor-review", "--id", "abcdef01", "--verdict", "sound", "--note", "Fine"];
  assert.equal(await repo.ok(...review), ids[0]);
  const next = await repo.record(1, { supersedes: "abcdef01", also_supersedes: ["storage"] });
  assert.deepEqual(decisionOf(repo, next).predecessors.map(({ id }) => id), ids);
});
