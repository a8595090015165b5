import assert from "node:assert/strict";
import * as fc from "fast-check";
import { BODY, first, read, withHead } from "../support/adr.ts";

const LAYOUTS = {
  "Nygard": "Date: 2021-03-04\n\n## Status\n\nAccepted",
  "a MADR 2 list": "* Status: accepted\n* Deciders: lead\n* Date: 2021-03-04 <!-- optional -->",
  "bold labels": "**Status:** Accepted  \n**Date**: 4 March 2021",
  "one line": "**Status:** ✅ Accepted · **Decided:** 2021-03-04 · **Deciders:** lead",
  "a table down": "| | |\n|---|---|\n| Date | 2021-03-04 |\n| **Status** | Approved |",
  "a table across": "| Status | Date | Owner |\n|---|---|---|\n| Accepted | 2021-03-04 | lead |",
  "a changelog":
    "## Changelog\n\n* Mar 4th, 2021: first\n* 2021-06-01: more\n\n## Status\n\n> ACCEPTED Not Implemented",
  "a changelog with the newest first":
    "## History\n\n* 2021-06-01: more\n* 2021-03-04: first\n\n## Status\n\nAccepted",
  "a date beside the status": "Status: Accepted (2021-03-04)\nLast updated: 2022-01-01",
  "a history of statuses": "## Status\n\n- 2021-02-01: Proposed\n- 2021-03-04: Accepted",
  "tick boxes":
    "2021-03-04\n\n## Status\n\n- [ ] Proposed\n- [x] Accepted\n- [ ] Superseded by ADR-2",
  "a struck-out status": "Status: ~~Rejected~~ Accepted\nDate: 2021/3/4",
  "a badge": "![](https://img.shields.io/badge/status-accepted-green)\n\nDate: 2021-03-04",
  "labels in place of headings": "**Status**\nAccepted\n\n**Date**\n\n2021-03-04",
  "a status in a heading": "## Status: Accepted\n\n## Date\n\n20210304",
  "an admonition": "!!! info\n\n    **Status**: accepted\n\n    **Date**: 2021-03-04",
  "a history table":
    "## Status\n\n| Date | Status |\n|-|-|\n| 2021-02-01 | Proposed |\n| 2021-03-04 | Accepted |",
  "a history table with the newest first and an unused row":
    "| Status | Date |\n|-|-|\n| Deprecated | - |\n| Accepted | 4 March 2021 |\n| Draft | 2021-02-01 |",
  "a table across with two columns":
    "| Status | Author |\n|-|-|\n| Accepted | lead |\n\n2021-03-04",
  "bold labels with no colon": "**Date** 2021-03-04\n\n**Status** Accepted",
  "labels with a dash": "Status - Accepted\n\nDecision date – 2021-03-04",
  "an HTML table down":
    "<table>\n<tr><th>Status</th><td><b>Accepted</b></td></tr>\n<tr><th>Date</th><td>2021-03-04</td></tr>\n</table>",
  "an HTML table across":
    "<table><tr><th>Status</th><th>Date</th></tr><tr><td>Accepted</td><td>2021-03-04</td></tr></table>",
  "an admonition's title": '!!! info "Status"\n    Accepted\n\n:::note Date\n2021-03-04\n:::',
  "a word under the title": "**Accepted**\n\n2021-03-04",
  "a status that is also a label": "Date: 2021-03-04\n\n## Status\n\nDecided",
  "a status as the date's label": "Accepted: 2021-03-04",
  "values below their labels": "- Status:\n  Accepted\n- Date:\n  04Mar2021",
  "labels in two languages":
    "## Statut / Status\n\nAccepted\n\n## 日付 / Date\n\n２０２１年３月４日",
  "headings with no space": "##Status\n\nAccepted\n\n##Date\n\n2021-03-04",
  "no-break spaces": "##\u00A0Status\n\nAccepted\n\nDate:\u00A04\u00A0March\u00A02021",
  "a status struck out in HTML": "Status: <del>Rejected</del> Accepted\nRecorded: 2021-03-04",
  "Russian": "Статус: Принято\nДата: 4 марта 2021 г.",
  "Polish": "Status: Zaakceptowany\nData: 4 marca 2021",
  "German": "- Status: Angenommen\n- Datum: 04.03.2021",
  "French": "- **Statut** : Acceptée\n- **Date** : 4 mars 2021",
  "Spanish": "Estado: Aceptado\nFecha: 4 de marzo de 2021",
  "Japanese": "## ステータス\n\n承認済み\n\n## 日付\n\n2021年3月4日",
  "Chinese": "- 状态：已采纳\n- 日期：2021-03-04",
};

