// Remakes docs/review.png: the demo's decisions after a month of routine work, in mid-review,
// with the diff of its pull request unfolded.
import { pathToFileURL } from "node:url";
import { join } from "pathe";
import { generate } from "../lib/ledger/generate.ts";
import type { Payload } from "../lib/ledger/record/payload.ts";
import { record } from "../lib/ledger/record/mod.ts";
import { startRun } from "../lib/ledger/record/runs.ts";
import { addAdvisorReview } from "../lib/ledger/record/sidecars.ts";
import { giveVerdict } from "../lib/ledger/verdicts/mod.ts";
import { LEDGER, REVIEW_PAGE } from "../lib/model/layout.ts";
import { systemHost } from "../lib/store/host.ts";
import { openLedger } from "../lib/store/ledger.ts";
import { CODE_KEY } from "../lib/views/shared/code.ts";
import { launchBrowser } from "./browser.ts";
import { DECISIONS_BY_AGENT, FIRST_RULE, successorOf } from "./demo/decisions.ts";
import { deliverPullRequest, startService } from "./demo/repository.ts";
import { PROJECT } from "./project.ts";

const HOUR_MS = 3_600_000;

/** What one earlier day adds to the chart. Its run is archived. */
function routineDay(daysAgo: number): Payload[] {
  const count = daysAgo % 7 < 2 ? daysAgo % 2 : 4 + daysAgo * 5 % 8;
  return Array.from({ length: count }, (_, index) => ({
    type: "choice",
    tier: index % 3 === 2 ? 2 : 3,
    reversible: true,
    summary: `Routine choice ${daysAgo}.${index}`,
  }));
}

async function fillLedger(root: string): Promise<void> {
  let hoursAgo = 0;
  const host = { ...systemHost(), now: () => new Date(Date.now() - hoursAgo * HOUR_MS) };
  const ledger = openLedger({ cwd: root, root, host });
  async function work(agent: string, payloads: Payload[], where = ledger): Promise<string[]> {
    const run = await startRun(where, agent);
    const ids: string[] = [];
    for (const payload of payloads) {
      ids.push((await record(where, { run, agent }, payload)).record.id);
    }
    return ids;
  }

  for (let daysAgo = 29; daysAgo > 1; daysAgo--) {
    hoursAgo = daysAgo * 24;
    await work("api-agent", routineDay(daysAgo));
  }
  const [firstRule] = await work("payments-agent", [FIRST_RULE]);
  await giveVerdict(ledger, { id: firstRule, verdict: "ack" }, { by: "lead" });
  hoursAgo = 22;
  await generate(ledger, { rotate: true });
  await deliverPullRequest(root, "payments-agent", async (clone) => {
    const theirs = openLedger({ cwd: clone, root: clone, host });
    const [id] = await work("payments-agent", [successorOf(firstRule)], theirs);
    const note = "It drops the limit of three attempts without naming a new one.";
    await addAdvisorReview(theirs, id, { verdict: "needs_attention", note });
    return id;
  });
  for (const [agent, payloads] of Object.entries(DECISIONS_BY_AGENT)) {
    hoursAgo -= 5;
    await work(agent, payloads);
  }
  await generate(ledger, { rotate: true, diff: true, across: { branches: true } });
}

async function photograph(path: string): Promise<void> {
  const browser = await launchBrowser();
  try {
    const viewport = { width: 1360, height: 1270 };
    const page = await browser.newPage({ viewport, deviceScaleFactor: 1.25 });
    await page.goto(pathToFileURL(path).href);
    const answer = "Thirty days, with the last part of each IP address removed.";
    await page.keyboard.press("a");
    await page.keyboard.insertText(answer);
    await page.keyboard.press("Enter");
    await page.locator('[data-filter="flagged"]').click();
    await page.keyboard.press(CODE_KEY);
    await page.mouse.move(0, 0);
    await page.evaluate("document.activeElement.blur(); scrollTo(0, 0)");
    await page.screenshot({ path: join(PROJECT, "docs/review.png") });
  } finally {
    await browser.close();
  }
}

const folder = await Deno.makeTempDir({ prefix: "decisionctl-screenshot-" });
try {
  const root = await startService(await Deno.realPath(folder));
  await Deno.mkdir(join(root, LEDGER), { recursive: true });
  await fillLedger(root);
  await photograph(join(root, REVIEW_PAGE));
} finally {
  await Deno.remove(folder, { recursive: true });
}
