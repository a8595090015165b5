// deno task install [--root DIR]: `deno install -g`, with the native binary's permissions.
import { grantFlags } from "../lib/store/files/grant.ts";
import { SUBFOLDER_DEPTH } from "../lib/store/ledger.ts";
import { build } from "./build.ts";
import { BUNDLE, runProgram } from "./project.ts";

await build();
// On Windows the command is a batch file, and a line of one holds 8,191 characters.
const grant = grantFlags(Deno.build.os === "windows" ? 16 : SUBFOLDER_DEPTH);
const flags = ["--global", "--force", "--no-config", "--name", "decisionctl", ...grant];
const output = await runProgram(Deno.execPath(), ["install", ...flags, ...Deno.args, BUNDLE]);
console.log(output);

// Deno would run the preloads in NODE_OPTIONS, and they fail in its sandbox.
for (const [path] of output.matchAll(/^\S.*[\\/]bin[\\/]decisionctl(?:\.cmd)?$/gm)) {
  const clear = path.endsWith(".cmd") ? "@setlocal & set NODE_OPTIONS=" : "unset NODE_OPTIONS";
  Deno.writeTextFileSync(path, Deno.readTextFileSync(path).replace("\n", `\n${clear}\n`));
}
