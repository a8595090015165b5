import type { Batch } from "../../../schema/batch.ts";
import { applyBatch } from "../../ledger/verdicts.ts";
import { reviewQueue } from "../../model/selections.ts";
import type { Snapshot } from "../../model/snapshot.ts";
import { readSnapshot, readSoundSnapshot } from "../../store/reader.ts";
import { inline } from "../../views/shared/escape.ts";
import { detailJson } from "../../views/shared/json.ts";
import { listRows } from "../../views/terminal/listing.ts";
import type { Call } from "../call.ts";
import { isInteractive } from "../interactive/keys.ts";
import { type ReviewSource, walkQueue } from "../interactive/review_walk.ts";
import { noteDamage } from "../lookup.ts";
import { parseJsonInput } from "../payload_input.ts";
import { reportVerdicts } from "../verdict_report.ts";
import { batchInWorktrees, openWorktrees, walkWorktrees } from "../worktrees.ts";

const HOW_TO_REVIEW = [
  "A person reviews these by running `decisionctl review` at a terminal, in review.html, or with",
  "  decisionctl ack ID [NOTE]",
  "  decisionctl reject|keep|retire ID --reason TEXT",
].join("\n");

async function readBatch(call: Call): Promise<Batch> {
  if (call.has("json")) throw call.misuse("--json prints the queue, and cannot go with --batch");
  const text = await call.inputText(call.required("batch"));
  return parseJsonInput(text, "the batch", "Copy or download it from the tray again.") as Batch;
}

function printQueue(call: Call, snapshot: Snapshot, labelsOf?: ReviewSource["labelsOf"]): number {
  const code = noteDamage(call, snapshot.problems);
  const queue = reviewQueue(snapshot);
  if (call.has("json")) {
    call.out.json(
      queue.map((decision) => ({ ...detailJson(decision), branches: labelsOf?.(decision.id) })),
    );
  } else if (queue.length === 0) {
    call.out.print("Nothing waits for a person.");
  } else {
    const rows = listRows(queue, call.out.style).map((row, index) => {
      const labels = labelsOf?.(queue[index].id);
      return labels?.length ? `${row}  (${inline(labels.join(", "))})` : row;
    });
    call.out.printStyled(rows.join("\n"));
    call.out.advise(labelsOf ? `${HOW_TO_REVIEW}\nEach of them takes --worktrees.` : HOW_TO_REVIEW);
  }
  return code;
}

async function runInWorktrees(call: Call): Promise<number | void> {
  if (call.has("batch")) {
    return reportVerdicts(call, await batchInWorktrees(call, await readBatch(call)));
  }
  if (!call.has("json") && isInteractive(call.surroundings)) return await walkWorktrees(call);
  const { snapshot, own, branches } = openWorktrees(call, "read");
  return printQueue(call, { ...snapshot, problems: own.problems }, (id) => branches.get(id));
}

export async function run(call: Call): Promise<number | void> {
  if (call.has("worktrees")) return await runInWorktrees(call);
  const by = call.option("by");
  if (call.has("batch")) {
    const batch = await readBatch(call);
    return reportVerdicts(call, await applyBatch(call.ledger(), batch, by));
  }
  const ledger = call.ledger();
  if (call.has("json") || !isInteractive(call.surroundings)) {
    return printQueue(call, readSnapshot(ledger));
  }
  await walkQueue(call, {
    read: () => readSoundSnapshot(ledger),
    apply: async (batch) => (await applyBatch(ledger, batch, by)).snapshot,
  });
}
