import { applyInit, planInit } from "../../agents/init.ts";
import { openPlace } from "../../store/ledger.ts";
import type { Call } from "../call.ts";

const DONE = { create: "Created", update: "Updated", remove: "Removed" };

export async function run(call: Call): Promise<void> {
  const place = openPlace(call.openOptions());
  const options = { commitSummary: call.has("commit-summary"), update: call.has("update") };
  const dryRun = call.has("dry-run");
  const { edits, outdated } = dryRun ? planInit(place, options) : await applyInit(place, options);
  for (const { action, path } of edits) {
    call.out.print(`${dryRun ? `Would ${action}` : DONE[action]} ${path}`);
  }
  if (edits.length === 0) call.out.print("Already set up; nothing changed");
  for (const path of outdated) {
    call.out.advise(`note: kept ${path}, which differs from this version's; --update replaces it`);
  }
  if (edits.length > 0 && !dryRun) {
    call.out.advise("Commit these files. Agents find their instructions in AGENTS.md.");
  }
}
