// Each reviewer's queue on the page, in a real browser.
import assert from "node:assert/strict";
import {
  assertAccessible,
  assertShows,
  browserTest,
  cardOf,
  copyCommand,
  filterButton,
  inTray,
  paste,
  titles,
} from "../../support/browser.ts";
import { PAGE, says } from "../../support/observe.ts";
import { Repo } from "../../support/repo.ts";
import { POLICY, REVIEWERS, withReviewers } from "../../support/reviewers.ts";

const rule = (repo, summary, ...scope) => repo.record(1, { summary, scope });
const menu = (page) => page.getByRole("combobox", { name: "Reviewer" });

browserTest(
  "the page has the queues of review --for, and remembers whose it showed",
  async (open) => {
    using repo = await Repo.create();
    await rule(repo, "Of billing", "billing/**");
    const auth = await rule(repo, "Of auth", "auth/**");
    await rule(repo, "Of both", "auth/**", "billing/**");
    await repo.ok("generate");
    const page = await open(repo.path(PAGE));
    assert.equal(await menu(page).count(), 0);

    repo.write(REVIEWERS, POLICY);
    await repo.ok("generate");
    await page.reload();
    for (const [name, count] of [["lead", 0], ["bob", 2], ["ann", 2]]) {
      await menu(page).selectOption(name);
      const queue = await repo.json("review", "--for", name);
      assert.equal(queue.length, count);
      assert.deepEqual(await titles(page), queue.map(({ summary }) => summary));
    }
    await assertAccessible(page);
    await page.reload();
    assert.deepEqual((await titles(page)).sort(), ["Of billing", "Of both"]);
    await page.goto(page.url().replace(/#.*/, `#${auth}`));
    await assertShows(cardOf(page, { id: auth }), "Of auth", "bob");
  },
);

browserTest(
  "a verdict that needs two keys is shown as waiting, and moves to the other's queue",
  async (open) => {
    using repo = await Repo.create({ git: true });
    const keys = await withReviewers(repo);
    const id = await rule(repo, "Of both", "auth/**", "billing/**");
    await repo.ok("generate");
    const page = await open(repo.path(PAGE));
    async function signAs(name) {
      await repo.git("config", "decisionctl.key", keys[name].path);
      const said = await paste(repo, await copyCommand(page));
      await page.reload();
      return said;
    }
    const acknowledge = () =>
      cardOf(page, { id }).getByRole("button", { name: "Acknowledge" }).click();
    await menu(page).selectOption("ann");
    await acknowledge();
    await assertShows(page.locator("#tray"), "1 verdict needs a reviewer from each");
    says(await signAs("ann"), "waits for bob");
    assert.deepEqual([await titles(page), await inTray(page)], [[], []]);

    await menu(page).selectOption("bob");
    await assertShows(cardOf(page, { id }), "of no effect without its reviewers", "waits for bob");
    await acknowledge();
    assert.doesNotMatch(await page.locator("#tray").innerText(), /from each/);
    says(await signAs("bob"), "Acknowledged");
    assert.equal((await repo.json("show", id)).signoff, "acknowledged");
    await filterButton(page, "All").click();
    assert.doesNotMatch(await cardOf(page, { id }).innerText(), /waits for|pending/);
  },
);
