// Makes the one-file program. Unused code costs its parsing time at every start, so each command and
// library is a chunk that stays a string until something imports it.
import { transform } from "esbuild";
import { join } from "pathe";
import { PROJECT, runProgram } from "./project.ts";

const SHEBANG = "#!/usr/bin/env -S deno run --quiet --no-config";

/** Runs inside the bundle, with the chunks as `sources`. */
const LOADER = `const modules = {};
function require(name) {
  if (!modules[name]) {
    modules[name] = { exports: {} };
    new Function("module", "require", sources[name])(modules[name], require);
  }
  return modules[name].exports;
}
require("./main.js");`;

async function splitIntoChunks(): Promise<Map<string, string>> {
  const folder = await Deno.makeTempDir();
  try {
    // The browser builds of libraries neither read the environment nor look for files.
    const flags = ["--quiet", "--platform=browser", "--minify", "--code-splitting"];
    await runProgram(Deno.execPath(), [
      "bundle",
      ...flags,
      "--outdir",
      folder,
      join(PROJECT, "main.ts"),
    ]);
    const names = [...Deno.readDirSync(folder)].map(({ name }) => name).sort();
    return new Map(names.map((name) => [`./${name}`, Deno.readTextFileSync(join(folder, name))]));
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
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
  return `"use strict";${code}`;
}

export async function bundle(flags: readonly string[]): Promise<string> {
  const sources: Record<string, string> = {};
  for (const [name, module] of await splitIntoChunks()) {
    sources[name] = await asFunctionBody(module);
  }
  const header = [SHEBANG, ...flags].join(" ");
  return `${header}\nconst sources = ${JSON.stringify(sources, null, 1)};\n${LOADER}\n`;
}
