#!/usr/bin/env node
// The npm package's command: the bundle, on the Deno from Deno's own npm package, with the same
// permissions as the native binary. package.json lists that package as optional only because Deno
// would otherwise fetch it too, and run it in place of itself in every task.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import process from "node:process";
import { fileURLToPath } from "node:url";
import denoPackage from "deno/install_api.cjs";

const bundle = fileURLToPath(new URL("../dist/decisionctl.js", import.meta.url));
const grant = JSON.parse(readFileSync(new URL("../dist/grant.json", import.meta.url), "utf8"));

const child = spawn(
  // This finds the binary also where npm was told to run no install scripts.
  denoPackage.runInstall(),
  ["run", "--quiet", "--no-config", "--no-npm", ...grant, bundle, ...process.argv.slice(2)],
  { stdio: "inherit", env: { ...process.env, DENO_NO_UPDATE_CHECK: "1" } },
);
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill(signal));
child.on("exit", (code) => process.exit(code ?? 1));
