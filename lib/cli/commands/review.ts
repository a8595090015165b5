import type { Batch } from "../../../schema/batch.ts";
import { benchOf } from "../../ledger/signing/reviewers.ts";
import { applyBatch, type VerdictOptions } from "../../ledger/verdicts/mod.ts";
import { neighbourFinder } from "../../model/chains/neighbours.ts";
import { queueFor } from "../../model/signing/reviewers/queues.ts";
import type { Snapshot } from "../../model/snapshot.ts";
import { readState, type State } from "../../store/read_state.ts";
import { requireSound } from "../../store/reader.ts";
import { cardJson, reviewersJson } from "../../views/shared/json.ts";
import { listRows } from "../../views/terminal/listing.ts";
import { underSources } from "../../views/terminal/written.ts";
import { readBatch, referencesIn } from "../input/batch.ts";
import type { Call } from "../call.ts";
import { reportElsewhere } from "../reports/elsewhere.ts";
import { giverOf } from "../input/reviewer_name.ts";
import { isInteractive } from "../interactive/keys.ts";
import { walkQueue } from "../interactive/review_walk.ts";
import { noteDamage } from "../reports/lookup.ts";
import { chosenReviewer } from "../input/reviewer_queue.ts";
import { reportVerdicts } from "../reports/verdicts.ts";
import { otherLedgers } from "../input/worktrees.ts";

const HOW_TO_REVIEW = [
  "A person reviews these by running `decisionctl review` at a terminal, in review.html, or with",
  "  decisionctl ack ID [NOTE]",
  "  decisionctl reject|keep|retire ID --reason TEXT",
].join("\n");

async function printQueue(call: Call, state: State): Promise<number> {
  const [{ snapshot, own }, branches] = [state, state.overview?.branches];
  const code = noteDamage(call, own.problems);
  const [name, bench] = [chosenReviewer(call, snapshot), benchOf(call.ledger(), snapshot)];
  const queue = queueFor(snapshot, bench, name);
  if (call.has("json")) {
    const neighboursOf = neighbourFinder(snapshot);
    call.out.json(
      queue.map((decision) => ({
        ...cardJson(decision, neighboursOf(decision), branches),
        ...reviewersJson(bench, decision),
      })),
    );
    return code;
  }
  const rows = underSources(queue, listRows(queue, call.out.style, branches), call.out.style);
  if (queue.length > 0) call.out.printStyled(rows.join("\n"));
  await reportElsewhere(call, state, name, queue.length === 0);
  if (queue.length > 0) {
    const needsFlag = state.overview?.covers.includes("worktrees");
    call.out.advise(
      needsFlag ? `${HOW_TO_REVIEW}\nEach of them takes --worktrees.` : HOW_TO_REVIEW,
    );
  }
  return code;
}

async function walk(
  call: Call,
  read: () => Promise<State>,
  options: VerdictOptions,
): Promise<void> {
  let state: State;
  const outcome = await walkQueue(call, {
    by: options.by,
    async read(): Promise<Snapshot> {
      state = await read();
      requireSound(state.own.problems);
      return state.snapshot;
    },
    reportEmpty: (reviewer) => reportElsewhere(call, state, reviewer, true),
    apply: (batch) => applyBatch(call.ledger(), batch, options),
    branches: () => state.overview?.branches,
  });
  if (outcome) reportVerdicts(call, outcome);
}

export async function run(call: Call): Promise<number | void> {
  if (call.has("batch") && call.has("json")) {
    throw call.misuse("--json prints the queue, and cannot go with --batch");
  }
  call.oneOf("batch", "for");
  const batch = call.has("batch") ? await readBatch<Batch>(call) : undefined;
  const isWalk = !batch && !call.has("json") && isInteractive(call.surroundings);
  const across = otherLedgers(call, batch || isWalk ? "write" : "read", referencesIn(batch));
  const options = {
    by: batch || isWalk || call.has("by") ? giverOf(call, batch?.by) : undefined,
    across: { ...across, withCode: !!batch },
  };
  if (batch) return reportVerdicts(call, await applyBatch(call.ledger(), batch, options));
  const read = (): Promise<State> => readState(call.ledger(), { ...across, delivered: true });
  return isWalk ? await walk(call, read, options) : await printQueue(call, await read());
}
