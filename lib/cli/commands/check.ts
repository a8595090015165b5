import { checkDiff } from "../../ledger/check.ts";
import { GATE_FORMATS } from "../../views/terminal/gate.ts";
import type { Call } from "../call.ts";

export async function run(call: Call): Promise<number> {
  const formats = new Map(Object.entries(GATE_FORMATS));
  const render = formats.get(call.option("format") ?? "text");
  if (!render) throw call.misuse(`--format must be one of ${[...formats.keys()].join(", ")}`);
  call.oneOf("json", "format");
  const diff = await call.inputBytes(call.required("diff"));
  const report = checkDiff(call.ledger(), diff, { requireSignoff: call.has("require-signoff") });
  if (call.has("json")) call.out.json(report);
  else call.out.print(render(report));
  return report.passed ? 0 : 1;
}
