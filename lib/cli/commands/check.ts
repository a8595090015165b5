import { checkAll, checkDiff } from "../../ledger/check.ts";
import { isSparse } from "../../store/git/sparse.ts";
import { checkoutOf } from "../../store/git/worktrees.ts";
import { verifying } from "../../store/trust.ts";
import { GATE_FORMATS } from "../../views/terminal/gate.ts";
import type { Call } from "../call.ts";

export async function run(call: Call): Promise<number> {
  const formats = new Map(Object.entries(GATE_FORMATS));
  const render = formats.get(call.option("format") ?? "text");
  if (!render) throw call.misuse(`--format must be one of ${[...formats.keys()].join(", ")}`);
  call.oneOf("json", "format");
  const options = { requireSignoff: call.has("require-signoff") };
  const diff = call.oneOf("diff", "all") !== "all" && await call.inputBytes(call.required("diff"));
  const report = await verifying(() =>
    diff ? checkDiff(call.ledger(), diff, options) : checkAll(call.ledger(), options)
  );
  if (call.has("json")) call.out.json(report);
  else call.out.print(render(report));
  const checkout = !diff && checkoutOf(call.ledger());
  if (checkout && isSparse(call.surroundings.host.files, checkout)) {
    call.out.advise("note: not checked: the files that this sparse checkout leaves out");
  }
  return report.passed ? 0 : 1;
}