for (const [name, head] of Object.entries(LAYOUTS)) {
  Deno.test(`status and date are read from ${name}`, () => {
    const { status, date, said } = withHead(head);
    assert.deepEqual({ status, date, said }, { status: "accepted", date: "2021-03-04", said: "" });
  });
}

Deno.test("status words map to the ledger's terms", () => {
  const words = {
    "Draft": "proposed",
    "PROPOSED Implemented": "proposed",
    "Not yet accepted": "proposed",
    "Proposed → Accepted": "accepted",
    "Settled in an open meeting and approved": "accepted",
    "Accepted. The port list is superseded by ADR-2.": "accepted",
    "Accepted, partly superseded by ADR-2": "accepted",
    "Not yet approved": "proposed",
    "To be approved": "proposed",
    "Awaiting approval": "proposed",
    "noch nicht entschieden": "proposed",
    "Not accepted": "rejected",
    "nicht angenommen": "rejected",
    "No longer valid": "deprecated",
    "No longer accepted": "deprecated",
    "nicht mehr gültig": "deprecated",
    "Not implemented": "unknown",
    "Superseded by TBD": "superseded",
    "on hold": "deferred",
    "Zurückgestellt": "deferred",
    "Abandoned": "rejected",
    "Rejeté": "rejected",
    "Reverted": "deprecated",
    "Obsoleta": "deprecated",
  };
  for (const [text, status] of Object.entries(words)) {
    assert.equal(withHead(`Status: ${text}`).status, status, text);
  }
});

Deno.test("a successor is found by link, number, slug or title", () => {
  for (
    const head of [
      "Status: Superseded by [2. Use streams](0002-streams.md)",
      "Status: superceded by ADR-0002",
      "Status: Superseded (see ADR 2)",
      "Status: Superseded by [the new one](/docs/adr/0002-streams#decision)",
      "Status: Superseded by 0002-streams",
      'Status: Superseded by "Use streams"',
      "Status: Accepted\nSuperseded by: #2",
      "Status: Accepted\nSuperseded by: Use streams",
      "## Status\n\nAccepted\n\nSuperseded by [2][next]\n\n[next]: ./0002-streams.md",
      "> This ADR has been superseded by ADR-2.",
      "> This ADR has been superseded by\n> ADR-2.",
      "Status: ersetzt durch ADR-002",
      "Statut : Remplacée par l'ADR 2",
      "Estado: Reemplazado por ADR-2",
      "状态：已被 ADR-0002 取代",
    ]
  ) {
    const { status, next, said } = withHead(head);
    assert.deepEqual([status, next, said], ["superseded", "0002-streams.md", ""], head);
  }
});

Deno.test("the day of a supersession is not the day of the decision", () => {
  assert.equal(withHead("Status: Superseded by ADR-2 on 2022-05-06").date, undefined);
  assert.equal(withHead("Status: Deprecated (2022-05-06)").date, undefined);
});

Deno.test("a link stated only by the successor counts if the old record agrees", () => {
  const pair = (status) => ({
    "0001-a.md": `# A\n\nStatus: ${status}${BODY}`,
    "0002-b.md": `# B\n\nStatus: Accepted\nSupersedes: ADR-1${BODY}`,
  });
  assert.equal(first(pair("Superseded")).next, "0002-b.md");
  assert.equal(first(pair("Accepted")).next, "");
  assert.match(
    read(pair("Accepted")).records[1].findings[0].message,
    /says it is accepted; not linked/,
  );
});

Deno.test("amending is not superseding", () => {
  const { status, next } = withHead("## Status\n\nAccepted\n\nAmended by [2](0002-streams.md)");
  assert.deepEqual([status, next], ["accepted", ""]);
});

