// What the tray says that its verdicts will do, and that they then do it.
import assert from "node:assert/strict";
import {
  assertAccessible,
  assertShows,
  browserTest,
  cardOf,
  copyCommand,
  inTray,
  paste,
  press,
  titles,
  withNote,
} from "../../support/browser.ts";
import { assertState, lacks, says, storedLines } from "../../support/observe.ts";
import { mixedLedger, pendingRules } from "../../support/page_ledger.ts";
import { Repo } from "../../support/repo.ts";
import { enlist } from "../../support/signing.ts";
import { liveShell } from "../../support/terminal.ts";

function click(page, record, name) {
  return cardOf(page, record).getByRole("button", { name, exact: true }).click();
}

async function narrow(page, record, constraint, scope) {
  await click(page, record, "Yes, but narrower");
  await page.getByLabel("The rule, as you would sign it").fill(constraint);
  await page.getByLabel("Where it applies").fill(scope);
  await press(page, "Enter");
}

browserTest(
  "the tray tells signing a rival from choosing it, and names what comes back",
  async (open) => {
    using repo = await Repo.create();
    const { lines, rival, other, old } = mixedLedger();
    const page = await open(await lines.generate(repo));
    const tray = page.locator("#tray");
    await click(page, rival, "Acknowledge only");
    await assertShows(tray, "settles 0 of 7", "Still open", "Short sessions (competing)");
    await assertShows(cardOf(page, other), "Competes with", "in tray: ack");

    for (const record of [rival, other]) {
      await click(page, record, "Reject");
      await page.keyboard.type(record === rival ? "No\ny" : "No\n");
    }
    await assertShows(tray, "Comes back", old.constraint, "Stops binding 2");
    await assertShows(cardOf(page, other), "Comes back", old.constraint);

    await click(page, other, "Undo");
    await click(page, rival, "Choose this one");
    await click(page, rival, "Replace");
    await assertShows(tray, "settles 2 of 7", "Stops binding 1", other.constraint);
    await assertShows(cardOf(page, other), "Rejected by your choice");
    await assertAccessible(page);
    await paste(repo, await copyCommand(page));
    assertState(repo, rival.id, "acknowledged", "in_force", false);
    assertState(repo, other.id, "rejected", "rejected", false);
    await page.reload();
    assert.deepEqual(await inTray(page), []);
  },
);

browserTest("a narrower rule is signed as a successor, and no line is rewritten", async (open) => {
  using repo = await Repo.create();
  const wide = {
    id: await repo.record(1, { constraint: "Never use floats", forbid: "parseFloat(" }),
  };
  await repo.ok("generate");
  const page = await open(repo.path("review.html"));
  const before = storedLines(repo);
  await narrow(page, wide, "Never use floats for money", "src/{pay,tax}/**, it's $(touch ran)/**");
  await assertShows(
    page.locator("#consequences"),
    "Stops binding",
    "Never use floats",
    "Starts binding",
    "for money",
  );
  const command = await copyCommand(page);
  await paste(repo, `${command}\n${command}`);

  assertState(repo, wide.id, "pending", "superseded", false);
  assert.deepEqual(before.filter((line) => !storedLines(repo).includes(line)), []);
  const told = await repo.ok("context", "--paths", "src/tax/vat.ts");
  assert.equal(told.match(/Never use floats for money.*parseFloat/g).length, 1);
  lacks(told, "pending");
  lacks(await repo.ok("context", "--paths", "src/ui/chart.ts"), "floats");
  assert.ok(!repo.exists("ran"));
  await page.reload();
  assert.deepEqual([await inTray(page), await titles(page)], [[], []]);
});

browserTest(
  "a flag, a challenge or a waiting successor marks a verdict as changed",
  async (open) => {
    using repo = await Repo.create();
    const { lines, records: [flagged, challenged, followed, supported] } = pendingRules(4);
    const page = await open(await lines.generate(repo));
    await press(page, ..."aaaa");
    const stale = await copyCommand(page);
    lines.advise(flagged, "needs_attention", "No limit");
    lines.event(challenged, "evidence", { stance: "challenges", text: "It failed" });
    lines.record(3, "Drop it", { supersedes: followed.id });
    lines.event(supported, "evidence", { stance: "supports", text: "It held" });
    await lines.generate(repo);
    await assert.rejects(paste(repo, stale), /"Rule 0"[^]*"Rule 1"[^]*"Rule 2"/);
    await page.reload();
    assert.equal(await page.locator(".entries li", { hasText: "Changed since" }).count(), 3);
    assert.deepEqual((await copyCommand(page)).match(/D-[^"]+/g), [supported.id]);
  },
);

browserTest("each card's own command takes it out of the queue", async (open) => {
  using repo = await Repo.create();
  const { lines, queue, other, blocker } = mixedLedger();
  const page = await open(await lines.generate(repo));
  for (const record of queue.filter((one) => one !== other)) {
    const command = await cardOf(page, record).locator(".command code").textContent();
    await paste(repo, `echo Frankfurt | ${command}`);
  }
  assert.deepEqual(await repo.json("review"), []);
  assert.equal((await repo.json("show", blocker.id)).verdict.note, "Frankfurt");
});

for (const shell of ["bash", "zsh"]) {
  browserTest(
    `with signing on, one paste into a live ${shell} signs just the tray`,
    async (open) => {
      using repo = await Repo.create({ git: true });
      const { lines, blocker, rival, other, untriaged, sound } = mixedLedger();
      await enlist(repo);
      await repo.git("config", "decisionctl.key", repo.path(".git/lead"));
      const page = await open(await lines.generate(repo));
      const answer = `It's "Frankfurt"!! $(touch ran) ${"長".repeat(1500)}`;
      await withNote(page, "a", answer);
      await click(page, rival, "Choose this one");
      await narrow(page, untriaged, "Keep invoices in Postgres", "billing/**");

      await using terminal = await liveShell(repo, shell);
      says(await terminal.paste(await copyCommand(page)), "Keep invoices in Postgres", "exit 0");
      assert.ok(!repo.exists("ran"));
      assert.equal((await repo.json("show", blocker.id)).verdict.note, answer);
      assertState(repo, rival.id, "acknowledged", "in_force", false);
      assertState(repo, other.id, "rejected", "rejected", false);
      assertState(repo, untriaged.id, "pending", "superseded", false);
      assertState(repo, sound.id, "pending", "in_force", true);
      await page.reload();
      assert.deepEqual(await inTray(page), []);
      await page.getByRole("searchbox").fill("invoices in Postgres");
      await press(page, "Enter", "f");
      await assertShows(page.locator(".card[aria-current]"), "with the key of lead", "billing/**");
    },
  );
}
