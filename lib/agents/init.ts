import { digest } from "../ledger/digest.ts";
import { applyEdits, createIfMissing } from "../ledger/edits.ts";
import { planScaffold, type ScaffoldOptions } from "../ledger/scaffold.ts";
import { LedgerError, refusal } from "../model/errors.ts";
import { CONFIG, SENSITIVE_PATHS } from "../model/layout.ts";
import { confined } from "../store/confine.ts";
import { hasLedger, type Ledger, pathIn } from "../store/ledger.ts";
import { withLock } from "../store/lock.ts";
import { AGENTS_FILE, type InstructionPlan, planInstructions } from "./instructions.ts";
import config from "./templates/config.jsonc" with { type: "text" };
import sensitivePaths from "./templates/sensitive_paths.txt" with { type: "text" };

export interface InitOptions extends ScaffoldOptions {
  update?: boolean;
}

export function planInit(place: Ledger, options: InitOptions): InstructionPlan {
  const { edits, outdated } = planInstructions(place, options.update ?? false);
  return {
    edits: [
      ...planScaffold(place, options),
      ...createIfMissing(place, CONFIG, config),
      ...createIfMissing(place, SENSITIVE_PATHS, sensitivePaths),
      ...edits,
    ],
    outdated,
  };
}

/** An orchestrator loads the generated files before anything is recorded. */
async function firstDigest(ledger: Ledger): Promise<void> {
  try {
    await digest(ledger);
  } catch (error) {
    if (!(error instanceof LedgerError)) throw error;
    ledger.notify(`the digest cannot run yet: ${error.message}`);
  }
}

export async function applyInit(place: Ledger, options: InitOptions): Promise<InstructionPlan> {
  if (!place.host.files.allowed("write", pathIn(place, AGENTS_FILE))) {
    throw refusal(
      `init has no permission to write in ${place.root}`,
      "A person runs it once, at the repository's top. Under `deno run` it needs --allow-write=.",
    );
  }
  // Taking the lock makes .decisions, so whatever would refuse has to do so first.
  for (const { path } of planInit(place, options).edits) confined(place, path);
  const isNew = !hasLedger(place);
  const plan = await withLock(place, "init", (writer) => {
    const plan = planInit(place, options);
    applyEdits(writer, plan.edits);
    return plan;
  });
  if (isNew) await firstDigest(place);
  return plan;
}
