import { plural } from "../../base/text.ts";
import { requireTrust } from "../../ledger/signing/prepare.ts";
import { readForVerdicts } from "../../ledger/signing/read.ts";
import { listedSigners, restatements, tokenOf } from "../../ledger/signing/restate.ts";
import { refusal } from "../../base/errors.ts";
import { ALLOWED_SIGNERS } from "../../model/layout.ts";
import { formatProblem } from "../../model/lines/mod.ts";
import { shortId } from "../../model/references.ts";
import { listProblems } from "../../model/signing/trust.ts";
import { verdictLine } from "../../views/shared/cautions.ts";
import { inline } from "../../views/shared/escape.ts";
import { ruleText } from "../../views/shared/labels.ts";
import type { Call } from "../call.ts";
import { offerSigning } from "../signing.ts";
import { acrossWorktrees } from "../worktrees.ts";

export async function run(call: Call): Promise<void> {
  const snapshot = await readForVerdicts(call.ledger(), acrossWorktrees(call, "read"));
  const trust = requireTrust(snapshot);
  for (const problem of listProblems(trust)) call.out.advise(formatProblem(problem));
  if (trust.signers.length === 0) {
    throw refusal(
      `${ALLOWED_SIGNERS} allows no one`,
      "Give it a line with a name, a space, and the whole of that person's .pub file.",
    );
  }
  // Once anything is signed, an unsigned verdict is more likely an agent's than an early one.
  const isFirst = ![...snapshot.decisions.values()].some(({ signatures }) => signatures.length > 0);
  const earlier = isFirst || call.has("earlier") ? restatements(snapshot) : [];
  for (const [decision, some] of Map.groupBy(earlier, ({ decision }) => decision)) {
    call.out.advise(inline(`${shortId(decision.id)}  ${ruleText(decision)}`));
    for (const { verdict } of some) call.out.advise(`  ${inline(verdictLine(verdict))}`);
  }
  const adopts = earlier.length > 0
    ? `, and adopts the ${plural(earlier.length, "earlier verdict")} above`
    : "";
  offerSigning(call, `One signature approves the list of signers${adopts}.`, {
    v: 1,
    verdicts: [],
    signers: tokenOf(listedSigners(call.ledger())),
    restate: earlier.length > 0 ? earlier.map(({ token }) => token) : undefined,
  });
}