Deno.test("a number that two records have links neither, and both are reported", () => {
  const files = {
    "0001-a.md": "# A\n\nStatus: Superseded by ADR-2",
    "0002-b.md": "# B",
    "0002-c.md": "# C",
  };
  assert.equal(first(files).next, "");
  assert.match(first(files).said, /^3: superseded, but its successor is not one record/);
  assert.match(read(files).records[2].findings[0].message, /same number as 0002-b.md/);
});

Deno.test("an ambiguous, impossible or partial date is reported and left out", () => {
  const cases = {
    "03/04/2021": /day first or month first/,
    "2021-02-30": /calendar/,
    "March 2021": /a day/,
    "March 2021 (written up 2021-06-01)": /a day/,
  };
  for (const [text, message] of Object.entries(cases)) {
    const { date, said } = withHead(`Date: ${text}`);
    assert.equal(date, undefined);
    assert.match(said, message);
  }
  assert.equal(withHead("Date: 03/04/2021", { dateOrder: "dmy" }).date, "2021-04-03");
  assert.equal(withHead("Date: 03/04/2021", { dateOrder: "mdy" }).date, "2021-03-04");
  assert.equal(withHead("Date: 25/04/2021", { dateOrder: "mdy" }).date, "2021-04-25");
});

Deno.test("a date in the file's name is not used", () => {
  assert.equal(first({ "20210304-queue.md": `# Use a queue${BODY}` }).date, undefined);
});

Deno.test("a leftover template status is reported, not picked from", () => {
  for (const text of ["{proposed | rejected | accepted}", "Proposed / Accepted / Superseded"]) {
    const { status, said } = withHead(`Status: ${text}`);
    assert.equal(status, "unknown");
    assert.match(said, /^3: the status is still the template/);
  }
});

Deno.test("examples in the body are not the record's own fields", () => {
  const example = "\n```yaml\nstatus: rejected\ndate: 2020-01-01\n```\n\nStatus: rejected\n";
  const { status, date } = first({ "0001-a.md": `# Put the status first${BODY}${example}` });
  assert.deepEqual([status, date], ["unknown", undefined]);
});

Deno.test("a title loses its number and status tag, and nothing else", () => {
  const titles = {
    "ADR-0001: Use a queue": "Use a queue",
    "ADR 001 — Use a queue": "Use a queue",
    "[Superseded by [ADR-2](0002-streams.md)] Use a queue": "Use a queue",
    "Use a queue — Closed (Won't Pursue)": "Use a queue",
    "[Use a queue]": "Use a queue",
    "ADR-1：キューを使う": "キューを使う",
    "12 factor apps - `config` first": "12 factor apps - `config` first",
  };
  for (const [heading, title] of Object.entries(titles)) {
    assert.equal(first({ "0001-a.md": `# ${heading}\n\nStatus: accepted${BODY}` }).title, title);
  }
  assert.equal(first({ "0001-use-a-queue.md": BODY }).title, "use a queue");
});

Deno.test("CRLF, a BOM and no final newline read as the clean file does", () => {
  const clean = `---\nstatus: accepted\ndate: 2021-03-04\n---\n# 队列${BODY}`;
  const saved = `\uFEFF${clean.trimEnd().replaceAll("\n", "\r\n")}`;
  const [a, b] = [clean, saved].map((text) => ({ ...first({ "0001-a.md": text }), text: "" }));
  assert.deepEqual(b, a);
  assert.equal(a.date, "2021-03-04");
});

Deno.test("front matter that is not YAML is reported and still read", () => {
  const { status, title, said } = first({
    "0001-a.md": `---\ntitle: ADR 1: Queue\nstatus: accepted\n---${BODY}`,
  });
  assert.deepEqual([status, title], ["accepted", "Queue"]);
  assert.match(said, /^2: the front matter is not valid YAML/);
});

Deno.test("indexes, templates, companions and guides are skipped", () => {
  const record = `# Title here\n\nStatus: Accepted${BODY}`;
  const { records, skipped } = read({
    "0003-email-template.md": record,
    "0004-own-folder/README.md": record,
    "cache/adr.md": record,
    "cache/evaluation.md": record,
    "README.md": "# ADRs\n\n## ADR-3: Email\n\nSee the file.\n\n## ADR-9: Planned\n\nLater.",
    "0000-adr-template-de.md": record,
    "0005-copy.md": `# {short title}${BODY}`,
    "process.md": "# Process\n\n## Status\n\nEach record is either proposed or accepted.",
  });
  assert.deepEqual(records.map(({ alias }) => alias), ["0003", "0004", "cache"]);
  assert.deepEqual(
    skipped.map(({ reason }) => reason),
    ["companion", "index", "template", "template", "not a decision record"],
  );
});

