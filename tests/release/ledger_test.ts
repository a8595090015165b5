// What users stored with the release (commit 93acc12) opens whole, and gives the same answers.
//
// In tests/fixtures/release, `repository/`, `answers.json` and `batch.json` are that build's own
// work. Never edit them, except to correct an answer that was wrong; say so in that commit.
//
// When a format grows, add one file to `later/`, and it becomes a test:
//   { "about": "what is new",
//     "lines": { "PATH": [lines to append, as the new build writes them] },
//     "files": { "PATH": "the whole text of a file that is not JSONL" },
//     "answers": [{ "args": ["show", "ID"], "json": { only the fields that matter } }] }
// `lines` and `files` are optional, and go on top of the released repository. An answer may give
// `code` if it is not 0. Once the format is released, its file is fixed too.
import assert from "node:assert/strict";
import { join } from "node:path";
import { FIXTURE, fixtureJson, releasedRepo, runThen } from "./fixture.ts";

/** Advice for a reader, which may be reworded but must be there. */
const ADVICE = new Set(["message", "fix"]);

function byId(items) {
  return items.toSorted((a, b) => a.id < b.id ? -1 : 1);
}

/** An object may have gained fields. All else must be as it was. */
function assertHolds(actual, expected, where) {
  if (expected === null || typeof expected !== "object") {
    return assert.equal(actual, expected, `${where} was ${expected}, and is now ${actual}`);
  }
  assert.ok(actual !== null && typeof actual === "object", `${where} is gone`);
  assert.equal(Array.isArray(actual), Array.isArray(expected), `${where} has another type`);
  if (Array.isArray(expected)) assertHolds(actual.length, expected.length, `${where}.length`);
  for (const [key, value] of Object.entries(expected)) {
    if (ADVICE.has(key)) assertHolds(typeof actual[key], typeof value, `${where}.${key}`);
    // The release listed imported ADRs in the order of their random IDs.
    else if (key === "recent" && Array.isArray(value)) {
      assertHolds(byId(actual[key]), byId(value), `${where}.${key}`);
    } else assertHolds(actual[key], value, `${where}.${key}`);
  }
}

async function assertAnswers(repo, answers) {
  for (const { args, code = 0, json } of answers) {
    const result = await runThen(repo, [...args, "--json"]);
    assert.equal(result.code, code, `${args.join(" ")}: ${result.stdout}${result.stderr}`);
    assertHolds(JSON.parse(result.stdout), json, `\`${args.join(" ")}\``);
  }
}

function storedLines(repo) {
  return Object.entries(repo.contents()).filter(([path]) => path.endsWith(".jsonl")).sort();
}

Deno.test("the released ledger gives every old field its old value, and stays as it is", async () => {
  using repo = await releasedRepo();
  const before = storedLines(repo);
  // The second round reads whatever the first one cached.
  for (let round = 0; round < 2; round++) await assertAnswers(repo, fixtureJson("answers.json"));
  assert.deepEqual(storedLines(repo), before);
});

Deno.test("a batch from the released review page still applies", async () => {
  using repo = await releasedRepo();
  const batch = fixtureJson("batch.json");
  const result = await runThen(repo, ["review", "--batch", "-"], { stdin: JSON.stringify(batch) });
  assert.equal(result.code, 0, result.stderr);
  const outcomes = {
    ack: { signoff: "acknowledged" },
    reject: { force: "rejected" },
    keep: { force: "in_force" },
    reopen: { signoff: "pending" },
    retire: { force: "retired" },
  };
  const answers = batch.verdicts.map(({ id, verdict }) => ({
    args: ["show", id],
    json: outcomes[verdict],
  }));
  await assertAnswers(repo, answers);
});

Deno.test("the archived run with a legacy ID takes a new record", async () => {
  using repo = await releasedRepo();
  const id = await repo.record(2, { supersedes: "D-2025-03-02-002" }, "run-2025-03-02a");
  await assertAnswers(repo, [
    { args: ["show", "D-2025-03-02-002"], json: { superseded_by: [id], archived: false } },
    { args: ["validate"], json: { valid: true } },
  ]);
});

for (const { name } of Deno.readDirSync(join(FIXTURE, "later"))) {
  const { about, lines = {}, files = {}, answers } = fixtureJson(`later/${name}`);
  Deno.test(`the released ledger opens with ${about}`, async () => {
    using repo = await releasedRepo();
    for (const [path, added] of Object.entries(lines)) {
      repo.writeLines(path, added, { append: true });
    }
    for (const [path, text] of Object.entries(files)) repo.write(path, text);
    await assertAnswers(repo, [{ args: ["validate"], json: { problems: [] } }, ...answers]);
  });
}
