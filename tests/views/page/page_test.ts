import assert from "node:assert/strict";
import { renderApart, renderMarkdown } from "../../../lib/views/shared/markdown.ts";
import { generatedPageFiles } from "../../../tools/page_script.ts";
import { Lines, mixedLedger, RUN } from "../../support/page_ledger.ts";

function dataOf(html) {
  return JSON.parse(/<script id="data"[^>]*>(.*?)<\/script>/s.exec(html)[1]);
}

Deno.test({
  name: "the committed script and hashes match their sources",
  // esbuild's service ends a moment after it is told to.
  sanitizeOps: false,
  sanitizeResources: false,
  async fn() {
    for (const [path, text] of await generatedPageFiles()) {
      assert.ok(Deno.readTextFileSync(path) === text, `${path} is stale: deno task regenerate`);
    }
  },
});

Deno.test("the same lines in any order give the same page", () => {
  const { lines } = mixedLedger();
  const before = lines.render();
  lines.files = Object.fromEntries(
    Object.entries(lines.files).reverse().map(([path, values]) => [path, values.toReversed()]),
  );
  assert.equal(lines.render(), before);
});

Deno.test("the page says that it is generated, names its runs, and allows no network", () => {
  const html = mixedLedger().lines.render();
  assert.match(html.slice(0, 100), /generated; do not edit/);
  assert.ok(html.includes(`<li>${RUN}</li><li>run-2026-01-05b</li>`));
  const policy = /Content-Security-Policy" content="([^"]*)"/.exec(html)[1];
  assert.match(policy, /^default-src 'none'; script-src 'sha256-\S+'; style-src 'sha256-\S+';/);
  assert.doesNotMatch(html, /<link|<img|\ssrc=|@import|url\(/);
});

Deno.test("archived records are items only when all are asked for", () => {
  const lines = new Lines();
  const archived = (summary) =>
    lines.record(1, summary, { run: "run-2025-12-01a", constraint: summary }, "archive/2025-12");
  const [forgotten, replaced] = [archived("Forgotten"), archived("Replaced")];
  lines.ack(forgotten);
  const successor = lines.record(1, "Successor", { supersedes: replaced.id });

  const html = lines.render();
  assert.deepEqual(dataOf(html).items.map(({ id }) => id), [successor.id]);
  assert.equal(dataOf(html).items[0].replaces[0].rule, "Replaced");
  assert.ok(!html.includes(forgotten.id) && !html.includes("run-2025-12-01a"));
  assert.equal(dataOf(lines.render({ all: true })).items.length, 3);
});

Deno.test("the verdicts on offer follow a decision's state", () => {
  const ledger = mixedLedger();
  const { lines } = ledger;
  const [signed, rejected, retired] = ["a", "b", "c"].map((name) => lines.record(1, name));
  lines.ack(signed);
  lines.ruling(rejected, "reject", { reason: "No" });
  lines.ruling(retired, "retire", { reason: "Done" });
  const { items } = dataOf(lines.render());
  for (
    const [record, states, verdicts] of [
      [ledger.blocker, ["needs answer"], ["ack", "reject"]],
      [ledger.sound, ["needs sign-off"], ["ack", "reject"]],
      [ledger.rival, ["competing", "needs sign-off"], ["ack", "keep", "reject"]],
      [ledger.reviewed, ["under review"], ["keep", "retire"]],
      [ledger.old, ["superseded"], []],
      [ledger.notable, ["current"], ["ack", "reject"]],
      [signed, ["acknowledged"], ["reopen", "retire"]],
      [rejected, ["rejected"], ["reopen"]],
      [retired, ["retired"], ["reopen"]],
    ]
  ) {
    const item = items.find(({ id }) => id === record.id);
    assert.deepEqual([item.states, item.verdicts], [states, verdicts], record.summary);
  }
});

Deno.test("the chart counts every record by tier, over any span", () => {
  const lines = new Lines();
  lines.record(1, "Old", { ts: "2024-01-01T00:00:00Z" }, "archive/2024-01");
  lines.record(3, "New", { ts: "2026-01-01T23:59:59Z" });
  lines.record(3, "New too", { ts: "2026-01-01T00:00:00Z" });
  const html = lines.render();
  assert.match(html, /Decisions per 25 days/);
  assert.match(html, /Up to 2026-01-01: 1 Tier 1, 0 Tier 2, 2 Tier 3/);
  assert.equal(html.match(/<rect/g).length, 2);
});

Deno.test("Markdown gives no raw HTML, no image and only web and mail links", () => {
  const html = renderMarkdown([
    "<b onclick=x>raw</b> ![chart](https://example.invalid/a.png)",
    "[a](javascript:x) [b](data:text/html,x) [c](//share/x) [d](file:///x) [e](JaVa&#115;cript:x)",
    "[web](https://example.invalid/) <lead@example.invalid>",
    "| a |\n|--:|\n| 1 |",
  ].join("\n\n"));
  assert.doesNotMatch(html, /<b |<img|style=/);
  assert.match(html, /\[image: chart\] https:\/\/example.invalid\/a.png/);
  assert.deepEqual(html.match(/(?<=href=")[^"]*/g), [
    "https://example.invalid/",
    "mailto:lead@example.invalid",
  ]);
});

Deno.test("a section is taken out of Markdown by its heading, not by a look-alike in code", () => {
  const text = "```\n## Cost\n```\r\n## cost ##\r\nOne\r\n### More\r\nTwo\r\n## Why\r\nThree";
  assert.deepEqual(renderApart(text, "Cost"), {
    section: "<p>One</p>\n<h4>More</h4>\n<p>Two</p>\n",
    rest: "<pre><code>## Cost\n</code></pre>\n<h4>Why</h4>\n<p>Three</p>\n",
  });
  assert.deepEqual(renderApart("Text", "Cost"), { section: "", rest: "<p>Text</p>\n" });
});
