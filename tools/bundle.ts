// Makes the one-file program. Start-up is the cost that users feel, so each module is evaluated only
// when one of its exports is first used. Code that would act otherwise for that is refused.
import { fileURLToPath } from "node:url";
import { dirname, join, relative } from "pathe";
import { compiledAhead, toChunk, traced } from "./bundle/chunk.ts";
import { rehearse } from "./bundle/rehearsal.ts";
import { surprisesIn } from "./bundle/surprises.ts";
import { PROJECT, runProgram } from "./project.ts";

const SDK = "lib/agents/mcp/sdk.ts";

/** The first chunks. The program starts at `main`, and the command tests at the other two. */
const ENTRIES = ["main", "lib/cli/run", "lib/store/host"];

/** Each function costs every start a little, and V8 scans all of one to run any of it. */
const TEXT_PER_FUNCTION = 16_000;

const LOADER = `const modules = chunks.map(() => undefined);
function evaluate(number) {
  const module = {};
  const source = chunks[number](module, exportsOf, number);
  if (source) new Function("module", "use$", '"use strict";' + source)(module, exportsOf);
  return modules[number] = module.exports;
}
function exportsOf(number) {
  return modules[number] ?? evaluate(number);
}
evaluate(0);`;

/** The program's own modules, from the project's folder. */
async function ownModules(): Promise<string[]> {
  const graph = JSON.parse(await runProgram(Deno.execPath(), ["info", "--json", "main.ts"]));
  return (graph.modules as { specifier: string }[])
    .filter(({ specifier }) => specifier.startsWith("file:") && /\.ts$|\/quick\//.test(specifier))
    .map(({ specifier }) => relative(PROJECT, fileURLToPath(specifier)));
}

/** The browser builds of libraries neither read the environment nor look for files. */
export function denoBundle(...args: string[]): Promise<string> {
  const flags = ["--quiet", "--platform=browser", "--minify"];
  return runProgram(Deno.execPath(), ["bundle", ...flags, ...args]);
}

async function refuseSurprises(modules: string[]): Promise<void> {
  const found = await surprisesIn(PROJECT, modules);
  if (found.length === 0) return;
  throw new Error(
    `This would act otherwise in the bundle than from source:\n  ${found.join("\n  ")}\n` +
      "The bundle evaluates a module at its first use, if ever. Move such code into a function.",
  );
}

/** Making every module an entry point gives each a chunk of its own. */
async function splitIntoChunks(folder: string): Promise<void> {
  const modules = await ownModules();
  await refuseSurprises(modules);
  // The MCP SDK is bundled apart: it would pull all of zod into the chunks that every command loads.
  const own = modules.filter((path) => path !== SDK);
  await denoBundle("--code-splitting", "--external", "./sdk.ts", "--outdir", folder, ...own);
  await denoBundle("--output", join(folder, SDK), SDK);
}

/** The entries first, then all that they lead to. */
async function link(folder: string): Promise<string[]> {
  const paths = ENTRIES.map((entry) => join(folder, `${entry}.js`));
  const chunks: string[] = [];
  for (const path of paths) {
    const numberOf = (name: string): number => {
      const target = name === "./sdk.ts" ? join(folder, SDK) : join(dirname(path), name);
      return paths.includes(target) ? paths.indexOf(target) : paths.push(target) - 1;
    };
    chunks.push(await toChunk(Deno.readTextFileSync(path), numberOf));
  }
  return chunks;
}

/** What ran in the rehearsal is code, and the rest is text until it is needed. */
function embed(chunks: string[], ran: Set<string>): string {
  const groups = [""];
  const entries = chunks.map((chunk, number) => {
    const ranAt = (offset: number): boolean => ran.has(`${number}:${offset}`);
    if (ran.has(`${number}`)) return asCode(compiledAhead(chunk, ranAt));
    const text = `case ${number}:return ${JSON.stringify(chunk)};`;
    if (groups.at(-1)!.length + text.length > TEXT_PER_FUNCTION) groups.push("");
    groups[groups.length - 1] += text;
    return `texts${groups.length - 1}`;
  });
  // Inside a function that is not compiled, a text stays out of Deno's code cache.
  const texts = groups.map((cases, at) => `function texts${at}(_,__,n){switch(n){${cases}}}`);
  return program(entries, texts);
}

function asCode(body: string): string {
  return `(function(module,use$){${body}})`;
}

function program(entries: string[], texts: string[] = []): string {
  return asAscii([`const chunks = [\n${entries.join(",\n")}\n];`, ...texts, LOADER, ""].join("\n"));
}

/** One wider character would have V8 copy the whole file at two bytes each. */
function asAscii(code: string): string {
  return code.replace(
    /[\x7f-\uffff]/g,
    (wide) => `\\u${wide.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** The benchmark builds it unrehearsed too, to show what the rehearsal is worth. */
export async function bundle({ rehearsed = true } = {}): Promise<string> {
  const folder = await Deno.makeTempDir();
  try {
    await splitIntoChunks(folder);
    const chunks = await link(folder);
    if (!rehearsed) return embed(chunks, new Set());
    const tracing = chunks.map((chunk, number) => asCode(traced(chunk, `${number}`)));
    const ran = await rehearse(program(tracing), folder);
    return embed(chunks, ran);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}
