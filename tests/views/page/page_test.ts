import assert from "node:assert/strict";
import { actionsFor, entriesFor } from "../../../lib/model/verdicts/actions.ts";
import { statesOf } from "../../../lib/views/shared/labels.ts";
import { renderApart, renderMarkdown } from "../../../lib/views/shared/markdown.ts";
import { MOST_DECISIONS } from "../../../lib/views/page/data.ts";
import { generatedPageFiles } from "../../../tools/page_script.ts";
import { lacks } from "../../support/observe.ts";
import { contentsOf, Lines, mixedLedger, RUN } from "../../support/page_ledger.ts";
import { BRIEFING, Repo, succeeded } from "../../support/repo.ts";

Deno.test({
  name: "the committed script and hashes match their sources",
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

Deno.test("past its limit the page drops the oldest routine decisions, and counts them", () => {
  const lines = new Lines();
  const archived = (tier, summary) =>
    lines.record(tier, summary, { run: "run-2025-12-01a" }, "archive/2025-12");
  const [rule, notable, replaced] = [
    archived(1, "Rule"),
    archived(2, "Notable"),
    archived(3, "Gone"),
  ];
  lines.ack(rule);
  const successor = lines.record(1, "Successor", { supersedes: replaced.id });
  const routine = Array.from({ length: MOST_DECISIONS - 4 }, () => archived(3, "Routine"));
  assert.equal(contentsOf(lines.render()).data.leftOut, 0);

  for (const _ of [1, 2]) archived(3, "Routine");
  const html = lines.render();
  const { snapshot: { decisions }, data } = contentsOf(html);
  assert.deepEqual([decisions.size, data.leftOut, data.leftOutUntil], [20_000, 2, routine[1].ts]);
  assert.ok([rule, notable, replaced, successor, routine[2]].every(({ id }) => decisions.has(id)));
  assert.ok(!html.includes(routine[0].id) && !html.includes("<li>run-2025-12-01a"));
  assert.match(html, /Active records<\/dt><dd>1<.*All records<\/dt><dd>20002</);
  assert.equal(contentsOf(lines.render({ view: { all: true } })).data.leftOut, 0);
});

Deno.test("twice the rivals add twice the bytes", () => {
  const [none, some, twice] = [0, 150, 300].map((count) => {
    const lines = new Lines();
    const { id } = lines.record(1, "Old");
    while (count-- > 0) lines.record(1, "Rival", { supersedes: id });
    return lines.render().length;
  });
  assert.ok(twice - none < 2.1 * (some - none), `${[none, some, twice]}`);
});

Deno.test("the verdicts on offer follow a decision's state", () => {
  const ledger = mixedLedger();
  const { lines } = ledger;
  const [signed, rejected, retired] = ["a", "b", "c"].map((name) => lines.record(1, name));
  lines.ack(signed);
  lines.ruling(rejected, "reject", { reason: "No" });
  lines.ruling(retired, "retire", { reason: "Done" });
  const { decisions } = contentsOf(lines.render()).snapshot;
  for (
    const [record, states, verdicts] of [
      [ledger.blocker, ["needs answer"], ["ack", "reject"]],
      [ledger.sound, ["needs sign-off"], ["ack", "reject", "narrow"]],
      [ledger.rival, ["competing", "needs sign-off"], [
        "choose",
        "ack",
        "keep",
        "reject",
        "narrow",
      ]],
      [ledger.reviewed, ["under review"], ["keep", "retire", "narrow"]],
      [ledger.old, ["superseded"], []],
      [ledger.notable, ["current"], ["ack", "reject"]],
      [signed, ["acknowledged"], ["reopen", "retire", "narrow"]],
      [rejected, ["rejected"], ["reopen"]],
      [retired, ["retired"], ["reopen"]],
    ]
  ) {
    const decision = decisions.get(record.id);
    assert.deepEqual(
      [statesOf(decision), actionsFor(decision)],
      [states, verdicts],
      record.summary,
    );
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

Deno.test("a page without the briefings that were replaced still gives verdicts that apply", async () => {
  using repo = await Repo.create();
  const lines = new Lines();
  const [pending, signed] = ["a", "b"].map((name) =>
    lines.record(1, name, { briefing: `First ${name}` })
  );
  for (const text of ["Second", "Third"]) lines.brief(pending, text);
  await lines.generate(repo);
  await repo.ok("ack", signed.id);
  await repo.ok("add-briefing", "--id", signed.id, "--text", BRIEFING);
  await repo.ok("generate");
  lacks(repo.read("review.html"), "First a", '"Second"');

  const { snapshot } = contentsOf(repo.read("review.html"));
  const [a, b] = [pending, signed].map(({ id }) => snapshot.decisions.get(id));
  assert.deepEqual([a.briefing, b.briefing, b.laterBriefing], ["Third", "First b", BRIEFING]);
  const intents = [{ decision: a, action: "ack" }, { decision: b, action: "retire", note: "Done" }];
  const stdin = JSON.stringify({ v: 1, verdicts: entriesFor(snapshot, intents) });
  succeeded(await repo.cli(["review", "--batch", "-"], { stdin }));
});
