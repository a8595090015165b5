import assert from "node:assert/strict";
import { generatedFiles } from "../../tools/regenerate.ts";
import { PROJECT, Repo } from "../support/repo.ts";

Deno.test("the committed generated files are what `deno task regenerate` writes", async () => {
  const files = await generatedFiles();
  assert.ok([...files.keys()].some((path) => path.endsWith("record.schema.json")));
  const drifted = [...files].filter(([path, text]) => Deno.readTextFileSync(path) !== text);
  assert.deepEqual(drifted.map(([path]) => path), []);
});

Deno.test("this repository's instructions are what init writes, and its ledger is sound", async () => {
  using repo = await Repo.create({ init: false });
  assert.match(
    await repo.ok("init", "--update", "--dry-run", "--root", PROJECT),
    /nothing changed/,
  );
  await repo.ok("validate", "--root", PROJECT);
  const { stdout } = await repo.cli(["generate", "--check", "--json", "--root", PROJECT]);
  assert.ok(!JSON.parse(stdout).stale.includes("adr/summary.md"));
});

Deno.test("every link in the README and the manual leads to a file and a heading", () => {
  const pages = [...Deno.readDirSync(`${PROJECT}/docs`)].map(({ name }) => `docs/${name}`);
  let checked = 0;
  for (const page of ["README.md", ...pages].filter((name) => name.endsWith(".md"))) {
    const base = new URL(`../../${page}`, import.meta.url);
    const prose = Deno.readTextFileSync(base).replace(/```[^]*?```|`[^`]*`/g, "");
    for (const [, target] of prose.matchAll(/\]\((?!https?:)([^)]+)\)/g)) {
      const url = new URL(target, base);
      const anchor = url.hash.slice(1);
      url.hash = "";
      assert.doesNotThrow(() => Deno.statSync(url), `${page}: ${target}`);
      checked++;
      if (!anchor) continue;
      const anchors = [...Deno.readTextFileSync(url).matchAll(/^#+ (.*)/gm)]
        .map(([, title]) => title.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"));
      assert.ok(anchors.includes(anchor), `${page}: ${target}`);
    }
  }
  assert.ok(checked > 20);
});
