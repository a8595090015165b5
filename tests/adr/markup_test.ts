import assert from "node:assert/strict";
import * as fc from "fast-check";
import { translationOf } from "../../lib/adr/markup/mod.ts";
import { first, NEXT, read } from "../support/adr.ts";

const ADOC_BODY =
  "\n\n== Context\n\nOrders arrive in bursts.\n\n== Decision\n\nWe will queue them.\n";
const RST_BODY =
  "\n\nContext\n-------\n\nOrders arrive in bursts.\n\nDecision\n--------\n\nWe will queue them.\n";
const adoc = (head) => ({ "0001-a.adoc": `= 1. Use a queue\n${head}${ADOC_BODY}`, ...NEXT });
const rst = (head) => ({
  "0001-a.rst":
    `.. _adr-1:\n\n==============\n1. Use a queue\n==============\n\n${head}${RST_BODY}`,
  ...NEXT,
});

const LAYOUTS = [
  adoc("\nDate: 2021-03-04\n\n== Status\n\n// Proposed or Accepted\n*Accepted*"),
  adoc(":toc:\n:status: accepted\n:revdate: 2021-03-04"),
  adoc("The Team\nv1.0, 2021-03-04: first\n:verdict: Accepted\n\n[.lead]\nStatus: {verdict}"),
  adoc("\n[horizontal]\nStatus:: Accepted\nDate::\n2021-03-04"),
  adoc('\n[cols="1h,3"]\n|===\n|Status\n|Accepted\n\n|Date\na|2021-03-04\n|==='),
  adoc("\n|===\n|Date |Status |Owner\n\n|2021-03-04\n|Accepted\n|lead\n|==="),
  adoc(
    "\n////\nStatus: Rejected\n////\n\n.Status\n[.line-through]#Draft# Accepted\n\n* Date: 2021-03-04",
  ),
  adoc("\nStatus\n------\nAccepted +\nDate: 2021-03-04\n\n[source]\n----\nStatus: Rejected\n----"),
  rst("Status\n------\n\n**Accepted** *2021-03-04*"),
  rst(":Status: Accepted\n:Date: 2021-03-04"),
  rst(".. meta::\n   :status: accepted\n   :date: 2021-03-04"),
  rst(
    ".. Status: Rejected\n   Date: 2020-01-01\n\n.. admonition:: Status\n\n    Accepted\n\n2021-03-04",
  ),
  rst(
    "+--------+------------+\n| Status | Accepted   |\n+--------+------------+\n| Date   | 2021-03-04 |\n+--------+------------+",
  ),
  rst("======  ==========\nStatus  Accepted\nDate    2021-03-04\n======  =========="),
  rst(
    ".. list-table::\n   :widths: 1 3\n\n   * - Status\n     - Accepted\n   * - Date\n     - 2021-03-04",
  ),
  rst("Like this::\n\n  Status: Rejected\n\n* Status: Accepted\n* Date: 2021-03-04"),
];

Deno.test("AsciiDoc and reStructuredText records are read in their usual layouts, however they are saved", () => {
  for (const files of LAYOUTS) {
    const [[file, text]] = Object.entries(files);
    for (
      const saved of [
        text,
        text.replaceAll(" ", "\u00A0"),
        `\uFEFF${text.replaceAll("\n", "\r\n")}`,
      ]
    ) {
      const { title, status, date, said, passages } = first({ [file]: saved });
      assert.deepEqual(
        [title, status, date, said, passages.decision],
        ["Use a queue", "accepted", "2021-03-04", "", "We will queue them."],
        text,
      );
    }
  }
});

Deno.test("their links name a successor, and a report names the file's own line", () => {
  for (
    const files of [
      ...[
        "xref:0002-streams.adoc[]",
        "link:0002-streams.adoc[the next]",
        "<<0002-streams.adoc#,it>>",
      ]
        .map((link) => adoc(`\n== Status\n\nSuperseded by ${link}`)),
      ...[":doc:`0002-streams`", ":ref:`ADR 2 <x>`", "`it <0002-streams.rst>`__", "`it`_"]
        .map((link) => rst(`:Status: Superseded by ${link}\n\n.. _it: 0002-streams.rst`)),
    ]
  ) assert.equal(first(files).next, "0002-streams.md", Object.values(files)[0]);
  assert.match(first(adoc("\n== Status\n\nMulling")).said, /^5: the status/);
  assert.match(first(rst(":Date: 03/04/2021")).said, /^7: the date/);
});

Deno.test("their indexes and templates are skipped", () => {
  const { skipped } = read({
    "index.rst": "Decisions\n=========\n\n.. toctree::\n\n   0001-a",
    "README.adoc": "= Decisions",
    "adr-template.adoc": `= Something\n\nStatus: Accepted${ADOC_BODY}`,
  });
  assert.deepEqual(skipped.map(({ reason }) => reason), ["index", "index", "template"]);
});

Deno.test("any text keeps its number of lines", () => {
  const line = fc.constantFrom(...LAYOUTS.flatMap((files) => Object.values(files)[0].split("\n")));
  fc.assert(
    fc.property(fc.array(line, { size: "medium" }), (lines) => {
      for (const file of ["a.adoc", "a.rst"]) {
        assert.equal(translationOf(file)(lines).length, lines.length);
      }
    }),
    { seed: 1 },
  );
});
