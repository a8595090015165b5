import assert from "node:assert/strict";
import { Repo } from "../../support/repo.ts";

const RULES = "# API\n\n- Never use `as any`\n  in handlers.\n- Paginate listings\n- Log in JSON\n";

async function repoWithRules() {
  const repo = await Repo.create({ inMemory: true });
  repo.write("api/AGENTS.md", RULES);
  repo.write("api/a.ts", "x as any\n");
  return repo;
}

const adopt = (repo, ...words) => repo.cli(["adopt", "--agent", "lead", ...words]);
const batch = (repo, entries, ...flags) =>
  repo.cli(["adopt", "--agent", "lead", "--batch", "-", ...flags], {
    stdin: JSON.stringify(entries),
  });

Deno.test("a written line becomes a rule with its words and scope, and a check", async () => {
  using repo = await repoWithRules();
  repo.write("api/.cursorrules", "* Never use `as any` in handlers\n");
  const { stdout, stderr } = await adopt(
    repo,
    "api/AGENTS.md:4",
    "--forbid",
    "as any",
    "--owner",
    "api",
    "--trigger",
    "Types change",
  );
  assert.doesNotMatch(stderr, /warning/);
  const rule = await repo.json("show", stdout.trim());
  assert.deepEqual(
    [rule.constraint, rule.scope, rule.owner, rule.triggers, rule.queue],
    ["Never use `as any` in handlers.", ["api/**"], "api", ["Types change"], ["needs_signoff"]],
  );
  assert.equal(repo.read("api/AGENTS.md"), RULES);
  assert.equal((await repo.json("list", "--written"))[0].adopted_as, rule.id);
  const { failures } = JSON.parse((await repo.cli(["check", "--all", "--json"])).stdout);
  assert.deepEqual(failures.map(({ file }) => file), ["api/a.ts"]);
  assert.match((await adopt(repo, "api/.cursorrules:1")).stderr, /adopted already/);
  await repo.ok("reject", rule.id, "--reason", "Too wide");
  assert.deepEqual((await repo.json("status")).undo_needed, []);
});

Deno.test("a place with no rule, and words past the limit, are refused", async () => {
  using repo = await repoWithRules();
  repo.write("CLAUDE.md", `- ${"word ".repeat(70)}\n`);
  const before = repo.contents();
  for (
    const [place, cause] of [
      ["api/AGENTS.md:1", /not in a list item/],
      ["api/AGENTS.md:99", /not in a list item/],
      ["AGENTS.md:7", /not in a list item/],
      ["gone.md:1", /not a file/],
      ["../out.md:1", /outside the repository/],
      ["CLAUDE.md:1", /300 characters[^]*--constraint/],
    ]
  ) {
    const { code, stderr } = await adopt(repo, place);
    assert.equal(code, 1, place);
    assert.match(stderr, cause);
  }
  assert.deepEqual(repo.contents(), before);
});

Deno.test("a batch is tried, and then stored whole or not at all", async () => {
  using repo = await repoWithRules();
  const rows = await repo.json("list", "--written");
  const good = [{ from: "api/AGENTS.md:3", forbid: "as any" }, rows[1]];
  const before = repo.contents();
  assert.match((await batch(repo, good, "--dry-run")).stdout, /api\/a.ts:1[^]*Paginate/);
  const bad = [{ from: "api/AGENTS.md:5" }, { ...rows[2], text: "Other" }, {
    from: "api/AGENTS.md:6",
    tier: 3,
  }, 7];
  const refused = await batch(repo, [...good, ...bad]);
  assert.equal(refused.code, 1);
  assert.match(
    refused.stderr,
    /entry 3: entry 2 has[^]*entry 4: .*no longer[^]*entry 5: .*tier[^]*entry 6/,
  );
  assert.deepEqual(repo.contents(), before);

  const ids = (await batch(repo, good, "--owner", "api")).stdout.trim().split("\n");
  assert.deepEqual(
    (await repo.json("review")).map(({ id, owner }) => [id, owner]),
    ids.map((id) => [id, "api"]),
  );
});

async function repoWithQueue() {
  const repo = await repoWithRules();
  repo.write("CLAUDE.md", "- Use tabs\n");
  await batch(repo, [
    { from: "api/AGENTS.md:6", constraint: "Log nothing" },
    { from: "CLAUDE.md:1" },
    { from: "api/AGENTS.md:5" },
    { from: "api/AGENTS.md:3" },
  ]);
  return repo;
}

const waiting = async (repo) => (await repo.json("review")).map(({ summary }) => summary);

Deno.test("one ack signs a file's rules whose words are unchanged, and no other", async () => {
  using repo = await repoWithQueue();
  assert.match(
    await repo.ok("review"),
    /from CLAUDE.md[^]*tabs\n\nAdopted from api\/AGENTS.md.*the 2 with[^]*Never[^]*Paginate[^]*Log nothing/,
  );
  repo.write("api/AGENTS.md", RULES.replace("Paginate", "Never paginate"));
  await repo.ok("ack", "--from", "api/AGENTS.md");
  assert.deepEqual(await waiting(repo), ["Use tabs", "Paginate listings", "Log nothing"]);
  assert.equal((await repo.cli(["ack", "--from", "api/AGENTS.md"])).code, 1);
});

Deno.test("the review at a terminal signs a group as one step", async () => {
  using repo = await repoWithQueue();
  await repo.cli(["review"], { terminal: true, stdin: ["s", "g", "u", "g", "q", "y\r"] });
  assert.deepEqual(await waiting(repo), ["Use tabs", "Log nothing"]);
});

Deno.test("a rule from an ADR takes its paths, and is listed by its own words", async () => {
  using repo = await repoWithRules();
  repo.write(
    "docs/adr/0001-clock.md",
    '---\nstatus: accepted\naffects: ["api/**", "The billing team", "CI/CD"]\n---\n# One clock\n\n## Decision\n\nOne.\n',
  );
  await repo.ok("adr", "import", "docs/adr");
  assert.match((await adopt(repo, "1")).stderr, /--constraint is required/);
  await batch(repo, [{ from: "1", constraint: "Use the clock" }, {
    from: "1",
    constraint: "No sleep",
    scope: [],
  }]);
  assert.deepEqual(
    (await repo.json("review")).map(({ summary, scope }) => [summary, scope]).sort(),
    [
      ["No sleep", []],
      ["Use the clock", ["api/**"]],
    ],
  );
});
