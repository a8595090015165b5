// Scanning, searching and reading, in a real browser.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import {
  assertAccessible,
  assertShows,
  browserTest,
  cardOf,
  currentTitle,
  filterButton,
  press,
  titles,
  unfold,
} from "../../support/browser.ts";
import { lacks, PAGE } from "../../support/observe.ts";
import { Lines, mixedLedger } from "../../support/page_ledger.ts";
import { BRIEFING, Repo } from "../../support/repo.ts";

function adr(number, title, decision) {
  return `# ${number}. ${title}\n\nDate: 2019-03-0${number}\n\n## Status\n\nAccepted\n\n` +
    `## Context\n\nOrders get lost.\n\n## Decision\n\n${decision}\n`;
}

browserTest(
  "an imported ADR is a row that opens into its text, with links that work",
  async (open) => {
    using repo = await Repo.create();
    repo.write("doc/adr/0001-use queues.md", adr(1, "Use queues", "Queues."));
    const links = "[queues](0001-use%20queues.md#decision), [the guide](../guide.md), " +
      "[out](../../../x.md), [share](//host/x) and [script](javascript:x)";
    repo.write("doc/adr/0002-retry.md", adr(2, "Retry", `See ${links}.`));
    await repo.ok("adr", "import", "doc/adr");
    await repo.ok("generate");
    const page = await open(repo.path(PAGE), { hash: "#decisions/all" });
    assert.deepEqual(await titles(page), ["ADR 0002 Retry", "ADR 0001 Use queues"]);
    const card = page.locator(".card").first();
    await assertShows(card, "accepted", "2019-03-02");
    assert.ok((await card.boundingBox()).height < 45);

    await press(page, "f");
    const [text, whole] = [await card.locator(".prose").boundingBox(), await card.boundingBox()];
    assert.ok(text.width > whole.width - 40);
    const shown = await card.innerText();
    for (const once of ["Orders get lost", "0002-retry.md"]) {
      assert.equal(
        shown.split(once).length,
        2,
        once,
      );
    }
    const targets = await card.locator(".card-body a").evaluateAll((all) =>
      all.map(({ href }) => href)
    );
    assert.deepEqual(
      targets.slice(1),
      ["doc/guide.md", "doc/adr/0002-retry.md"].map((file) => pathToFileURL(repo.path(file)).href),
    );
    await assertAccessible(page);
    await card.getByRole("link", { name: "queues" }).click();
    assert.equal(await currentTitle(page), "ADR 0001 Use queues");
  },
);

browserTest(
  "a card says its reason once, a chain what stands now, and a topic links",
  async (open) => {
    using repo = await Repo.create({ init: false });
    const lines = new Lines();
    const fields = { constraint: "Rule one", briefing: BRIEFING, why: "Reports need joins" };
    const first = lines.record(1, "First", fields);
    const second = lines.record(1, "Second", { constraint: "Rule two", supersedes: first.id });
    const third = lines.record(1, "Third", { constraint: "Rule three", supersedes: second.id });
    lines.ack(third);
    const topic = lines.topic({ title: "Which rule?", status: "resolved", resolved_by: third.id });
    const page = await open(lines.writePage(repo), { hash: `#${first.id}` });
    await assertShows(
      cardOf(page, first),
      "The rule that stands now",
      "Rule three",
      "does not bind",
    );
    assert.equal((await cardOf(page, first).innerText()).split("Reports need joins").length, 2);

    await page.getByRole("link", { name: "Topics" }).click();
    await (await unfold(page, topic)).getByRole("link", { name: "Third" }).click();
    assert.equal(await currentTitle(page), "Third");
  },
);

