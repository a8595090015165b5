// The npm package's command where there is no sh, or where npm.sh cannot find Deno. package.json lists
// Deno's package as optional only because Deno would otherwise fetch it too, and run it in place of
// itself in every task.
import { spawn, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import process from "node:process";
import { fileURLToPath } from "node:url";
import denoPackage from "deno/install_api.cjs";

const built = (name) => fileURLToPath(new URL(`../../dist/${name}`, import.meta.url));
const { flags, agentsCommands } = JSON.parse(readFileSync(built("grant.json"), "utf8"));
const words = process.argv.slice(2);
// This finds the binary also where npm was told to run no install scripts.
const deno = denoPackage.runInstall();
const env = { ...process.env, DENO_NO_UPDATE_CHECK: "1" };
const run = (
  ...grant
) => ["run", "-q", "--no-config", "--no-npm", ...grant, built("decisionctl.js")];

if (!agentsCommands.includes(words[0])) {
  const { stdout } = spawnSync(deno, [...run("--allow-read"), "--print-grant", ...words], { env });
  const [read, write] = String(stdout).split(",,");
  if (write) flags.push(`--allow-read=${read}`, `--allow-write=${write}`);
}

const child = spawn(deno, [...run(...flags), ...words], { stdio: "inherit", env });
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill(signal));
child.on("exit", (code) => process.exit(code ?? 1));
