// A choice among rivals in the tray, and what the tray says became of its verdicts.
import assert from "node:assert/strict";
import {
  assertShows,
  browserTest,
  cardOf,
  copyCommand,
  inTray,
  paste,
  press,
} from "../../support/browser.ts";
import { assertState, decisionOf, lacks } from "../../support/observe.ts";
import { mixedLedger, pendingRules } from "../../support/page_ledger.ts";
import { BRIEFING, Repo } from "../../support/repo.ts";

async function give(page, record, name, words) {
  await cardOf(page, record).getByRole("button", { name }).click();
  if (words) await page.keyboard.type(`${words}\n`);
}

browserTest("a choice is left out once its rival has been signed by someone else", async (open) => {
  using repo = await Repo.create();
  const { lines, rival, other, sound } = mixedLedger();
  const page = await open(await lines.generate(repo));
  await give(page, rival, "Choose this one");
  await give(page, sound, "Acknowledge");
  await page.reload();
  lacks(await page.locator("#tray").innerText(), "left out");

  await repo.ok("ack", other.id, "Agreed with ops", "--by", "bob");
  await assert.rejects(paste(repo, await copyCommand(page)), /since you saw it: its verdict/);
  await repo.ok("generate");
  await page.reload();
  await assertShows(page.locator("#tray"), "1 left out", "Short sessions", "Changed since");
  await paste(repo, await copyCommand(page));
  assertState(repo, other.id, "acknowledged", "in_force", true);
});

for (
  const [name, words] of [["Acknowledge only"], ["Yes, but narrower", " of admins"], [
    "Reject",
    "No",
  ]]
) {
  browserTest(`a choice counts as recorded, though its rival then got: ${name}`, async (open) => {
    using repo = await Repo.create();
    const { lines, rival, other } = mixedLedger();
    const page = await open(await lines.generate(repo));
    await give(page, rival, "Choose this one");
    await give(page, other, name, words);
    if (name !== "Reject") await give(page, other, "Replace");
    await paste(repo, await copyCommand(page));
    await page.reload();
    assert.deepEqual(await inTray(page), []);
    await assertShows(page.locator("#tray"), "Recorded: 2 verdicts");
  });
}

browserTest(
  "a choice is not recorded by a signature that leaves its rival standing",
  async (open) => {
    using repo = await Repo.create();
    const { lines, rival } = mixedLedger();
    const page = await open(await lines.generate(repo));
    await give(page, rival, "Choose this one");
    await copyCommand(page);
    await repo.ok("ack", rival.id);
    await repo.ok("generate");
    await page.reload();
    lacks(await page.locator("#tray").innerText(), "Recorded:");
  },
);

browserTest(
  "a tray with no name does not count a colleague's verdict with its own",
  async (open) => {
    using repo = await Repo.create();
    const { lines, records: [first] } = pendingRules(2);
    const page = await open(await lines.generate(repo));
    await press(page, "a", "a");
    const command = await copyCommand(page);
    lines.ack(first);
    lines.writeLedger(repo);
    await paste(repo, command);
    await page.reload();
    await assertShows(
      page.locator("#tray"),
      "Recorded: 1 verdict",
      "Rule 0",
      "Acknowledged by lead",
    );
  },
);

browserTest(
  "a choice names the verdict that it displaces, and undo brings that back",
  async (open) => {
    using repo = await Repo.create();
    const { lines, rival, other } = mixedLedger();
    const page = await open(await lines.generate(repo));
    await give(page, other, "keep both", "Both are fine");
    const kept = await page.locator("#batch-command").textContent();
    await give(page, rival, "Choose this one");
    await assertShows(page.getByRole("alert"), "keep both, “Sliding sessions”");
    await press(page, "y");
    await page.reload();
    await give(page, rival, "Undo");
    assert.equal(await page.locator("#batch-command").textContent(), kept);
    await press(page, "z");
    assert.deepEqual(await inTray(page), ["Short sessions"]);
  },
);

browserTest(
  "a scope that is cleared or leaves the repository does not pass unsaid",
  async (open) => {
    using repo = await Repo.create();
    const id = await repo.record(1, { scope: ["src/**"] });
    await repo.ok("generate");
    const page = await open(repo.path("review.html"));
    await give(page, { id }, "Yes, but narrower");
    for (const [scope, count] of [["../x", 0], ["", 1]]) {
      await page.getByLabel("Where it applies").fill(scope);
      await press(page, "Enter");
      assert.equal((await inTray(page)).length, count);
    }
    await assertShows(page.locator("#tray"), "widen", "Starts binding", "everywhere");
  },
);

browserTest("the form shows a scope as it was read, and whether it is wider", async (open) => {
  using repo = await Repo.create();
  const id = await repo.record(1, { scope: ["src/auth/**"], briefing: BRIEFING });
  await repo.ok("generate");
  const page = await open(repo.path("review.html"));
  await give(page, { id }, "Yes, but narrower");
  for (
    const [scope, ...shown] of [
      ["!src/auth/old/**", "whole repository", "Except", "Wider", "src/auth/**, !src/auth/old/**"],
      ["src/auth/{a, b}/**", "src/auth/{a,b}/**", "Narrower", "has a space"],
      ['"src/auth/a/**"; "src/auth/b/**"', "src/auth/a/**\nsrc/auth/b/**", "Narrower"],
    ]
  ) {
    await page.getByLabel("Where it applies").fill(scope);
    await assertShows(page.locator(".reading"), ...shown);
  }
  await page.getByLabel("The rule, as you would sign it").fill("Keep tokens in Postgres");
  await press(page, "Enter");
  await paste(repo, await copyCommand(page));
  const [successor] = decisionOf(repo, id).supersededBy;
  assert.deepEqual(successor.attributes.scope, ["src/auth/a/**", "src/auth/b/**"]);
  const after = await open(repo.path("review.html"), { hash: `#${successor.id}` });
  await assertShows(cardOf(after, successor), "Keep tokens in Postgres");
  lacks(await cardOf(after, successor).innerText(), "one more service");
});
