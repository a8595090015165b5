import { diagnose, type Diagnosis, type DoctorFinding } from "../../agents/doctor/mod.ts";
import { commandsIn } from "../../agents/program.ts";
import { plural } from "../../base/text.ts";
import { redactSecrets } from "../../model/secrets/mod.ts";
import type { Call } from "../call.ts";

/** Findings quote file names, which may hold a secret. */
function redacted({ check, message, fix }: DoctorFinding): DoctorFinding {
  return { check, message: redactSecrets(message), fix: redactSecrets(fix) };
}

function summary({ findings, unverified, skipped, passed }: Diagnosis): string {
  const open = [...new Set([...unverified.map(({ check }) => check), ...skipped])];
  const parts = [
    findings.length > 0 ? plural(findings.length, "finding") : open.length === 0 && "no findings",
    open.length > 0 && `not verified: ${open.join(", ")}`,
    passed.length > 0 && `no problem with: ${passed.join(", ")}`,
  ];
  return parts.filter(Boolean).join("; ").replace(/^n/, "N");
}

export async function run(call: Call): Promise<number> {
  const found = await diagnose(call.openOptions(), commandsIn(call.program.commands()));
  const [findings, unverified] = [found.findings.map(redacted), found.unverified.map(redacted)];
  if (call.has("json")) {
    call.out.json({ ...found, findings, unverified });
  } else {
    for (const { check, message, fix } of findings) {
      call.out.print(`${check}: ${message}\n  Fix: ${fix}`);
    }
    for (const { check, message, fix } of unverified) {
      call.out.print(`${check}: ${message}\n  Check: ${fix}`);
    }
    for (const [runtime, time] of Object.entries(found.last_calls)) {
      call.out.print(`${runtime} last called a hook at ${time}`);
    }
    call.out.print(summary(found));
  }
  for (const note of found.notes) call.out.advise(`note: ${note}`);
  if (found.skipped.length > 0) {
    call.out.advise(
      `note: no permission to check ${found.skipped.join(", ")}; run it at the repository's top`,
    );
  }
  return found.healthy ? 0 : 1;
}
