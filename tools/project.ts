import { fileURLToPath } from "node:url";
import { join } from "pathe";

export const PROJECT = fileURLToPath(new URL("..", import.meta.url));
export const BUNDLE = join(PROJECT, "dist/decisionctl.js");

/** Runs this Deno in the project's folder, and throws if it fails. */
export async function runDeno(args: string[]): Promise<void> {
  const { success, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd: PROJECT })
    .output();
  if (!success) throw new Error(`deno ${args[0]} failed:\n${new TextDecoder().decode(stderr)}`);
}
