import assert from "node:assert/strict";
import { planRotation } from "../../lib/model/rotation.ts";
import { archived, plantRun, snapshotOf } from "../support/observe.ts";
import { Repo } from "../support/repo.ts";

Deno.test("an archived run that is one of the newest comes back only if it may have grown", async () => {
  for (const [records, reasons] of [[[[3]], []], [[[3], [3]], ["newest"]]]) {
    using repo = await Repo.create();
    plantRun(repo, 1, [[1]]);
    plantRun(repo, 5, records, archived);
    const { moves } = planRotation(snapshotOf(repo), () => false);
    assert.deepEqual(moves.map(({ reason }) => reason), reasons);
  }
});
