// The npm package's command where there is no sh, or where a package manager runs it with Node.
// package.json lists Deno's packages for each platform, and not the one that picks among them, whose
// install script pnpm refuses.
import { spawn, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

function findDeno() {
  const { platform, arch } = process;
  const name = `@deno/${platform}-${arch}${platform === "linux" ? "-glibc" : ""}`;
  try {
    const folder = dirname(createRequire(import.meta.url).resolve(`${name}/package.json`));
    return join(folder, platform === "win32" ? "deno.exe" : "deno");
  } catch {
    console.error(`decisionctl needs ${name}. Install it again, with optional dependencies.`);
    process.exit(1);
  }
}

const built = (name) => fileURLToPath(new URL(`../../dist/${name}`, import.meta.url));
const { flags, agentsCommands } = JSON.parse(readFileSync(built("grant.json"), "utf8"));
const words = process.argv.slice(2);
const deno = findDeno();
// Deno would run the preloads in NODE_OPTIONS, and they fail in its sandbox.
const env = { ...process.env, DENO_NO_UPDATE_CHECK: "1", NODE_OPTIONS: undefined };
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
