import { addBriefing } from "../../ledger/record/sidecars.ts";
import { briefingOf } from "../../model/record/briefings.ts";
import type { Call } from "../call.ts";

const PARTS = ["decided", "why", "commits"];

export async function run(call: Call): Promise<void> {
  const id = call.required("id");
  const hasParts = PARTS.some((part) => call.oneOf(part, "text") === part);
  const text = hasParts
    ? briefingOf(...PARTS.map((part) => call.option(part)))
    : await call.textOrStdin(call.required("text"));
  call.out.print(await addBriefing(call.ledger(), id, text));
}
