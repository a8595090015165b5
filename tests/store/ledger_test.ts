// Which folder counts as the repository's top.
import assert from "node:assert/strict";
import { Repo, succeeded } from "../support/repo.ts";

Deno.test("the search passes the empty .git of a sandbox, and stops at a real one", async () => {
  using repo = await Repo.create();
  await repo.record(1);
  Deno.mkdirSync(repo.path("folder/.git"), { recursive: true });
  repo.write("file/.git", "");
  for (const cwd of ["folder", "file"]) {
    assert.match(succeeded(await repo.cli(["context"], { cwd })), /Postgres/);
  }
  repo.write("folder/.git/HEAD", "ref: refs/heads/main\n");
  assert.match((await repo.cli(["context"], { cwd: "folder" })).stderr, /no ledger found/);
});

Deno.test("a search from deeper than the binary can look names that limit", async () => {
  using repo = await Repo.create({ init: false });
  const cwd = "d/".repeat(33);
  repo.write(`${cwd}.git/HEAD`, "");
  assert.match((await repo.cli(["context"], { cwd })).stderr, /only 32 folders up/);
  assert.doesNotMatch((await repo.cli(["context"])).stderr, /folders up/);
});
