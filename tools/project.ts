import { fileURLToPath } from "node:url";
import { join } from "pathe";

export const PROJECT = fileURLToPath(new URL("..", import.meta.url));
export const BUNDLE = join(PROJECT, "dist/decisionctl.js");

/** Runs a program and returns what it printed. Throws if it fails. */
export async function runProgram(program: string, args: string[], cwd = PROJECT): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command(program, { args, cwd }).output();
  const decoder = new TextDecoder();
  if (!success) throw new Error(`${program} ${args[0]} failed:\n${decoder.decode(stderr)}`);
  return decoder.decode(stdout).trim();
}
