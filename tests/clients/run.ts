// deno task test:clients [DENO TEST OPTIONS]: installs the clients, and runs the tests of this folder
// where only loopback exists and no machine-wide setting applies. It needs Linux, `unshare` and `ip`.
import { join } from "node:path";
import { execute, PROJECT, succeeded } from "../support/repo.ts";
import { CLIENTS } from "./support/clients.ts";

const SUITES = ["work.ts", "side_paths.ts", "start.ts", "examples.ts", "review_ack.ts"];

/** What programs need of /etc. Copilot CLI stops without root certificates, even for plain HTTP. */
const ETC = "passwd group hosts ld.so.cache alternatives ssl/certs/ca-certificates.crt";
const ISOLATE = `
  ip link set lo up
  (cd /etc && cp -a --parents ${ETC} "$0")
  mount --bind "$0" /etc
  exec "$@"`;

const scratch = Deno.makeTempDirSync({ prefix: "decisionctl-clients-" });
try {
  // Naming a folder keeps the clients there for the next run.
  const installed = Deno.env.get("DECISIONCTL_CLIENTS") || join(scratch, "clients");
  const packages = CLIENTS.map((client) => client.package);
  const flags = ["--prefix", installed, "--ignore-scripts", "--no-audit", "--no-fund"];
  succeeded(await execute("npm", ["install", "--prefer-offline", ...flags, ...packages]));

  // The clients get a PATH of their own, on which no other decisionctl can be.
  const node = succeeded(await execute("node", ["--print", "process.execPath"]));
  Deno.mkdirSync(join(installed, "bin"), { recursive: true });
  succeeded(await execute("ln", ["-sf", node, join(installed, "bin/node")]));

  const { denoDir } = JSON.parse(succeeded(await execute(Deno.execPath(), ["info", "--json"])));
  Deno.mkdirSync(join(scratch, "etc"));
  const { code } = await new Deno.Command("unshare", {
    args: [
      ...Deno.uid() === 0 ? [] : ["--map-root-user"],
      ...["--net", "--mount", "--pid", "--fork", "--mount-proc", "--kill-child"],
      ...["sh", "-ec", ISOLATE, join(scratch, "etc")],
      ...[Deno.execPath(), "test", "-A", "--no-check", "--cached-only", ...Deno.args],
      ...SUITES.map((name) => `tests/clients/${name}`),
    ],
    cwd: PROJECT,
    clearEnv: true,
    env: {
      PATH: `${Deno.env.get("PATH")}:/usr/sbin:/sbin`,
      DENO_DIR: denoDir,
      DECISIONCTL_CLIENTS: installed,
      NO_COLOR: "1",
      TMPDIR: scratch,
    },
  }).spawn().status;
  Deno.exitCode = code;
} finally {
  Deno.removeSync(scratch, { recursive: true });
}
