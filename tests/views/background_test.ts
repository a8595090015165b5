import assert from "node:assert/strict";
import { Agent, idsIn, short } from "../support/hooks.ts";
import { Repo, storedRecord } from "../support/repo.ts";

function writeAdr(repo, name, { date, status = "accepted", files }) {
  const fields = [`status: ${status}`, `date: ${date}`, files ? `files: ["${files}"]` : ""];
  const text = `---\n${fields.join("\n")}\n---\n# ${name}\n\n## Decision\n\nDo it.\n`;
  repo.write(`records/${name.replaceAll(" ", "-")}.md`, text);
}

function summariesIn(text) {
  return [...text.matchAll(/^- \[\w{8}\].*?(Plan of \d+)/gm)].map(([, summary]) => summary);
}

function plans(newest, count) {
  return Array.from({ length: count }, (_, age) => `Plan of ${newest - age}`);
}

Deno.test("context and hooks name the decisions tied to a path, by their own dates", async () => {
  using repo = await Repo.create();
  for (let year = 1900; year < 2020; year++) {
    const files = year < 1912 ? "src/handlers/**/*.ts" : undefined;
    writeAdr(repo, `Plan of ${year}`, { date: `${year}-05-01`, files });
  }
  await repo.ok("adr", "import", "records");

  const unrelated = await repo.ok("context", "--paths", "src/a.ts");
  assert.deepEqual(summariesIn(unrelated), plans(2019, 10));
  assert.match(unrelated, /Not listed: 110 other decisions/);
  assert.doesNotMatch(unrelated, /bind/);

  const file = "src/handlers/pay.ts";
  for (const path of [file, "src/handlers/", "src/"]) {
    const tied = await repo.ok("context", "--paths", path);
    assert.deepEqual(summariesIn(tied), plans(1911, 10), path);
    assert.match(tied, /\(accepted ADR, 1911-05-01\) "Plan of 1911"[^]*Not listed: 2 other/);
  }
  const [{ decisions }] = await repo.json("why", file);
  assert.deepEqual(decisions.map(({ summary }) => summary), plans(1911, 12));
  assert.equal((await repo.json("list", "--affects", file)).length, 12);

  const agent = new Agent(repo);
  await agent.hear("start");
  assert.equal(await agent.edit("src/handlers/README.md"), "");
  const heard = await agent.edit(file);
  assert.deepEqual(summariesIn(heard), plans(1911, 5));
  assert.match(heard, /Not listed: 7 other decisions/);
  assert.equal(await agent.edit(file), "");
});

Deno.test("a scope, a reference and an affects glob each tie a decision, and only while it lasts", async () => {
  using repo = await Repo.create();
  const elsewhere = Array.from(
    { length: 200 },
    (_, index) => storedRecord(3, { code_refs: [{ file: `app/${index}/page.tsx` }] }),
  );
  repo.writeLines(`.decisions/active/${elsewhere[0].run}.jsonl`, elsewhere);
  const file = "app/[id]/page.tsx";
  // Each answer comes first from the cache as it caught up, and then from a full read.
  async function assertTied(path, ids) {
    const answer = await repo.json("context", "--paths", path);
    assert.deepEqual(answer.recent.map(({ id }) => id).sort(), ids.toSorted());
    const count = (await repo.json("context")).unlisted;
    Deno.removeSync(repo.path(".decisions/local/cache"), { recursive: true });
    assert.deepEqual(await repo.json("context", "--paths", path), answer);
    assert.equal((await repo.json("context")).unlisted, count);
  }
  await assertTied("app/150/page.tsx", [elsewhere[150].id]);

  const scoped = await repo.record(2, { scope: ["app", "!app/150"] });
  const referring = await repo.record(3, { code_refs: [{ file }] });
  const affecting = await repo.record(3, { affects: ["billing team"] });
  await assertTied(file, [scoped, referring]);
  await assertTied("app/150/page.tsx", [elsewhere[150].id]);

  await repo.ok("annotate", affecting, "--affects", "*.tsx");
  await repo.record(3, { supersedes: referring });
  await assertTied(file, [scoped, affecting]);
  const heard = await new Agent(repo).edit(file);
  assert.deepEqual(idsIn(heard).sort(), [scoped, affecting].map(short).sort());
});

Deno.test("a blocker's rule names its question", async () => {
  using repo = await Repo.create();
  const question = "How long may we keep logs?";
  await repo.record(1, { type: "blocker", summary: question, constraint: "Store no logs" });
  assert.match(await repo.ok("context"), /Store no logs.*How long may we keep logs\?/);
});
