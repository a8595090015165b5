// deno task install [--root DIR]: `deno install -g`, with the native binary's permissions.
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { grantFlags } from "../lib/store/files/grant.ts";
import { SUBFOLDER_DEPTH } from "../lib/store/ledger.ts";
import { build } from "./build.ts";
import { BUNDLE, PROJECT, runProgram } from "./project.ts";

await build();
// On Windows the command is a batch file, and a line of one holds 8,191 characters.
const grant = grantFlags(Deno.build.os === "windows" ? 16 : SUBFOLDER_DEPTH);
const flags = ["--global", "--force", "--no-config", "--name", "decisionctl", ...grant];
await runProgram(Deno.execPath(), ["install", ...flags, ...Deno.args, BUNDLE]);

const { values } = parseArgs({
  args: Deno.args,
  options: { root: { type: "string" } },
  strict: false,
});
const root = values.root ?? Deno.env.get("DENO_INSTALL_ROOT") ?? join(homedir(), ".deno");
const command = resolve(PROJECT, String(root), "bin/decisionctl");
// Deno would run the preloads in NODE_OPTIONS, and they fail in its sandbox.
const clearing = [[command, "unset NODE_OPTIONS"]];
if (Deno.build.os === "windows") clearing.push([`${command}.cmd`, "@setlocal & set NODE_OPTIONS="]);
for (const [path, line] of clearing) {
  Deno.writeTextFileSync(path, Deno.readTextFileSync(path).replace("\n", `\n${line}\n`));
}
console.log(`Installed ${command}`);
