// deno task build: writes dist/decisionctl.js, and the flags that the npm launcher gives it.
import { stop } from "esbuild";
import { dirname, join } from "pathe";
import { grantFlags } from "../lib/store/grant.ts";
import { bundle } from "./bundle.ts";
import { BUNDLE } from "./project.ts";

export async function build(): Promise<void> {
  // A shebang line has no room for the parent folders.
  const program = await bundle(grantFlags(0));
  await stop();
  await Deno.mkdir(dirname(BUNDLE), { recursive: true });
  await Deno.writeTextFile(BUNDLE, program, { mode: 0o755 });
  await Deno.writeTextFile(join(dirname(BUNDLE), "grant.json"), JSON.stringify(grantFlags()));
}

if (import.meta.main) {
  await build();
  console.error(`Wrote dist/decisionctl.js (${Math.round(Deno.statSync(BUNDLE).size / 1024)} KiB)`);
}
