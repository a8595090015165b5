import type { Call } from "../call.ts";
import { completionScript } from "../completions.ts";
import { allCommands } from "../table/mod.ts";

export function run(call: Call): void {
  const script = completionScript(call.arg(0, "the shell"), allCommands());
  if (script === undefined) throw call.misuse("the shell must be bash, zsh or fish");
  call.out.print(script);
}
