import assert from "node:assert/strict";
import { Repo } from "../support/repo.ts";

const CLEAR = "\r\x1b[K";

/** A clock on which each look takes that long. */
function clock(stepMs) {
  let time = Date.now();
  return { now: () => new Date(time += stepMs) };
}

Deno.test("slow work shows progress at a terminal, and clears it before the result", async () => {
  using repo = await Repo.create();
  await repo.record(3);
  const { stdout, stderr } = await repo.cli(["validate"], { terminal: true, host: clock(400) });
  assert.match(stderr, /Reading the ledger… \d+%/);
  assert.ok(stderr.endsWith(CLEAR));
  assert.equal(stdout, "Valid: 1 record\n");
});

Deno.test("quick work, and work that nobody watches, shows none", async () => {
  using repo = await Repo.create();
  await repo.record(3);
  assert.equal((await repo.cli(["validate"], { terminal: true, host: clock(0) })).stderr, "");
  assert.equal((await repo.cli(["validate"], { host: clock(400) })).stderr, "");
});

Deno.test("a long wait for another writer is shown", async () => {
  using repo = await Repo.create();
  using gate = Deno.openSync(repo.path(".decisions/local/gate"), { write: true });
  gate.lockSync(true);
  const { code, stderr } = await repo.cli(["generate", "--lock-timeout", "1.5"], {
    terminal: true,
  });
  assert.equal(code, 3);
  assert.ok(stderr.includes(`Waiting for another writer…${CLEAR}error: timed out`), stderr);
});
