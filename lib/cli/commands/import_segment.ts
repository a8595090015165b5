import { importSegment } from "../../ledger/import_segment.ts";
import { plural } from "../../model/text.ts";
import type { Call } from "../call.ts";

export async function run(call: Call): Promise<void> {
  const source = call.arg(0, "FILE");
  const bytes = await call.inputBytes(source);
  const name = source === "-" ? "standard input" : source;
  const { run, records, unchanged } = await importSegment(call.ledger(), { name, bytes });
  call.out.print(
    unchanged ? `${run} is already imported` : `Imported ${run}: ${plural(records, "record")}`,
  );
}
