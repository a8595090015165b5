// Makes the one-file program. Code that a command never runs would still cost its parsing time at
// every start, so each module stays a string until one of its exports is first used. That is sound
// because our modules only define things, and export no variable that changes.
import { fileURLToPath } from "node:url";
import { transform } from "esbuild";
import { dirname, join, relative } from "pathe";
import { PROJECT, runProgram } from "./project.ts";

const SHEBANG = "#!/usr/bin/env -S deno run --quiet --no-config";

const SDK = "lib/agents/mcp/sdk.ts";

/** Runs inside the bundle, with the chunks as `sources`. */
const LOADER = `const modules = [];
function evaluate(index) {
  const module = { exports: {} };
  new Function("module", "require", sources[index])(module, require);
  return module.exports;
}
function require(index) {
  let loaded;
  // An empty object whose prototype fills it in at the first miss, so later reads are plain ones.
  const load = () => loaded ??= Object.assign(Object.setPrototypeOf(modules[index], null), evaluate(index));
  return modules[index] ??= Object.create(new Proxy({}, { get: (_, name) => load()[name] }));
}
evaluate(0);`;

/** The program's own modules, from the project's folder. */
async function ownModules(): Promise<string[]> {
  const graph = JSON.parse(await runProgram(Deno.execPath(), ["info", "--json", "main.ts"]));
  return (graph.modules as { specifier: string }[])
    .filter(({ specifier }) => specifier.startsWith("file:") && specifier.endsWith(".ts"))
    .map(({ specifier }) => relative(PROJECT, fileURLToPath(specifier)));
}

/** Making every module an entry point gives each a chunk of its own. */
async function splitIntoChunks(folder: string): Promise<void> {
  // The browser builds of libraries neither read the environment nor look for files.
  const flags = ["--quiet", "--platform=browser", "--minify"];
  const own = (await ownModules()).filter((path) => path !== SDK);
  const bundleWith = (...args: string[]): Promise<string> =>
    runProgram(Deno.execPath(), ["bundle", ...flags, ...args]);
  await bundleWith("--code-splitting", "--external", "./sdk.ts", "--outdir", folder, ...own);
  await bundleWith("--output", join(folder, SDK), SDK);
}

async function asFunctionBody(module: string): Promise<string> {
  const { code } = await transform(module, {
    format: "cjs",
    target: "es2022",
    minify: true,
    supported: { "dynamic-import": false },
    // Even a look at `process` makes Deno load its Node layer, which takes longer than we do.
    // Deno 1 has no `global`.
    define: { process: "undefined", global: "globalThis" },
  });
  return code;
}

async function link(main: string): Promise<string[]> {
  const paths = [main];
  const sources: string[] = [];
  for (const path of paths) {
    const body = await asFunctionBody(Deno.readTextFileSync(path));
    sources.push(
      `"use strict";` + body.replace(/\brequire\("(\.[^"]+\.[jt]s)"\)/g, (_, name) => {
        const target = name === "./sdk.ts" ? join(dirname(main), SDK) : join(dirname(path), name);
        if (!paths.includes(target)) paths.push(target);
        return `require(${paths.indexOf(target)})`;
      }),
    );
  }
  return sources;
}

export async function bundle(flags: readonly string[]): Promise<string> {
  const folder = await Deno.makeTempDir();
  try {
    await splitIntoChunks(folder);
    const sources = JSON.stringify(await link(join(folder, "main.js")), null, 1);
    return `${[SHEBANG, ...flags].join(" ")}\nconst sources = ${sources};\n${LOADER}\n`;
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}
