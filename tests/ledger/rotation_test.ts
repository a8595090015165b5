import assert from "node:assert/strict";
import {
  ACKS,
  active,
  archived,
  CONFIG,
  digest,
  lineWith,
  output,
  PAGE,
  plantRun,
  says,
  standing,
  times,
  tsvIds,
} from "../support/observe.ts";
import { Repo, storedRecord } from "../support/repo.ts";

function placeOf(repo, run) {
  const places = [active, archived].filter((place) => repo.exists(place(run)));
  assert.equal(places.length, 1, `${run} must exist exactly once`);
  return places[0];
}

/** A run with one Tier 1 record, behind two newer runs. */
function plantOldRule(repo, fields = {}) {
  const old = plantRun(repo, 1, [[1, { constraint: "Old rule", ...fields }]]);
  for (const day of [20, 21]) plantRun(repo, day, [[3]]);
  return { run: old.run, id: old.ids[0] };
}

Deno.test("closed segments move whole to the month of their run, but for the two newest", async () => {
  using repo = await Repo.create();
  const runs = [1, 2, 3, 4].map((day) => plantRun(repo, day, [[2], [3]]).run);
  const text = `\ufeff${repo.read(active(runs[0])).replaceAll("\n", "\r\n\r\n").trimEnd()}`;
  repo.write(active(runs[0]), text);
  const bytes = repo.contents()[active(runs[0])];
  says(await digest(repo), runs[0], runs[1]);
  assert.deepEqual(runs.map((run) => placeOf(repo, run)), [archived, archived, active, active]);
  assert.equal(repo.contents()[archived(runs[0])], bytes);
  assert.equal(tsvIds(repo).length, 4);

  const before = repo.contents();
  await digest(repo);
  assert.deepEqual(repo.contents(), before);
});

Deno.test("the newest segment is that of the latest record; an empty one counts by its date", async () => {
  using repo = await Repo.create();
  const runs = [
    plantRun(repo, 1, [[3], [3, { ts: "2026-03-01T10:00:00Z" }]]),
    plantRun(repo, 2, []),
    plantRun(repo, 3, [[3]]),
    plantRun(repo, 4, []),
  ];
  await digest(repo);
  assert.deepEqual(runs.map(({ run }) => placeOf(repo, run)), [active, archived, archived, active]);
});

Deno.test("an empty segment that is not one of the two newest is closed", async () => {
  using repo = await Repo.create();
  const runs = [1, 2, 3].map((day) => plantRun(repo, day, []).run);
  await digest(repo);
  assert.deepEqual(runs.map((run) => placeOf(repo, run)), [archived, active, active]);
});

Deno.test("a pending record holds its segment until a person rules on it", async () => {
  for (const verdict of [["ack"], ["reject", "--reason", "No"], ["retire", "--reason", "Done"]]) {
    using repo = await Repo.create();
    const { run, id } = plantOldRule(repo);
    await digest(repo);
    assert.equal(placeOf(repo, run), active);
    await repo.ok(...verdict, id);
    await digest(repo);
    assert.equal(placeOf(repo, run), archived, verdict[0]);
  }
});

Deno.test("a superseded record holds its segment until the chain ends acknowledged", async () => {
  for (const length of [1, 3]) {
    using repo = await Repo.create();
    let { run, id } = plantOldRule(repo);
    for (const _ of times(length, () => 0)) id = await repo.record(1, { supersedes: id });
    await digest(repo);
    assert.equal(placeOf(repo, run), active);
    await repo.ok("ack", id);
    assert.equal(placeOf(repo, run), archived);
  }
});

Deno.test("a file at the archive destination is never overwritten", async () => {
  using repo = await Repo.create();
  const [{ run }] = [1, 2, 3].map((day) => plantRun(repo, day, [[3]]));
  plantRun(repo, 1, [[3]], archived);
  const before = repo.contents();
  says(lineWith(await digest(repo), archived(run)), /exists|in the way/i);
  for (const path of [active(run), archived(run)]) {
    assert.equal(repo.contents()[path], before[path]);
  }
});

Deno.test("over budget, a closed segment rotates early, but never the newest", async () => {
  using repo = await Repo.create();
  repo.write(CONFIG, '{ "ledger_token_budget": 100 }');
  const runs = [1, 2].map((day) => plantRun(repo, day, times(10, () => [3])).run);
  says(await digest(repo), /budget/i);
  assert.deepEqual(runs.map((run) => placeOf(repo, run)), [archived, active]);
});

Deno.test("over budget, an open segment stays", async () => {
  using repo = await Repo.create();
  repo.write(CONFIG, '{ "ledger_token_budget": 100 }');
  const runs = [1, 2].map((day) => plantRun(repo, day, times(10, () => [1])).run);
  await digest(repo);
  assert.deepEqual(runs.map((run) => placeOf(repo, run)), [active, active]);
});

Deno.test("recording to an archived run moves it back", async () => {
  using repo = await Repo.create();
  const { run, ids } = plantRun(repo, 1, [[3]], archived);
  const id = await repo.record(3, {}, run);
  assert.equal(placeOf(repo, run), active);
  assert.deepEqual(repo.lines(active(run)).map((record) => record.id), [...ids, id]);
});

Deno.test("an archived segment comes back when a merge or a reopening gives it an open item", async () => {
  using repo = await Repo.create();
  const { run, id } = plantOldRule(repo);
  repo.writeLines(ACKS, [{ id, ack_ts: "2026-01-02T10:00:00Z", by: "human" }]);
  await digest(repo);
  const merged = storedRecord(1, { run, constraint: "Merged rule" });
  repo.writeLines(archived(run), [merged], { append: true });
  says(await digest(repo), merged.id);
  assert.equal(placeOf(repo, run), active);
  says(repo.read(PAGE), merged.id);
  says(standing(repo), "Old rule", "Merged rule");

  await repo.ok("ack", merged.id);
  assert.equal(placeOf(repo, run), archived);
  const reopened = await repo.cli(["reopen", id, "--reason", "Signed in haste"]);
  assert.equal(placeOf(repo, run), active, output(reopened));
});
