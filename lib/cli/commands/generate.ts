import { digest, staleProjections } from "../../ledger/digest.ts";
import { renderDigest } from "../../views/digest.ts";
import type { Call } from "../call.ts";

function check(call: Call, all: boolean): number {
  const stale = staleProjections(call.ledger(), { all });
  if (call.has("json")) call.out.json({ stale });
  else if (stale.length === 0) call.out.print("The generated files are up to date");
  else call.out.print(stale.map((path) => `${path} is out of date`).join("\n"));
  if (stale.length > 0) call.out.advise("Run `decisionctl generate`.");
  return stale.length > 0 ? 1 : 0;
}

export async function run(call: Call): Promise<number | void> {
  const all = call.has("all");
  if (call.has("check")) return check(call, all);
  const result = await digest(call.ledger(), { all, rotate: call.has("rotate") });
  if (call.has("json")) call.out.json(result);
  else call.out.print(renderDigest(result));
}
