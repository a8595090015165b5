// deno task build: writes dist/decisionctl.js.
import { stop } from "esbuild";
import { dirname } from "pathe";
import { bundle } from "./bundle.ts";
import { BUNDLE } from "./project.ts";

// A shebang line has little room, so this is the binary's grant without its parent folders.
const SHEBANG_FLAGS = [
  "--allow-read=.",
  "--allow-write=.",
  "--deny-write=.git",
  "--allow-sys=hostname",
];

export async function build(): Promise<void> {
  const program = await bundle(SHEBANG_FLAGS);
  await stop();
  await Deno.mkdir(dirname(BUNDLE), { recursive: true });
  await Deno.writeTextFile(BUNDLE, program, { mode: 0o755 });
}

if (import.meta.main) {
  await build();
  console.error(`Wrote dist/decisionctl.js (${Math.round(Deno.statSync(BUNDLE).size / 1024)} KiB)`);
}
