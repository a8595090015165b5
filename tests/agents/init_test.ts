import assert from "node:assert/strict";
import { AGENT_FLAGS, Repo } from "../support/repo.ts";

const SKILL = ".agents/skills/decision-review/SKILL.md";
const sections = (text) => text.split("<!-- decisionctl:begin -->").length - 1;

Deno.test("a second init changes no byte, and a dry run makes nothing", async () => {
  using repo = await Repo.create({ init: false });
  const planned = await repo.ok("init", "--dry-run");
  assert.deepEqual([repo.contents(), repo.exists(".decisions")], [{}, false]);
  assert.equal(await repo.ok("init"), planned.replaceAll("Would create", "Created"));
  await repo.record(1);
  const before = repo.contents();
  assert.equal(await repo.ok("init"), "Already set up; nothing changed");
  assert.deepEqual(repo.contents(), before);
});

Deno.test("init keeps all existing text, however the file was saved", async () => {
  for (
    const text of [
      "# Ours\n\nBe kind.\n",
      "Be kind.",
      "\ufeff# Ours\r\n\r\nBe kind.\r\n",
      "a\r\nb\n",
    ]
  ) {
    using repo = await Repo.create({ init: false });
    for (const path of ["AGENTS.md", ".gitignore"]) repo.write(path, text);
    await repo.ok("init");
    for (const path of ["AGENTS.md", ".gitignore"]) {
      assert.ok(repo.read(path).startsWith(text));
      if (text.startsWith("\ufeff")) assert.doesNotMatch(repo.read(path), /(?<!\r)\n/);
    }
    assert.equal(sections(repo.read("AGENTS.md")), 1);
    const again = await repo.cli(["init"]);
    assert.equal(again.stdout, "Already set up; nothing changed\n");
    assert.match(again.stderr, /^note: no sensitive path is set[^\n]*\n$/);
  }
});

Deno.test("git ignores what is generated, but for the summary under --commit-summary", async () => {
  using repo = await Repo.create({ git: true });
  const untracked = async () =>
    (await repo.git("ls-files", "-o", "--exclude-standard")).split("\n");
  const generated = async () =>
    (await untracked()).filter((path) => /summary|review\.html|ledger\.tsv|local\//.test(path));
  assert.ok((await untracked()).includes(".decisions/active/.gitkeep"));
  assert.deepEqual(await generated(), []);
  await repo.ok("init", "--commit-summary");
  await repo.ok("init");
  assert.deepEqual(await generated(), ["adr/summary.md"]);
});

Deno.test("only --update replaces changed instructions, and only between the markers", async () => {
  using repo = await Repo.create();
  const [section, skill] = [repo.read("AGENTS.md"), repo.read(SKILL)];
  repo.write("AGENTS.md", `Before\n${section.replace("Decision ledger", "Our ledger")}After\n`);
  repo.write(SKILL, "Our own skill");
  repo.write(".agents/decisions/sensitive_paths.txt", "auth/\n");
  const before = repo.contents();
  assert.match((await repo.cli(["init"])).stderr, /kept AGENTS.md[^]*kept .*SKILL.md/);
  assert.deepEqual(repo.contents(), before);
  await repo.ok("init", "--update");
  assert.deepEqual([repo.read("AGENTS.md"), repo.read(SKILL)], [
    `Before\n${section}After\n`,
    skill,
  ]);
  assert.equal(repo.read(".agents/decisions/sensitive_paths.txt"), "auth/\n");
});

Deno.test("init writes through a link within the repository, and keeps the link", async () => {
  using repo = await Repo.create({ init: false });
  repo.write("CLAUDE.md", "Be kind.\n");
  Deno.symlinkSync("CLAUDE.md", repo.path("AGENTS.md"));
  await repo.ok("init", "--for", "claude");
  assert.ok(Deno.lstatSync(repo.path("AGENTS.md")).isSymlink);
  assert.equal(sections(repo.read("CLAUDE.md")), 1);
  assert.doesNotMatch(repo.read("CLAUDE.md"), /@AGENTS/);
});

Deno.test("an init that cannot finish changes nothing", async () => {
  using elsewhere = await Repo.create({ init: false });
  elsewhere.write("AGENTS.md", "Shared\n");
  const obstacles = [
    [(repo) => Deno.symlinkSync(elsewhere.path("AGENTS.md"), repo.path("AGENTS.md")), /symlink/],
    [(repo) => repo.write("AGENTS.md", "<!-- decisionctl:begin -->\n"), /but no .*end/],
    [(repo) => repo.write("AGENTS.md", new Uint8Array([0xff, 0xfe, 0x41, 0])), /not UTF-8/],
  ];
  for (const [place, message] of obstacles) {
    using repo = await Repo.create({ init: false });
    place(repo);
    const before = repo.contents();
    const { code, stderr } = await repo.cli(["init"]);
    assert.deepEqual([code, repo.contents(), repo.exists(".decisions")], [1, before, false]);
    assert.match(stderr, message);
  }
  assert.equal(elsewhere.read("AGENTS.md"), "Shared\n");
  const sandboxed = await elsewhere.spawn(["init"], { flags: AGENT_FLAGS });
  assert.match(sandboxed.stderr, /init has no permission/);
});
