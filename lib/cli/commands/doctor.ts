import { diagnose } from "../../agents/doctor/mod.ts";
import { plural } from "../../base/text.ts";
import { redactSecrets } from "../../model/secrets/mod.ts";
import type { Call } from "../call.ts";

export async function run(call: Call): Promise<number> {
  const diagnosis = await diagnose(call.openOptions());
  const { healthy, passed, skipped } = diagnosis;
  // Findings name files that users chose.
  const findings = diagnosis.findings.map(({ check, message, fix }) => (
    { check, message: redactSecrets(message), fix: redactSecrets(fix) }
  ));
  if (call.has("json")) {
    call.out.json({ ...diagnosis, findings });
  } else {
    for (const { check, message, fix } of findings) {
      call.out.print(`${check}: ${message}\n  Fix: ${fix}`);
    }
    const fine = passed.length > 0 ? `; in order: ${passed.join(", ")}` : "";
    call.out.print(`${healthy ? "No findings" : plural(findings.length, "finding")}${fine}`);
  }
  for (const note of diagnosis.notes) call.out.advise(`note: ${note}`);
  if (skipped.length > 0) {
    call.out.advise(
      `note: no permission to check ${skipped.join(", ")}; run it at the repository's top`,
    );
  }
  return healthy ? 0 : 1;
}
