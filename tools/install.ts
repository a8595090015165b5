// deno task install [--root DIR]: `deno install -g`, with the native binary's permissions.
import { grantFlags } from "../lib/store/grant.ts";
import { build } from "./build.ts";
import { BUNDLE, runProgram } from "./project.ts";

await build();
const flags = ["--global", "--force", "--no-config", "--name", "decisionctl", ...grantFlags()];
console.log(await runProgram(Deno.execPath(), ["install", ...flags, ...Deno.args, BUNDLE]));
