import type { WiringSettings } from "../../../schema/wiring.ts";
import { checkIgnoredPolicy } from "../../agents/doctor/policy.ts";
import { applyInit, applyUndo, planInit } from "../../agents/init.ts";
import { commandsIn } from "../../agents/program.ts";
import { RUNTIME_NAMES, RUNTIMES } from "../../agents/runtimes/mod.ts";
import type { RuntimeSpec } from "../../agents/runtimes/spec.ts";
import { sensitivePathAdvice } from "../../agents/sensitive_suggestions.ts";
import { planUndo, userWiring, type WiringOptions } from "../../agents/wiring/plan.ts";
import { attempt } from "../../base/errors.ts";
import type { PlannedEdit } from "../../ledger/setup/edits.ts";
import { LOCAL, SKILL } from "../../model/layout.ts";
import { didYouMean, mention } from "../../model/lines/violations.ts";
import { openPlace } from "../../store/ledger.ts";
import { readWritten } from "../../ledger/written/read.ts";
import { distinct } from "../../model/written/rule.ts";
import { countWritten } from "../../views/terminal/written.ts";
import type { Call } from "../call.ts";

const DONE = { create: "Created", update: "Updated", remove: "Removed" };

function runtimesOf(call: Call): RuntimeSpec[] | undefined {
  if (!call.has("for")) {
    const lone = ["undo", "user", "command", "scan-candidates", "no-scan-candidates"].find((name) =>
      call.has(name)
    );
    if (lone) throw call.misuse(`--${lone} needs --for`);
    return undefined;
  }
  const names = call.list("for").join().toLowerCase().split(/[\s,]+/).filter(Boolean);
  const unknown = names.find((name) => !RUNTIME_NAMES.includes(name));
  if (names.length > 0 && !unknown) return RUNTIMES.filter(({ name }) => names.includes(name));
  const fault = unknown
    ? `unknown runtime${mention(unknown)}${didYouMean(unknown, RUNTIME_NAMES)}; `
    : "";
  throw call.misuse(`${fault}--for takes any of ${RUNTIME_NAMES.join(",")}`);
}

function settingsOf(call: Call): Partial<WiringSettings> {
  const command = call.option("command");
  const scanning = call.oneOf("scan-candidates", "no-scan-candidates");
  return {
    ...command !== undefined && { command: command.trim() },
    ...scanning && { scan_candidates: scanning === "scan-candidates" },
  };
}

function report(call: Call, edits: readonly PlannedEdit[], otherwise: string): void {
  const lines = edits.filter(({ path }) => !path.startsWith(`${LOCAL}/`))
    .map(({ action, path }) => `${call.has("dry-run") ? `Would ${action}` : DONE[action]} ${path}`);
  call.out.print(lines.join("\n") || otherwise);
}

async function undo(call: Call, runtimes: RuntimeSpec[]): Promise<void> {
  const { edits, kept } = await (call.has("dry-run") ? planUndo : applyUndo)(
    call.ledger(),
    runtimes,
    commandsIn(call.program.commands()),
  );
  report(call, edits, "Not wired; nothing changed");
  for (const path of kept) {
    call.out.advise(`note: kept ${path}, which is not as init writes it; remove our part by hand`);
  }
}

function printUserWiring(call: Call, runtimes: RuntimeSpec[], options: WiringOptions): void {
  for (const runtime of runtimes) {
    const files = userWiring(runtime, options);
    if (files.length === 0) call.out.advise(`${runtime.title} needs nothing in your own settings.`);
    for (const [path, text] of files) {
      call.out.advise(`Add this to ${path}, beside what is there:`);
      call.out.print(text.trimEnd());
    }
    if (runtime.userSkills) {
      call.out.advise("Run this at the repository's top, now and after each `init --update`:");
      call.out.print(`mkdir -p ${runtime.userSkills} && cp -R ${SKILL} ${runtime.userSkills}/`);
    }
  }
  call.out.advise("Nothing was changed: decisionctl writes nothing outside a repository.");
}

function adviseTrust(call: Call, { name, title, trust, userPieces }: RuntimeSpec): void {
  const inSubfolders =
    ` To start it in a subfolder, see \`decisionctl init --for ${name} --user\`.`;
  call.out.advise(`${title}: ${trust}${userPieces ? inSubfolders : ""}`);
}

export async function run(call: Call): Promise<void> {
  const runtimes = runtimesOf(call);
  const action = call.oneOf("undo", "user");
  if (runtimes && action === "undo") return await undo(call, runtimes);
  const options = {
    commands: commandsIn(call.program.commands()),
    commitSummary: call.has("commit-summary"),
    update: call.has("update"),
    runtimes,
    settings: settingsOf(call),
  };
  if (runtimes && action === "user") return printUserWiring(call, runtimes, options);
  const dryRun = call.has("dry-run");
  const place = openPlace(call.openOptions());
  const { edits, outdated, rewired } = await (dryRun ? planInit : applyInit)(place, options);
  const advice = attempt(() => sensitivePathAdvice(place));
  report(call, edits, "Already set up; nothing changed");
  for (const path of outdated) {
    call.out.advise(`note: kept ${path}, which differs from this version's; --update replaces it`);
  }
  if (advice) call.out.advise(`note: ${advice}`);
  const written = distinct(attempt(() => readWritten(place, { cached: !dryRun })) ?? []);
  if (written.length > 0) {
    call.out.advise(
      `Found ${countWritten(written)}. They stay there, and need no sign-off: ` +
        "`decisionctl list --written` shows them, and `adopt FILE:LINE` gives one a check.",
    );
  }
  if (!dryRun && edits.length > 0) {
    call.out.advise("Commit these files. Agents find their instructions in AGENTS.md.");
  }
  // Trust is each person's own, so it is due also where a teammate wrote the files.
  for (const runtime of dryRun ? [] : runtimes ?? rewired) adviseTrust(call, runtime);
  // Last, where it is not lost among the files: other clones would go without the policy.
  for (const { message, fix } of attempt(() => checkIgnoredPolicy(place)) ?? []) {
    call.out.advise(`warning: ${message}. ${fix}`);
  }
}