Deno.test("one file of numbered records gives one record each", () => {
  const { records, successors } = read({
    "DECISIONS.md": "# Log\n\n## ADR-1: Poll\n\n**Status:** Superseded by ADR-2\n\n" +
      "## ADR-2: Push\n\n**Status:** Accepted\n\n**Decision:** Send events.\n",
  });
  assert.deepEqual(records.map(({ title, line }) => [title, line]), [["Poll", 3], ["Push", 7]]);
  assert.deepEqual(successors.get(records[0]), [records[1]]);
  assert.equal(records[1].passages.decision, "Send events.");
});

Deno.test("the winner is never listed among the rejected alternatives", () => {
  const madr = (outcome) =>
    first({
      "0001-a.md":
        `# A\n\n## Considered Options\n\n* Redis\n* Files\n\n## Decision Outcome\n\n${outcome}`,
    });
  assert.deepEqual(madr('Chosen option: "Files", because they diff.').alternatives, ["Redis"]);
  assert.deepEqual(madr("The second.").alternatives, []);
  assert.equal(
    madr("Files, because\n\n* they diff\n* they merge").why,
    "Files, because they diff; they merge",
  );
});

Deno.test("no text makes the reader throw", async () => {
  const piece = fc.constantFrom(
    ...Object.values(LAYOUTS).flatMap((head) => head.split("\n")),
    ..."---|# |## ADR-1: x|## Decision|```|<div>|D-1 · Owner: x|Rule: y|- 2021-13-45 + z|Status:|a: &x [*x]"
      .split("|"),
  );
  await fc.assert(
    fc.property(
      fc.array(fc.oneof(piece, fc.string({ unit: "binary" })), { size: "medium" }),
      (lines) => {
        const { records } = read({ "0001-a.md": lines.join("\n"), "log.md": lines.join("\n") });
        assert.ok(records.every(({ title }) => title !== ""));
      },
    ),
    { numRuns: 200 },
  );
});

Deno.test("an unfilled field says nothing, wherever it stands", () => {
  const blanks = "N/A,None,-,—,TBD,keine,(none),none yet,ADR-XXXX,N/A (see ADR-2),{link},";
  const labels = ["Superseded by", "Supersedes", "Ersetzt", "Deciders", "Decided on"];
  for (const blank of blanks.split(",")) {
    for (const label of labels) {
      for (
        const head of [
          `- Status: Accepted\n- ${label}: ${blank}`,
          `| Field | Value |\n|-|-|\n| Status | Accepted |\n| ${label} | ${blank} |`,
          `## Status\n\nAccepted\n\n## ${label}\n\n${blank}`,
          `## Status\n\nAccepted\n\n${label}: ${blank}`,
        ]
      ) {
        const { status, next, deciders, date, said } = withHead(`Date: 2021-03-04\n\n${head}`);
        assert.deepEqual([status, next, deciders, date, said], [
          "accepted",
          "",
          [],
          "2021-03-04",
          "",
        ], head);
      }
    }
  }
});

Deno.test("a successor field that names no record is reported and changes no status", () => {
  const { status, said } = withHead("Status: Accepted\nSuperseded by: maybe some day");
  assert.deepEqual([status, said], [
    "accepted",
    '4: "superseded by" names no record; the status is kept',
  ]);
});

Deno.test("a sentence that opens with a field's name is no field", () => {
  assert.equal(withHead("Status quo is rejected by most.").status, "unknown");
});

Deno.test("TOML front matter is read", () => {
  const matter =
    `+++\ntitle = "Use: Hugo"\ndate = 2020-05-06T10:00:00Z\ntags = [\n  "web",\n]\n[extra]\nstatus = 'rejected'\n+++`;
  const { title, status, date, tags, said } = first({ "0001-a.md": matter + BODY });
  assert.deepEqual([title, status, date, tags, said], ["Use: Hugo", "rejected", "2020-05-06", [
    "web",
  ], ""]);
});
