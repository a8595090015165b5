import assert from "node:assert/strict";
import { load } from "js-yaml";
import { checkLongRecord } from "../../lib/adr/check/mod.ts";
import { deriveSnapshot } from "../../lib/model/snapshot.ts";
import { AGENT_FLAGS, PROJECT, Repo, succeeded } from "../support/repo.ts";

const FILE = "doc/decisions/ADR-0001-use-postgres.md";
const SOUND = Deno.readTextFileSync(`${PROJECT}/tests/fixtures/adr/ADR-0001-use-postgres.md`);
const ACCEPTED = SOUND.replace("Proposed", "Accepted").replace(
  "decision_date: null",
  "decision_date: 2025-01-03",
);

const headings = (text) => text.match(/(?<=^## ).+/gm);
const frontMatter = (text) => load(text.split("---\n")[1]);

/** Each finding's message, with the text of the line that it points at. */
function findings(text, file = FILE) {
  return checkLongRecord(file, text, deriveSnapshot([])).findings
    .map(({ line, message }) => `${text.split("\n")[line - 1]} => ${message}`);
}

const matrix = (...rows) =>
  SOUND.replace(
    /### Alternative 0[^]*?(?=## Decision\n)/,
    [
      [
        "| | C-1 | C-2 |",
        "|-|-|-|",
        ...rows.map((row, at) => `| ALT-${at} | ${row} |`),
      ].join("\n"),
      ...["0 — Do nothing", "1 — Postgres", "2 — Warehouse"].map((name) =>
        `### Alternative ${name}\n\nWords.`
      ),
      "",
    ].join("\n\n"),
  );

Deno.test("a sound record has no findings, however it is saved or lays out its judgements", () => {
  assert.deepEqual(findings(SOUND), []);
  assert.deepEqual(findings(`\uFEFF${SOUND.replaceAll("\n", "\r\n")}`), []);
  assert.deepEqual(findings(matrix("✅ | ✅", "✅ | ⚠️", "❌ | ✅")), []);
  for (
    const words of ["Passes C-1..C-2.", "Meets all constraints.", "Does not violate C-1 or C-2."]
  ) {
    assert.deepEqual(
      findings(SOUND.replace("Passes C-1 but needs an exception to C-2.", words)),
      [],
    );
  }
});

const FAULTS = [
  ["a missing key", "service: billing\n", "", /lacks service/],
  [
    "a wrong category",
    "decision_type: adr",
    "decision_type: pdr",
    /^decision_type: pdr => .*same as in the id/,
  ],
  [
    "a bad date",
    "created: 2025-01-02",
    "created: 2025-02-30",
    /^created.* => created must be a date/,
  ],
  ["no owner", "[billing]", "[]", /^owners.* => owners must/],
  ["an unknown status", "Proposed", "Done", /^status: Done => status must be/],
  ["broken YAML", "service: billing", "service: a: b", /^service.* => .*not valid YAML/],
  ["a wrong title", "# ADR-0001:", "# ADR-0002:", /first heading must be/],
  [
    "a missing section",
    /## Implementation Plan\n\n.*\n/,
    "",
    /^## Verification.* => R2 needs "## Implementation Plan"/,
  ],
  ["an empty section", "A spike.\n", "<!-- later -->\n", /^## Mental.* is empty/],
  [
    "an extra section",
    "## References",
    "## Notes\n\nx\n\n## References",
    /^## Notes => not a section/,
  ],
  [
    "a section of R3",
    "## Verification",
    "## Communication Plan\n\nx\n\n## Verification",
    /belongs to R3/,
  ],
  [
    "swapped sections",
    /(## Confidence[^]*)(## References[^]*)/,
    "$2\n$1",
    /"Confidence Rating" must come before "References"/,
  ],
  [
    "no attestation",
    "### Constraint Compliance Attestation",
    "",
    /lacks "### Constraint Compliance/,
  ],
  [
    "a placeholder",
    "Fast reports.",
    "Fast,\nsays <team name>.",
    /^says <team name>. => a template placeholder/,
  ],
  [
    "a placeholder on its own",
    "Fast reports.",
    "<outcomes>",
    /^<outcomes> => a template placeholder/,
  ],
  [
    "a placeholder in front matter",
    "[billing]",
    "[<owner>]",
    /^owners.* => a template placeholder/,
  ],
  ["a TODO in a core section", "The store cannot join.", "TODO: Say it later.", /a TODO is left/],
  ["a bare TBD", "Fast reports.", "TBD", /^TBD => a TODO is left/],
  [
    "one real option",
    /### Alternative 2[^]*?(?=## Decision\n)/,
    "",
    /at least two real options.*found 1/,
  ],
  [
    "an unjudged requirement",
    "- C-2: passes.",
    "",
    /^### Alternative 2.* => Alternative 2 is not judged against C-2$/,
  ],
  ["no word on negotiability", "- **Negotiable:** no", "", /^### C-1.* => C-1 needs "Negotiable/],
  [
    "a chosen option that fails",
    "Passes C-1 but",
    "Fails C-1 but",
    /^Fails C-1.* => the chosen option fails C-1/,
  ],
  [
    "an exception to a fixed requirement",
    "satisfies C-1 without exception",
    "has an accepted-risk exception for C-1",
    /C-1 is not negotiable/,
  ],
  [
    "an unrecorded exception",
    / Accepted-risk.*/,
    "",
    /misses C-2, and "Decision" records no exception/,
  ],
];

for (const [name, from, to, expected] of FAULTS) {
  Deno.test(`the check finds ${name}, and only that`, () => {
    const found = findings(SOUND.replace(from, to));
    assert.equal(found.length, 1, found.join("\n"));
    assert.match(found[0], expected);
  });
}

Deno.test("the check reads a table of judgements cell by cell", () => {
  assert.match(
    findings(matrix("✅ | ✅", "❌ | ⚠️", "❌ | ✅")).join(),
    /^\| ALT-1.* => the chosen option fails C-1[^|]*$/,
  );
  assert.match(
    findings(matrix("✅ | ✅", "✅ | ⚠️", "⚠️ | ✅")).join(),
    /^\| ALT-2.* allows no exception$/,
  );
  assert.match(
    findings(matrix("✅ | ", "✅ | ⚠️", "❌ | ✅")).join(),
    /Alternative 0 is not judged against C-2$/,
  );
});

Deno.test("the file's name must carry its id", () => {
  assert.match(
    findings(SOUND, "doc/decisions/Use Postgres.md").join(),
    /the file name must be ADR-0001-/,
  );
});

Deno.test("init installs the reference on long records", async () => {
  using repo = await Repo.create();
  const reference = repo.read(".agents/skills/decision-review/references/long-records.md");
  for (const heading of headings(SOUND)) {
    assert.ok(reference.includes(heading.split(" (")[0]), heading);
  }
});

Deno.test("each rigor has its own sections, in order", async () => {
  using repo = await Repo.create();
  const made = {};
  for (const rigor of ["R1", "R2", "R3"]) {
    made[rigor] = headings(
      repo.read(await repo.ok("adr", "new", await repo.record(2), "--rigor", rigor)),
    );
  }
  assert.deepEqual(made.R1, [
    "Context",
    "Problem Framing (Clarified)",
    "Constraints (Hard Requirements)",
    "Decision Drivers",
    "Mental Models & Techniques Used",
    "Alternatives Considered",
    "Decision",
  ]);
  assert.deepEqual(made.R2, headings(SOUND));
  assert.deepEqual(
    made.R3.filter((name) => !made.R2.includes(name)),
    ["Rollback / Reversal", "Communication Plan", "Structured Retrospective"],
  );
});

Deno.test("the scaffold holds what the ledger knows, and numbers each category apart", async () => {
  using repo = await Repo.create();
  repo.write("doc/decisions/TDR-0004-older.md", "");
  await repo.ok("adr", "new", await repo.record(2));
  const id = await repo.record(2, {
    summary: "Größe: keep <b>rows</b> small",
    why: "Pages fill up",
    alternatives: ["Compress rows"],
    supersedes: "ADR-0001",
    daci: { driver: "api-agent", decider: "lead" },
    ai_assistance: { used: true, roles: ["analyst"] },
  });
  const file = await repo.ok("adr", "new", id, "--rigor", "r2", "--category", "TDR");
  assert.equal(file, "doc/decisions/TDR-0005-große-keep-b-rows-b-small.md");
  const text = repo.read(file);
  const { status, governance, ai_assistance, links, ledger_id } = frontMatter(text);
  assert.deepEqual(
    [status, governance.decider, ai_assistance.roles, links.supersedes, ledger_id],
    ["Proposed", "lead", ["analyst"], ["ADR-0001"], id],
  );
  assert.match(text, /### Alternative 2 — Compress rows[^]*Rationale:\*\* Pages fill up/);

  const again = await repo.cli(["adr", "new", "TDR-5"]);
  assert.equal(again.code, 1);
  assert.match(again.stderr, /already has a long record/);
  assert.equal(repo.read(file), text);
});

for (const rigor of ["R1", "R2", "R3"]) {
  Deno.test(`an ${rigor} scaffold fails the check until its gaps are filled`, async () => {
    using repo = await Repo.create();
    const id = await repo.record(3, { summary: "Keep <rows> small", review_on: "2031-01-01" });
    const file = await repo.ok("adr", "new", id, "--rigor", rigor);
    const draft = await repo.cli(["adr", "check"]);
    assert.equal(draft.code, 1);
    assert.match(draft.stdout, /^doc\/decisions\/ADR-0001-keep-rows-small.md:\d+: a gap is still/);

    const filled = repo.read(file).replace(/(?<=Negotiable:\*\* ).*/, "no")
      .replace(/(?<=compliance:\*\* ).*/g, "Passes C-1.").replace(
        /'?TODO\(fill in\).*/g,
        "Some words",
      );
    repo.write(file, filled);
    if (rigor === "R3") {
      assert.match((await repo.cli(["adr", "check"])).stdout, /^.*R3 needs an advisor review.*\n$/);
      await repo.ok("add-advisor-review", "--id", id, "--verdict", "sound", "--note", "Holds");
    }
    assert.equal(await repo.ok("adr", "check"), "No findings in 1 long record.");

    repo.write(
      file,
      filled.replace(/review_date:.*/, "review_date: null").replace("Do nothing", "Files").replace(
        "Alternative 0",
        "Alternative 9",
      ),
    );
    const lacking = { R1: /needs the baseline/, R2: /No findings/, R3: /needs a review date/ };
    assert.match((await repo.cli(["adr", "check", "doc/decisions"])).stdout, lacking[rigor]);
  });
}

Deno.test("a document may say Accepted only while the ledger does", async () => {
  using repo = await Repo.create();
  const id = await repo.record(3);
  await repo.ok("adr", "new", id, "--rigor", "R2");
  repo.write(FILE, SOUND);
  const waiting = await repo.cli(["adr", "check"]);
  assert.equal(waiting.code, 0);
  assert.match(waiting.stderr, /waits for a person's sign-off/);

  const said = async () => (await repo.cli(["adr", "check", FILE])).stdout;
  repo.write(FILE, ACCEPTED.replace("rigor: R2", "rigor: R1"));
  assert.match(await said(), /:4: says Accepted, but .* waits[^]*says R1, but the ledger says R2/);
  repo.write(FILE, ACCEPTED);
  await repo.ok("ack", id);
  assert.match(await said(), /No findings/);
  await repo.ok("reject", id, "--reason", "Too costly");
  assert.match(await said(), /:4: says Accepted, but the ledger has \w+ as rejected/);
  assert.match(findings(ACCEPTED).join(), /says Accepted, but no decision in the ledger links/);
});

Deno.test("in the sandbox the document is printed, and the ledger keeps its place", async () => {
  using repo = await Repo.create();
  const id = await repo.record(2);
  const run = () => repo.spawn(["adr", "new", id, "--rigor", "R2"], { flags: AGENT_FLAGS });
  const printed = await run();
  assert.equal(frontMatter(succeeded(printed)).id, "ADR-0001");
  assert.ok(printed.stderr.includes(FILE) && !repo.exists(FILE));
  assert.equal(frontMatter(succeeded(await run())).id, "ADR-0001");
  assert.equal((await repo.cli(["adr", "check"])).stdout, `${FILE}:1: the file does not exist\n`);
});

Deno.test("a bad rigor or a folder outside the repository changes nothing", async () => {
  using repo = await Repo.create();
  const id = await repo.record(2);
  const before = repo.contents();
  assert.equal((await repo.cli(["adr", "new", id, "--rigor", "R0"])).code, 2);
  assert.equal((await repo.cli(["adr", "new", id, "--dir", ".git"])).code, 1);
  assert.deepEqual(repo.contents(), before);
});

Deno.test("naming a requirement does not judge it", () => {
  const judged = (words) =>
    findings(SOUND.replace("Passes C-1 but needs an exception to C-2.", words)).join();
  assert.match(judged("C-1. Passes C-2."), /is not judged against C-1$/);
  assert.match(judged("C-1, C-2"), /is not judged against C-1, C-2$/);
  assert.equal(judged("C-1: yes, C-2: OK"), "");
  assert.match(judged("C-1: no, C-2: yes"), /fails C-1/);
  assert.match(
    findings(matrix("yes | yes", "see below | yes", "no | yes")).join(),
    /not judged against C-1$/,
  );
});

Deno.test("an exception in a program is no exception to a requirement", () => {
  const judged = (words) =>
    findings(SOUND.replace("Passes C-1 but needs", `${words}. Needs`)).join();
  for (
    const reason of [
      "exception handling is built in",
      "it throws an exception",
      "exceptions are logged",
    ]
  ) {
    assert.equal(judged(`Passes C-1, since ${reason}`), "", reason);
  }
  for (const words of ["Passes C-1 by exception", "Passes C-1, since an exception was granted"]) {
    assert.match(judged(words), /C-1 is not negotiable/, words);
  }
});
