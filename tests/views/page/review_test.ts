// Giving verdicts in a real browser, and getting them into the ledger.
import assert from "node:assert/strict";
import { browserTest, cardOf, press, titles, withNote } from "../../support/browser.ts";
import { Lines, mixedLedger } from "../../support/page_ledger.ts";
import { BUNDLE, execute, PERSON_FLAGS, Repo, succeeded } from "../../support/repo.ts";

/** Runs text from the page in bash, where `decisionctl` is the built program. */
async function paste(repo, text) {
  const program = `decisionctl() { "$DENO" run ${PERSON_FLAGS.join(" ")} "$BUNDLE" "$@"; }`;
  const env = { DENO: Deno.execPath(), BUNDLE };
  return succeeded(
    await execute("bash", [], { stdin: `${program}\n${text}\n`, cwd: repo.root, env }),
  );
}

async function copyCommand(page) {
  await press(page, "c");
  await page.getByText("Copied").waitFor();
  return page.evaluate("navigator.clipboard.readText()");
}

function inTray(page) {
  return page.locator("#tray li a").allTextContents();
}

async function generated(repo, lines) {
  lines.writeLedger(repo);
  await repo.ok("generate");
  return repo.path("review.html");
}

function rules(count) {
  const lines = new Lines();
  const records = Array.from({ length: count }, (_, index) => lines.record(1, `Rule ${index}`));
  return { lines, records };
}

