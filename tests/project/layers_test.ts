// The import order of docs/architecture.md, read from Deno's own module graph.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { stronglyConnected } from "../../lib/base/cycles.ts";
import { execute, PROJECT, succeeded } from "../support/repo.ts";

const LAYERS = [
  ["main.ts"],
  ["lib/cli/", "lib/agents/", "plugins/"],
  ["lib/ledger/"],
  ["lib/views/", "lib/adr/", "lib/checks/", "lib/backfill/"],
  ["lib/store/"],
  ["lib/model/"],
  ["schema/"],
  ["lib/check_kinds/"],
  ["lib/base/"],
];
const PURE = [
  "lib/views/",
  "lib/adr/",
  "lib/checks/",
  "lib/backfill/",
  "lib/model/",
  "schema/",
  "lib/check_kinds/",
  "lib/base/",
];
const MAY_USE_DENO = [
  "main.ts",
  "lib/cli/surroundings.ts",
  "lib/store/files/deno_files.ts",
  "lib/store/host.ts",
];

const base = pathToFileURL(PROJECT).href;
const layerOf = (path) =>
  LAYERS.findIndex((layer) => layer.some((start) => path.startsWith(start)));

async function importsFrom(entry) {
  const info = await execute(Deno.execPath(), ["info", "--json", entry], { cwd: PROJECT });
  const own = JSON.parse(succeeded(info)).modules.filter(({ specifier }) =>
    specifier.startsWith(base)
  );
  return own.map(({ specifier, dependencies = [] }) => [
    specifier.slice(base.length),
    dependencies.map(({ code, type, isDynamic }) => ({
      target: (code ?? type).specifier.replace(base, ""),
      atStart: code !== undefined && !isDynamic,
    })),
  ]);
}

const ENTRIES = ["main.ts", "lib/ledger/mod.ts", "lib/views/page/client/main.ts"];
const graph = new Map((await Promise.all(ENTRIES.map(importsFrom))).flat());

Deno.test("imports point down the layers only", () => {
  assert.ok(graph.size > 50);
  const upward = [...graph].flatMap(([path, imports]) =>
    imports.filter(({ target }) => graph.has(target) && layerOf(target) < layerOf(path))
      .map(({ target }) => `${path} imports ${target}`)
  );
  assert.deepEqual(upward, []);
  assert.deepEqual([...graph.keys()].filter((path) => layerOf(path) < 0), []);
});

Deno.test("no two folders of one layer import each other", () => {
  const folderOf = (path) => LAYERS.flat().find((start) => path.startsWith(start));
  const links = new Set(
    [...graph].flatMap(([path, imports]) =>
      imports.map(({ target }) => [path, target].map(folderOf))
        .filter(([from, to]) => from !== to).map((pair) => pair.join(" "))
    ),
  );
  assert.ok(links.has("lib/cli/ lib/agents/"));
  assert.deepEqual([...links].filter((link) => links.has(link.split(" ").reverse().join(" "))), []);
});

Deno.test("no files import each other in a circle, not even for a type or lazily", () => {
  const targetsOf = (path) => (graph.get(path) ?? []).map(({ target }) => target);
  assert.deepEqual(
    stronglyConnected(graph.keys(), targetsOf).filter((files) => files.length > 1),
    [],
  );
});

Deno.test("no other view imports from the page's folder", () => {
  const isPage = (path) => path.startsWith("lib/views/page/");
  const importers = [...graph].filter(([path, imports]) =>
    path.startsWith("lib/views/") && !isPage(path) && imports.some(({ target }) => isPage(target))
  );
  assert.deepEqual(importers.map(([path]) => path), []);
});

Deno.test("only the store touches the system, and the pure layers not even the store", () => {
  for (const [path, imports] of graph) {
    if (!path.endsWith(".ts")) continue;
    const code = Deno.readTextFileSync(PROJECT + path).replace(/\/\/.*|\/\*[^]*?\*\//g, "");
    if (!MAY_USE_DENO.includes(path)) assert.doesNotMatch(code, /\b(?:Deno|console)\.\w/, path);
    if (!PURE.some((start) => path.startsWith(start))) continue;
    const store = imports.map(({ target }) => target)
      .filter((target) => target.startsWith("lib/store/"));
    assert.deepEqual(store, [], path);
  }
});

Deno.test("record and hook start without the heavy libraries", () => {
  const loaded = new Set(["main.ts", "lib/cli/commands/record.ts", "lib/cli/commands/hook.ts"]);
  for (const path of loaded) {
    for (const { target, atStart } of graph.get(path) ?? []) if (atStart) loaded.add(target);
  }
  assert.ok(loaded.has("lib/store/write/lock.ts"));
  const heavy =
    /^node:|markdown-it|yaml|modelcontextprotocol|views\/page|fflate|^diff$|object_store/;
  assert.deepEqual([...loaded].filter((path) => heavy.test(path)), []);
});

Deno.test("the review page's script loads no schema, regular expression engine or lexer", () => {
  const loaded = new Set(["lib/views/page/client/main.ts"]);
  for (const path of loaded) {
    for (const { target, atStart } of graph.get(path) ?? []) if (atStart) loaded.add(target);
  }
  assert.ok(loaded.has("lib/check_kinds/forbid_pattern.ts"));
  assert.deepEqual([...loaded].filter((path) => /zod|re2js|checks\/languages/.test(path)), []);
});
