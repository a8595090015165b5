// review.html: one offline file. The frame is written here; its script draws cards on demand.
import { gapNotice } from "../../model/rules/inherited.ts";
import { plural } from "../../base/text.ts";
import { isOpen, isStandingRule } from "../../model/decision.ts";
import { GENERATED_NOTICE } from "../../model/generated_notice.ts";
import { activeSegments, select, type Snapshot } from "../../model/snapshot.ts";
import { renderChart } from "./chart.ts";
import script from "./client.generated.js" with { type: "text" };
import { byId, type CommandLine, pageData, type PageOptions } from "./contents.ts";
import { decisionFilters, isActive } from "./data.ts";
import { SCRIPT_HASH, STYLE_HASH } from "./hashes.generated.js";
import { embeddedJson, Markup, markup } from "./html.ts";
import { PAGE_STYLE } from "./style.ts";
import { viewElement } from "./view.ts";

export type { CommandLine, PageOptions };

const POLICY = `default-src 'none'; script-src '${SCRIPT_HASH}'; style-src '${STYLE_HASH}'; ` +
  "base-uri 'none'; form-action 'none'";

/** More run IDs than this start folded away. */
const RUNS_IN_VIEW = 3;

function figure(label: string, value: string | number | Markup, look = ""): Markup {
  return markup`<div class="${look}"><dt>${label}</dt><dd>${value}</dd></div>`;
}

function headline(snapshot: Snapshot): Markup {
  const open = select(snapshot, isOpen);
  const [oldest] = open.map(({ record }) => record.ts).sort();
  // The script turns the date into an age, so that the file does not depend on the clock.
  const age = oldest &&
    markup`<time id="oldest" datetime="${oldest}">${oldest.slice(0, 10)}</time>`;
  return markup`<dl id="figures">${[
    figure("Open", open.length),
    figure("Blockers", open.filter(({ queue }) => queue.includes("needs_answer")).length),
    age ? figure("Oldest open", age) : "",
    figure("Standing rules", select(snapshot, isStandingRule).length),
    figure("Active records", select(snapshot, isActive).length, "in-toolbar"),
    figure("All records", snapshot.decisions.size, "in-toolbar"),
  ]}</dl>`;
}

function runs(snapshot: Snapshot): Markup {
  const ids = [...new Set(activeSegments(snapshot).map(({ run }) => run))];
  if (ids.length === 0) return markup``;
  return markup`<details class="runs"${ids.length <= RUNS_IN_VIEW ? " open" : ""}>
<summary>${plural(ids.length, "active run")}</summary>
<ul>${ids.map((id) => markup`<li>${id}</li>`)}</ul></details>`;
}

function gaps({ inheritance }: Snapshot): Markup[] {
  return inheritance.gaps.map((gap) =>
    markup`<p class="lead"><strong>${gapNotice(gap)}</strong></p>`
  );
}

function toolbar(snapshot: Snapshot, { sensitivePaths }: PageOptions): Markup {
  const buttons = decisionFilters(sensitivePaths).map(({ name, label, test, optional }, index) => {
    const count = select(snapshot, test).length;
    return optional && count === 0 ? "" : markup`
<button type="button" data-filter="${name}" aria-pressed="${index === 0}">${label} \
<span class="count">${count}</span></button>`;
  });
  return markup`<div id="filters" role="toolbar" aria-label="Decision filters">${buttons}</div>`;
}

/** The page without what it says of the code and of rules' use, which change all the time. */
export function withoutCode(page: string): string {
  return page.replace(/<script id="(?:written-rules|health|code)"[^<]*/g, "");
}

/** The same inputs give the same bytes. */
export function renderReviewPage(snapshot: Snapshot, options: PageOptions): string {
  const health = byId(options.health?.keys() ?? [], (rule) => options.health!.get(rule));
  const code = byId(options.code?.keys() ?? [], (decision) => options.code!.get(decision));
  return markup`<!doctype html>
<!-- ${new Markup(GENERATED_NOTICE)} -->
<html lang="en">
<head>
<meta charset="utf-8">
${viewElement(options.view ?? {})}
<meta http-equiv="Content-Security-Policy" content="${new Markup(POLICY)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Decision review</title>
<style>${new Markup(PAGE_STYLE)}</style>
</head>
<body>
<header class="masthead">
<div class="title"><h1>Decision review</h1><nav id="views" aria-label="Views"></nav>
<p class="notice">This file is generated; do not edit</p></div>
<div class="overview">${headline(snapshot)}${runs(snapshot)}</div>
${renderChart(snapshot)}
</header>
<main>
${gaps(snapshot)}${toolbar(snapshot, options)}
<div class="narrow" role="search">
<input id="search" type="search" aria-label="Search" dir="auto"
placeholder="Search, or type a path to see the rules that bind it" autocomplete="off">
<select id="agent" aria-label="Agent" autocomplete="off"><option value="">All agents</option></select>
<select id="run" aria-label="Run" autocomplete="off"><option value="">All runs</option></select>
<p id="shown" role="status"></p>
</div>
<noscript><p>This page needs JavaScript. <code>decisionctl review</code> shows the same queue in a
terminal.</p></noscript>
<div id="remarks"></div>
<div id="list"></div>
<div id="written"></div>
</main>
<script id="data" type="application/json">${embeddedJson(pageData(snapshot, options))}</script>
<script id="health" type="application/json">${embeddedJson(health)}</script>
<script id="code" type="application/json">${embeddedJson(code)}</script>
<script id="written-rules" type="application/json">${embeddedJson(options.written ?? [])}</script>
<script>${new Markup(script)}</script>
</body>
</html>
`.text;
}
