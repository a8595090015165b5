// Giving verdicts in a real browser, and getting them into the ledger.
import assert from "node:assert/strict";
import {
  assertShows,
  browserTest,
  cardOf,
  copyCommand,
  inTray,
  paste,
  press,
  repeatKey,
  titles,
  unfold,
  withNote,
} from "../../support/browser.ts";
import { linesIn } from "../../support/observe.ts";
import { Lines, mixedLedger, pendingRules } from "../../support/page_ledger.ts";
import { Repo } from "../../support/repo.ts";

browserTest("a mixed queue goes by keyboard and a real shell into the ledger", async (open) => {
  using repo = await Repo.create();
  const { lines, ...is } = mixedLedger();
  const page = await open(await lines.generate(repo));
  const note = `It's "wrong": $(touch ran) \`touch ran\` !! \\ é🙂\nEOF\n${"長".repeat(1500)}`;

  await withNote(page, "a", "Frankfurt only");
  await withNote(page, "r", note);
  await press(page, "a");
  await withNote(page, "r", "The short one wins");
  await withNote(page, "e", "An index fixed it");
  await press(page, "j");
  await withNote(page, "n", "Good");
  await paste(repo, await copyCommand(page));

  assert.ok(!repo.exists("ran"));
  assert.deepEqual(repo.lines(".decisions/acks.jsonl").slice(2).map(({ id, note }) => [id, note]), [
    [is.blocker.id, "Frankfurt only"],
    [is.rival.id, undefined],
    [is.sound.id, "Good"],
  ]);
  const rulings = linesIn(repo, "rulings").filter(({ kind }) => kind !== "ack");
  const others = rulings.filter(({ kind }) => kind !== "ack");
  assert.deepEqual(others.map(({ on, kind, reason }) => [on, kind, reason]), [
    [is.flagged.id, "reject", note],
    [is.other.id, "reject", "The short one wins"],
    [is.reviewed.id, "keep", "An index fixed it"],
  ]);

  await page.reload();
  assert.deepEqual(await titles(page), ["Use Postgres"]);
  assert.deepEqual(await inTray(page), []);
  await press(page, "8");
  const states = {
    blocker: "answered",
    flagged: "rejected, undo needed",
    rival: "acknowledged",
    other: "rejected, undo needed",
    reviewed: "acknowledged",
    untriaged: "needs sign-off",
    sound: "acknowledged",
  };
  for (const [name, state] of Object.entries(states)) {
    assert.equal(await cardOf(page, is[name]).locator("summary .state").textContent(), state);
  }

  const standing = repo.read("adr/summary.md").split(/^##+ /m)
    .find((section) => section.startsWith("Standing constraints"));
  const lineOf = ({ constraint }) => standing.split("\n").find((line) => line.includes(constraint));
  assert.match(lineOf(is.untriaged), /pending human confirmation/);
  for (const name of ["rival", "reviewed", "sound"]) {
    assert.doesNotMatch(lineOf(is[name]), /pending|under review|competing/);
  }
  for (const name of ["flagged", "other", "old"]) assert.equal(lineOf(is[name]), undefined);
});

browserTest("keep, retire and reopen all work, also as a download", async (open) => {
  using repo = await Repo.create();
  const { lines, rival, other, reviewed } = mixedLedger();
  const signed = lines.record(1, "Signed");
  lines.ack(signed);
  const path = await lines.generate(repo);
  const page = await open(path, { hash: `#${rival.id}` });
  await withNote(page, "e", "One is for admins");
  await press(page, "a");
  await withNote(page, "x", "Search is gone");
  await press(page, "6");
  await (await unfold(page, signed)).getByRole("button", { name: "Reopen" }).click();
  await page.keyboard.type("Look again\n");
  await page.getByPlaceholder("Your name").fill("reviewer");

  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download" }).click();
  await (await download).saveAs(repo.path((await download).suggestedFilename()));
  const hint = await page.locator(".handover p code").textContent();
  await paste(repo, hint.replace("~/Downloads/", ""));
  const after = await open(path);
  assert.deepEqual(await inTray(after), []);
  assert.deepEqual((await titles(after)).filter((title) => /sessions|Search|Signed/.test(title)), [
    "Signed",
  ]);
  await press(after, "8");
  assert.match(await (await unfold(after, other)).innerText(), /Acknowledged by reviewer/);
  assert.match(
    await (await unfold(after, reviewed)).innerText(),
    /Retired by reviewer.*Search is gone/,
  );
});

browserTest("200 decisions take 200 keys and one paste", async (open) => {
  using repo = await Repo.create();
  const { lines, records } = pendingRules(200);
  const page = await open(await lines.generate(repo));
  await repeatKey(page, "a", 200);
  await paste(repo, await copyCommand(page));
  const acknowledged = repo.lines(".decisions/acks.jsonl").map(({ id }) => id);
  assert.deepEqual(acknowledged, records.map(({ id }) => id));
  await page.reload();
  assert.match(await page.locator("#list").innerText(), /Nothing is waiting for you/);
});

browserTest(
  "no verdict is given without its note, by a held key or by a double click",
  async (open) => {
    using repo = await Repo.create({ init: false });
    const { lines, records } = pendingRules(20);
    lines.record(1, "Blocked", { type: "blocker" });
    const page = await open(lines.writePage(repo));
    for (const [key, note] of [["a", " "], ["r", " "], ["r", "x".repeat(2001)]]) {
      await withNote(page, key, note);
      await press(page, "Escape");
    }
    await press(page, "j", "e", "x", "o", "Control+a", "Escape");
    assert.deepEqual(await inTray(page), []);

    for (let held = 0; held < 5; held++) await page.keyboard.down("a");
    await page.keyboard.up("a");
    await cardOf(page, records[1]).getByRole("button", { name: "Acknowledge" }).dblclick();
    assert.deepEqual(await inTray(page), ["Rule 1", "Rule 0"]);

    await press(page, "u");
    assert.deepEqual(await inTray(page), ["Rule 0"]);
    await press(page, "g");
    assert.equal(await page.locator(".card[aria-current] h3").textContent(), "Blocked");
    await press(page, "?");
    assert.match(await page.getByRole("dialog").innerText(), /Next card/);
  },
);

browserTest(
  "the tray outlives a reload, and follows what the ledger did meanwhile",
  async (open) => {
    using repo = await Repo.create();
    const { lines, records: [taken, changed, noted] } = pendingRules(4);
    const page = await open(await lines.generate(repo));
    await press(page, "a", "a");
    await withNote(page, "n", "My condition");
    await press(page, "a");
    await page.reload();
    assert.deepEqual(await inTray(page), ["Rule 3", "Rule 2", "Rule 1", "Rule 0"]);

    lines.ack(taken);
    lines.ack(noted, "Another person's note");
    lines.brief(changed, "A new briefing");
    await lines.generate(repo);
    await page.reload();
    await assertShows(
      page.locator("#tray"),
      ...["3 left out", "Rule 2", "Acknowledged by lead", "Rule 1", "Changed since"],
      ...["Rule 0", "Acknowledged by lead", "Rule 3"],
    );
    const batched = async () =>
      (await page.locator("#batch-command").textContent()).match(/D-[^"]+/g);
    assert.equal((await batched()).length, 1);
    await press(page, "a");
    assert.equal((await batched())[1], changed.id);

    // As when another branch is checked out for a while.
    new Lines().writePage(repo);
    await page.reload();
    await assertShows(page.locator("#tray"), "4 left out", "Rule 1", "No longer here");
    lines.writePage(repo);
    await page.reload();
    assert.equal((await batched()).length, 2);
  },
);

browserTest("two tabs share a tray, and two repositories do not", async (open) => {
  using repo = await Repo.create({ init: false });
  using clone = await Repo.create({ init: false });
  const { lines } = pendingRules(2);
  const [first, second] = [await open(lines.writePage(repo)), await open(repo.path("review.html"))];
  await press(first, "a");
  await second.locator("#tray .entries li").waitFor();
  await press(second, "j", "a");
  await first.locator("#tray .entries li").nth(1).waitFor();
  assert.deepEqual(await inTray(await open(lines.writePage(clone))), []);

  await first.getByRole("button", { name: "Empty the tray" }).click();
  assert.deepEqual(await inTray(first), []);
  await press(first, "z");
  assert.equal((await inTray(first)).length, 2);
});

browserTest("the tray works where storage and the clipboard are refused", async (open) => {
  using repo = await Repo.create({ init: false });
  const { lines, records } = pendingRules(1);
  const prepare = () => {
    const get = () => {
      throw new DOMException("refused", "SecurityError");
    };
    Object.defineProperty(globalThis, "localStorage", { get });
    Object.defineProperty(navigator, "clipboard", { get });
  };
  const page = await open(lines.writePage(repo), { prepare });
  await press(page, "a", "c");
  assert.match(await page.locator("#tray").innerText(), /refuses storage/);
  assert.match(await page.evaluate("String(getSelection())"), new RegExp(records[0].id));
});
