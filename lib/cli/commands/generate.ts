import { digest, type DigestOptions, staleProjections } from "../../ledger/digest.ts";
import { renderDigest } from "../../views/terminal/digest.ts";
import type { Call } from "../call.ts";

function check(call: Call, options: DigestOptions): number {
  const stale = staleProjections(call.ledger(), options);
  if (call.has("json")) call.out.json({ stale });
  else if (stale.length === 0) call.out.print("The generated files are up to date");
  else call.out.print(stale.map((path) => `${path} is out of date`).join("\n"));
  if (stale.length > 0) {
    call.out.advise(`Run \`decisionctl generate${options.across ? " --worktrees" : ""}\`.`);
  }
  return stale.length > 0 ? 1 : 0;
}

export async function run(call: Call): Promise<number | void> {
  const options: DigestOptions = { all: call.has("all"), rotate: call.has("rotate") };
  if (call.has("worktrees")) {
    options.across = (await import("../worktrees.ts")).pageOverWorktrees(call);
  }
  if (call.has("check")) return check(call, options);
  const result = await digest(call.ledger(), options);
  if (call.has("json")) call.out.json(result);
  else call.out.print(renderDigest(result));
}
