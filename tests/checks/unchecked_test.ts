// What the gate does not read, it names.
import assert from "node:assert/strict";
import { assertGate, branch, diffOf, gitRepo } from "../support/gate.ts";
import { says } from "../support/observe.ts";
import { Repo } from "../support/repo.ts";

const asUtf16 = (text) => text.replace(/[^]/g, "$&\0");
const gaps = (report) => report.not_checked.map(({ file, why }) => `${file} ${why}`);

Deno.test("a file under checks that is not text, or in an unread language, is not checked", async () => {
  using repo = await gitRepo();
  await repo.record(1, { scope: "app/**", forbid_import: "java.sql" });
  await repo.record(1, { scope: "tools/**", forbid: "Invoke-Expression" });
  repo.write(".gitattributes", "*.lock -diff\n", { append: true });
  repo.write("Moved.kt", "import java.sql.Driver\n");
  repo.write("app/Gone.kt", "package gone\n");
  await branch(repo);
  await repo.git("mv", "Moved.kt", "app/Moved.kt");
  await repo.git("rm", "app/Gone.kt");
  repo.write("app/A.kt", "import java.sql.Connection\n");
  for (const path of ["tools/b.ps1", "b.ps1"]) repo.write(path, asUtf16("Invoke-Expression $x\n"));
  for (const path of ["app/README.md", "app/B.java", "tools/c.kt", "tools/a.lock"]) {
    repo.write(path, `// ${path}\n`);
  }
  const expected = ["app/A.kt language", "app/Moved.kt language", "tools/b.ps1 unread"];
  for (const git of [[], ["--text"]]) {
    assert.deepEqual(gaps(await assertGate(repo, [], { git })), expected);
  }
  assert.deepEqual(gaps(await repo.json("check", "--all")), expected);
  says(await repo.ok("check", "--all"), "app/A.kt and 1 more .kt file");
  const stdin = await diffOf(repo);
  for (const format of ["text", "github", "markdown"]) {
    const { stdout } = await repo.cli(["check", "--diff", "-", "--format", format], { stdin });
    says(stdout, /Not checked[^]*b\.ps1[^]*A\.kt/, "(1 not read, 2 not checked for imports)");
  }
});

Deno.test("a tracked file is held to the rules though .gitignore matches it", async () => {
  for (const folder of [".", "api"]) {
    using outer = await Repo.create({ git: true, init: false });
    outer.write(`${folder}/keep`, "");
    const repo = new Repo(outer.path(folder));
    await repo.ok("init", "--root", ".");
    const id = await repo.record(1, { forbid: "eval(" });
    for (const name of ["a", "gone"]) repo.write(`lib/${name}.ts`, "eval(a);\n");
    await outer.commit();
    repo.write(".gitignore", "lib/\n", { append: true });
    repo.write("lib/built.ts", "eval(a);\n");
    Deno.removeSync(repo.path("lib/gone.ts"));
    const { failures } = JSON.parse((await repo.cli(["check", "--all", "--json"])).stdout);
    assert.deepEqual(failures.map(({ file }) => file), ["lib/a.ts"]);
    says(await repo.ok("show", id), "first lib/a.ts:1");

    await outer.git("update-index", "--split-index");
    says(await repo.ok("check", "--all"), /Not checked:\n.*index/, "(ignored files not checked)");
  }
});