browserTest(
  "the address holds the view, the filter and the search, which is marked",
  async (open) => {
    using repo = await Repo.create({ init: false });
    const { lines, untriaged } = mixedLedger();
    const path = lines.writePage(repo);
    const page = await open(path);
    await page.getByRole("searchbox").fill("cafe & report");
    await filterButton(page, "Tier 1").click();
    await page.getByRole("combobox", { name: "Agent" }).selectOption("worker");
    const { hash } = new URL(page.url());
    assert.equal(hash, "#decisions/tier1?q=cafe+%26+report&agent=worker");

    const shared = await open(path, { hash });
    assert.equal(await filterButton(shared, "Tier 1").getAttribute("aria-pressed"), "true");
    assert.equal(await shared.getByRole("combobox", { name: "Agent" }).inputValue(), "worker");
    assert.deepEqual(await titles(shared), ["Use Postgres"]);
    assert.deepEqual(await shared.locator("summary mark").allTextContents(), ["café", "reports"]);
    await (await unfold(shared, untriaged)).locator(".card-body mark").first().waitFor();
    await assertAccessible(shared);
    await shared.getByRole("searchbox").fill("");
    assert.equal(await shared.locator("mark").count(), 0);
  },
);

browserTest(
  "a name is searched as words, a file gives its rules, and doubt gives both",
  async (open) => {
    using repo = await Repo.create();
    await repo.record(1, { summary: "Anywhere" });
    for (const scope of ["**/BUILD", "*.md"]) {
      await repo.record(1, {
        summary: scope,
        scope: [scope],
      });
    }
    for (const summary of ["Use Node.js", "One CI/CD tool", "Sign the release notes.md"]) {
      await repo.record(2, { summary });
    }
    await repo.ok("generate");
    const page = await open(repo.path(PAGE));
    async function assertFinds(query, ...expected) {
      await page.getByRole("searchbox").fill(query);
      assert.deepEqual(await titles(page), expected, query);
    }
    await assertFinds("Node.js", "Use Node.js");
    await assertFinds("CI/CD", "One CI/CD tool");
    await assertFinds("BUILD", "**/BUILD", "Anywhere");
    await assertFinds("team plan.md", "*.md", "Anywhere", "Sign the release notes.md");
    await assertFinds("release notes.md", "Sign the release notes.md", "*.md", "Anywhere");
    await repo.record(1, { summary: "Scripts", scope: ["*.js"] });
    await repo.ok("generate");
    await page.reload();
    await assertFinds("Node.js", "Use Node.js", "Scripts", "Anywhere");
  },
);

browserTest("right-to-left text runs from the right, and no label wraps", async (open) => {
  using repo = await Repo.create({ init: false });
  const lines = new Lines();
  const text = "שמור סיסמאות כגיבוב.";
  const rule = lines.record(1, text, {
    constraint: text,
    why: `${text} כן`,
    briefing: `- ${text}`,
  });
  lines.ruling(rule, "amend", {
    reason: "So",
    attributes: { forbid: ["md5("], good_examples: ["hash(password)"] },
  });
  const page = await open(lines.writePage(repo));
  for (const part of ["h3", ".rule", ".verbatim", ".prose li"]) {
    assert.ok(
      await page.locator(`.card ${part}`).evaluate((one) => one.matches(":dir(rtl)")),
      part,
    );
  }
  assert.ok((await page.getByText("Good example", { exact: true }).boundingBox()).height < 24);
});

browserTest("a phone has the first card on its first screen, and help explains", async (open) => {
  using repo = await Repo.create({ init: false });
  const page = await open(mixedLedger().lines.writePage(repo));
  await page.setViewportSize({ width: 360, height: 640 });
  const title = await page.locator(".card h3").first().boundingBox();
  assert.ok(title.y + title.height < (await page.locator("#tray").boundingBox()).y);
  for (const tab of await page.locator("nav a").all()) {
    assert.ok((await tab.boundingBox()).height >= 40);
  }
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
  await press(page, "?");
  await assertShows(
    page.getByRole("dialog"),
    "Reject",
    "undo the work",
    "Retire",
    "Amend",
    "Tier 3",
  );
  lacks(await page.getByRole("dialog").innerText(), "`");
});
