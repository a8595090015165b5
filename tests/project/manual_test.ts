// The manual: its tutorial runs as written, its links lead somewhere, and its messages exist.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { BUNDLE, execute, PROJECT, Repo, succeeded } from "../support/repo.ts";

const read = (path) => Deno.readTextFileSync(join(PROJECT, path));

function filesIn(folder, extension) {
  return [...Deno.readDirSync(join(PROJECT, folder))].flatMap(({ name, isDirectory }) => {
    const path = `${folder}/${name}`;
    return isDirectory ? filesIn(path, extension) : name.endsWith(extension) ? path : [];
  });
}

/** IDs, commits and dates differ from run to run. */
function steady(text) {
  return text.replace(/\b[0-9a-f]{8,}\b/g, "ID").replace(/\d{4}-\d\d-\d\d/g, "DATE");
}

/** In what the page shows, "…" stands for any text. */
function patternOf(shown) {
  const parts = steady(shown).trim().split("…").map((part) => RegExp.escape(part.trim()));
  return new RegExp(`^${parts.join("[^]*")}$`);
}

/** Runs the page's `sh` blocks in one shell, and holds each against the `text` block below it. */
async function follow(markdown, folder) {
  const steps = [...markdown.matchAll(/```sh\n([^]*?)```(?:\n\n```text\n([^]*?)```)?/g)];
  const script = steps.map(([, commands]) => `${commands}echo '<next>'\n`).join("");
  using tools = await Repo.create({ init: false });
  Deno.symlinkSync(BUNDLE, tools.path("decisionctl"));
  const PATH = [tools.root, dirname(Deno.execPath()), Deno.env.get("PATH")].join(":");
  const env = { PATH, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
  const result = await execute("sh", ["-ec", `exec 2>&1\n${script}`], { cwd: folder.root, env });
  const printed = succeeded(result).split("<next>");
  assert.equal(printed.length, steps.length + 1);
  const shown = steps.flatMap(([, , text], at) => text ? [[printed[at], text]] : []);
  for (const [actual, text] of shown) assert.match(steady(actual).trim(), patternOf(text));
  return shown.length;
}

Deno.test("the tutorial runs in an empty folder, and prints what it shows", async () => {
  using folder = await Repo.create({ init: false });
  Deno.removeSync(folder.path(".git"));
  assert.ok(await follow(read("docs/tutorial.md"), folder) > 10);
});

function anchorsOf(path) {
  return [...read(path).replace(/^```[^]*?^```/gm, "").matchAll(/^#+ (.*)/gm)]
    .map(([, heading]) => heading.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"));
}

Deno.test("every link in the manual leads to a file and a heading, and the README has every page", () => {
  const pages = filesIn("docs", ".md");
  const broken = ["README.md", "CHANGELOG.md", ...pages].flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].filter(
      ([, file, anchor]) => {
        const target = file ? join(dirname(page), file) : page;
        const exists = new Repo(PROJECT).exists(target);
        return !exists || (anchor && !anchorsOf(target).includes(anchor));
      },
    ).map(([link]) => `${page} ${link}`)
  );
  assert.deepEqual(broken, []);
  assert.deepEqual(pages.filter((page) => !read("README.md").includes(`(${page})`)), []);
});

Deno.test("every message that the troubleshooting page quotes is in the program", () => {
  const source = filesIn("lib", ".ts").map(read).join("\n");
  const quoted = read("docs/troubleshooting.md").match(/^### .*/gm).join().match(/"[^"]+"/g)
    .map((message) => message.slice(1, -1).replace(/^The edit was not made/, ""));
  assert.ok(quoted.length > 10);
  assert.deepEqual(quoted.filter((message) => !source.includes(message)), []);
});