browserTest("a mixed queue goes by keyboard and a real shell into the ledger", async (open) => {
  using repo = await Repo.create();
  const { lines, ...is } = mixedLedger();
  const page = await open(await generated(repo, lines));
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
  const rulings = Object.keys(repo.contents(".decisions/rulings/"))
    .filter((path) => path.endsWith(".jsonl")).flatMap((path) => repo.lines(path));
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
    flagged: "rejected",
    rival: "acknowledged",
    other: "rejected",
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

browserTest("keep, retire, reopen and revise all work, also as a download", async (open) => {
  using repo = await Repo.create();
  const { lines, rival, other, reviewed } = mixedLedger();
  const signed = lines.record(1, "Signed");
  lines.ack(signed);
  const reach = { scope: ["src/it's **"], forbid: ["--x $(touch ran)"] };
  lines.ruling(reviewed, "amend", { reason: "Narrower", attributes: reach });
  const path = await generated(repo, lines);
  const page = await open(path, { hash: `#${rival.id}` });
  const revise = await cardOf(page, reviewed).locator(".revision code").textContent();
  await withNote(page, "e", "One is for admins");
  await press(page, "a");
  await withNote(page, "x", "Search is gone");
  await press(page, "6");
  await cardOf(page, signed).getByRole("button", { name: "Reopen" }).click();
  await page.keyboard.type("Look again\n");
  await page.getByPlaceholder("Your name").fill("reviewer");

  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download" }).click();
  await (await download).saveAs(repo.path((await download).suggestedFilename()));
  await paste(repo, await page.locator(".handover p code").textContent());
  const after = await open(path);
  assert.deepEqual(await inTray(after), []);
  assert.deepEqual((await titles(after)).filter((title) => /sessions|Search|Signed/.test(title)), [
    "Signed",
  ]);
  await press(after, "8");
  assert.match(await cardOf(after, other).innerText(), /Acknowledged by reviewer/);
  assert.match(await cardOf(after, reviewed).innerText(), /Retired by reviewer.*Search is gone/);

  await paste(repo, `${revise} && decisionctl generate`);
  await after.reload();
  const successor = await after.locator(".own", { hasText: "THE NEW RULE" }).innerText();
  for (const text of [...reach.scope, ...reach.forbid]) assert.ok(successor.includes(text));
});

browserTest("200 decisions take 200 keys and one paste", async (open) => {
  using repo = await Repo.create();
  const { lines, records } = rules(200);
  const page = await open(await generated(repo, lines));
  await press(page, ..."a".repeat(200));
  await paste(repo, await copyCommand(page));
  const acknowledged = repo.lines(".decisions/acks.jsonl").map(({ id }) => id);
  assert.deepEqual(acknowledged, records.map(({ id }) => id));
  await page.reload();
  assert.match(await page.locator("#list").innerText(), /Nothing is waiting for you/);
});

browserTest("no verdict is given without its note, or for a card that is unseen", async (open) => {
  using repo = await Repo.create({ init: false });
  const { lines, records } = rules(20);
  lines.record(1, "Blocked", { type: "blocker" });
  const page = await open(lines.writePage(repo));
  for (const [key, note] of [["a", " "], ["r", " "], ["r", "x".repeat(2001)]]) {
    await withNote(page, key, note);
    await press(page, "Escape");
  }
  await press(page, "j", "e", "x", "o", "Control+a");
  assert.deepEqual(await inTray(page), []);

  for (let held = 0; held < 5; held++) await page.keyboard.down("a");
  await page.keyboard.up("a");
  await cardOf(page, records[1]).getByRole("button", { name: "Acknowledge" }).dblclick();
  assert.deepEqual(await inTray(page), ["Rule 1", "Rule 0"]);

  await cardOf(page, records[15]).scrollIntoViewIfNeeded();
  await press(page, "a");
  assert.deepEqual(await inTray(page), ["Rule 1", "Rule 0"]);
  await press(page, "u");
  assert.deepEqual(await inTray(page), ["Rule 0"]);
  await press(page, "g");
  assert.equal(await page.locator("[aria-current] h3").textContent(), "Blocked");
  await press(page, "?");
  assert.match(await page.getByRole("dialog").innerText(), /Next decision/);
});

browserTest(
  "the tray outlives a reload, and follows what the ledger did meanwhile",
  async (open) => {
    using repo = await Repo.create();
    const { lines, records: [taken, changed, noted] } = rules(4);
    const page = await open(await generated(repo, lines));
    await press(page, "a", "a");
    await withNote(page, "n", "My condition");
    await press(page, "a");
    await page.reload();
    assert.deepEqual(await inTray(page), ["Rule 3", "Rule 2", "Rule 1", "Rule 0"]);

    lines.ack(taken);
    lines.ack(noted, "Another person's note");
    lines.brief(changed, "A new briefing");
    await generated(repo, lines);
    await page.reload();
    assert.deepEqual(await inTray(page), ["Rule 3", "Rule 2", "Rule 1"]);
    assert.equal(await page.locator("#tray li", { hasText: "Changed since" }).count(), 2);
    const batched = async () =>
      (await page.locator("#batch-command").textContent()).match(/D-[^"]+/g);
    assert.equal((await batched()).length, 1);
    await press(page, "a");
    assert.equal((await batched())[1], changed.id);

    // As when another branch is checked out for a while.
    new Lines().writePage(repo);
    await page.reload();
    assert.deepEqual(await inTray(page), []);
    lines.writePage(repo);
    await page.reload();
    assert.equal((await inTray(page)).length, 3);
  },
);

browserTest("two tabs share a tray, and two repositories do not", async (open) => {
  using repo = await Repo.create({ init: false });
  using clone = await Repo.create({ init: false });
  const { lines } = rules(2);
  const [first, second] = [await open(lines.writePage(repo)), await open(repo.path("review.html"))];
  await press(first, "a");
  await second.locator("#tray li").waitFor();
  await press(second, "j", "a");
  await first.locator("#tray li").nth(1).waitFor();
  assert.deepEqual(await inTray(await open(lines.writePage(clone))), []);

  first.once("dialog", (dialog) => dialog.accept());
  await first.getByRole("button", { name: "Empty the tray" }).click();
  assert.deepEqual(await inTray(first), []);
});

browserTest("the tray works where storage and the clipboard are refused", async (open) => {
  using repo = await Repo.create({ init: false });
  const { lines, records } = rules(1);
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
