// What the native binary, the npm launcher and the bundle's shebang may touch.
import { dirname } from "../base/path.ts";
import { CONTRACT_SENSITIVE_PATHS, LEDGER, POLICY, REVIEW_PAGE, SUMMARY } from "../model/layout.ts";

/** How many folders below the repository's top a command can start. */
const SUBFOLDER_DEPTH = 8;

/** Deno fixes these paths when it compiles, and resolves them against the working folder at each start. */
function inParents(paths: string[], depth: number): string[] {
  return Array.from({ length: depth }, (_, level) => "../".repeat(level + 1))
    .flatMap((up) => paths.map((path) => up + path));
}

/** No network, no subprocess, no native code, no environment. */
export function grantFlags(depth = SUBFOLDER_DEPTH): string[] {
  const written = [LEDGER, dirname(SUMMARY), REVIEW_PAGE];
  const read = [...written, POLICY, CONTRACT_SENSITIVE_PATHS, ".git"];
  return [
    `--allow-read=${[".", ...inParents(read, depth)].join(",")}`,
    `--allow-write=${[".", ...inParents(written, depth)].join(",")}`,
    "--deny-write=.git",
    "--allow-sys=hostname",
  ];
}
