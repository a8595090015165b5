import assert from "node:assert/strict";
import { decisionOf, lacks, says } from "../support/observe.ts";
import { Repo } from "../support/repo.ts";

Deno.test("annotate adds to a list, or names the items that it drops", async () => {
  using repo = await Repo.create();
  const id = await repo.record(2, { triggers: ["Frost"], tags: ["pots"] });
  const annotate = async (...flags) => (await repo.cli(["annotate", id, ...flags])).stderr;
  const triggers = () => decisionOf(repo, id).attributes.triggers;

  assert.equal(await annotate("--add", "--trigger", "Cracks", "--trigger", "Frost"), "");
  assert.deepEqual(triggers(), ["Frost", "Cracks"]);
  const note = await annotate("--trigger", "Cracks", "--trigger", "Moss");
  says(note, "triggers: Frost", "--add");
  lacks(note, "Cracks", "pots");
  assert.deepEqual(triggers(), ["Cracks", "Moss"]);
  says(await annotate("--payload", '{"tags":null}'), "tags: pots");
});

Deno.test("agents that add to one list at once keep each other's items", async () => {
  using repo = await Repo.create();
  const id = await repo.record(2);
  const tags = ["a", "b", "c", "d"];
  await Promise.all(tags.map((tag) => repo.ok("annotate", id, "--add", "--tag", tag)));
  assert.deepEqual(decisionOf(repo, id).attributes.tags.toSorted(), tags);
});
