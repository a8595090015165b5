// A person's verdicts. Each operation ends with `generate`, under the same lock, and then delivers.
import { attributesChangedBy } from "../../../schema/attribute_table.ts";
import { bindingAttributesSchema, type BindingChanges } from "../../../schema/attributes.ts";
import {
  type Batch,
  type BatchEntry,
  batchEntrySchema,
  batchSchema,
} from "../../../schema/batch.ts";
import { refusal } from "../../base/errors.ts";
import { entriesFor } from "../../model/verdicts/actions.ts";
import type { Overview } from "../../model/worktrees/combine.ts";
import { type Decision, isLive } from "../../model/decision.ts";
import { isEnforced } from "../../model/rules/enforcement.ts";
import { checked } from "../../model/lines/violations.ts";
import {
  lackedBy,
  NO_LINES,
  storedRulingIds,
  type VerdictLines,
  verdictLinesOf,
} from "../../model/worktrees/verdict_lines.ts";
import { resolveDecision, shortId } from "../../model/lookup/references.ts";
import { applyChanges } from "../../model/replay.ts";
import { hasChecks } from "../../model/rules/checks.ts";
import { deriveSnapshot, findStored, type Snapshot } from "../../model/snapshot.ts";
import { isOnTrunk } from "../../store/git/history/on_trunk.ts";
import type { Ledger } from "../../store/ledger.ts";
import type { Digest } from "../../views/terminal/digest.ts";
import { deliver, type Delivery } from "../worktrees/delivery.ts";
import { A_PERSON } from "../events.ts";
import { leaveUndoLists } from "../code/undo_lists.ts";
import { generateFrom } from "../generate.ts";
import { currentView, restoreView } from "../page_view.ts";
import { ackLine, storeSuccessors, storeVerdicts } from "../worktrees/store_verdicts.ts";
import { endedNotice } from "../rules/lifecycle.ts";
import { requireObject, resolveLinks } from "../record/payload.ts";
import { requireTrueExamples } from "../record/payload_checks.ts";
import { holdToPolicy } from "../signing/reviewers.ts";
import { NeedsSignature } from "../signing/needs_signature.ts";
import {
  batchOf,
  checkedBatch,
  planAmendment,
  planBatch,
  planVerdict,
  type VerdictPlan,
} from "./plan.ts";
import { type Across, withWholeLedger } from "../worktrees/whole_ledger.ts";
import { reviewQueue } from "../../model/lookup/selections.ts";
import { sourceFileOf, unchangedGroup } from "../../model/written/adopted.ts";
import { watchedChanges } from "../written/changes.ts";
import { isRecordedHere, withWatchedFiles } from "../written/watched_files.ts";

export interface Outcome extends VerdictPlan {
  /** The state that the verdicts were held against: with what was delivered, or of all worktrees. */
  before: Snapshot;
  /** The same, with the verdicts in it. */
  snapshot: Snapshot;
  /** With `across`, where each decision is. */
  branches?: Overview["branches"];
  /** For each verdict that was for other reviewers to give. */
  warnings: string[];
  digest: Digest;
  delivery: Delivery;
}

export interface VerdictOptions {
  by?: string;
  /** Lets the verdicts be on the decisions of any worktree. */
  across?: Across;
}

interface PlanOptions extends VerdictOptions {
  /** As for `readState`. Only for an unsigned plan that always has a ruling: signing refuses it. */
  about?: readonly string[];
}

/** What this ledger must add to keep verdicts on those decisions, whatever becomes of their branches. */
function lacking(own: Snapshot, before: Snapshot, ids: string[], all?: Overview): VerdictLines {
  const ruled = ids.map((id) => findStored(before, id)!);
  const lines = lackedBy(
    own.files,
    verdictLinesOf(before, ruled, ({ id }) => all?.branches.get(id)?.[0]),
  );
  // Any agent could have written a delivered ruling, so none gets into the ledger.
  const stored = storedRulingIds(before);
  return { ...lines, rulings: lines.rulings.filter(({ id }) => stored.has(id)) };
}

export async function applyPlan(
  ledger: Ledger,
  command: string,
  { across, about }: PlanOptions,
  planOf: (snapshot: Snapshot) => VerdictPlan,
): Promise<Outcome> {
  const view = currentView(ledger);
  const applied = await withWholeLedger(
    ledger,
    command,
    { ...across, about },
    (writer, state) => {
      const { own: stored, overview: all, snapshot: before } = state;
      const planned = planOf(before);
      // A signed verdict is stored exactly as its statement has it.
      const plan = planned.signature ? planned : withWatchedFiles(ledger, before, planned);
      const { rulings, skipped, successors = [], signature } = plan;
      // A signed statement has been held to the policy by its key.
      const warnings = signature ? [] : holdToPolicy(ledger, before, plan);
      if (before.trust && rulings.length > 0 && !signature) {
        throw new NeedsSignature(batchOf(before, plan), across?.commandLine);
      }
      const ruled = [...rulings.map(({ on }) => on), ...skipped];
      const isNew = (id: string): boolean => !findStored(before, id);
      const known = [
        ...ruled.filter((id) => !isNew(id)),
        ...successors.map(({ record }) => record.supersedes!),
      ];
      const acks = rulings.filter(({ on }) => isNew(on) || isOwn(stored, on)).flatMap(ackLine);
      const added = storeVerdicts(ledger, writer, {
        rulings: [signature ?? [], rulings].flat(),
        // Branches that all add to acks.jsonl would conflict on a host that ignores union merges.
        acks: acks.length > 0 && isOnTrunk(ledger) ? acks : [],
        lacking: before === stored ? NO_LINES : lacking(stored, before, known, all),
      }).concat(storeSuccessors(ledger, writer, successors));
      const own = deriveSnapshot([...stored.files, ...added], stored.trust, stored.inheritance);
      const { digest, shown } = generateFrom(ledger, writer, state.withOwn(own), {
        across,
        all: view.all,
      });
      return {
        rulings,
        skipped,
        successors,
        warnings,
        before,
        ...shown,
        digest,
        own: own.files,
        ruled,
      };
    },
    async ({ own, ruled, ...outcome }) => {
      leaveUndoLists(ledger, outcome.rulings, outcome.snapshot);
      return { ...outcome, delivery: await deliver(ledger, { ...outcome, own, ruled }) };
    },
  );
  await restoreView(ledger, view, across);
  return applied;
}

function isOwn({ decisions }: Snapshot, id: string): boolean {
  return decisions.has(id) && !decisions.get(id)!.elsewhere;
}

/** Before the lock. Whether the verdict needs one is judged with the rest. */
function requireNote(note: string | undefined): void {
  checked(batchEntrySchema.def.shape.note, note, "the note or reason");
}

export async function giveVerdict(
  ledger: Ledger,
  entry: BatchEntry,
  options: VerdictOptions = {},
): Promise<Outcome> {
  requireNote(entry.note);
  return await applyPlan(ledger, entry.verdict, { ...options, about: [entry.id] }, (snapshot) => ({
    rulings: [planVerdict(ledger.host, snapshot, entry, options.by ?? A_PERSON)],
    skipped: [],
  }));
}

/** Signs one of several rivals, and rejects the others. */
export async function chooseRival(
  ledger: Ledger,
  { id, note }: Pick<BatchEntry, "id" | "note">,
  options: VerdictOptions = {},
): Promise<Outcome> {
  requireNote(note);
  return await applyPlan(ledger, "ack", options, (snapshot) => {
    const choice = {
      decision: resolveDecision(snapshot, id),
      action: "choose",
      note: note || undefined,
    } as const;
    return planBatch(ledger.host, snapshot, entriesFor(snapshot, [choice]), options.by ?? A_PERSON);
  });
}

/** Applies all of a batch or none of it. A second run only delivers what the first could not. */
export async function applyBatch(
  ledger: Ledger,
  batch: Batch,
  options: VerdictOptions = {},
): Promise<Outcome> {
  const { verdicts, by } = checkedBatch(batchSchema, batch);
  return await applyPlan(
    ledger,
    "review",
    options,
    (snapshot) => planBatch(ledger.host, snapshot, verdicts, options.by ?? by ?? A_PERSON),
  );
}

/** Signs the waiting rules from one file whose words are still that file's. */
export async function signGroup(
  ledger: Ledger,
  file: string,
  { note, ...options }: VerdictOptions & { note?: string } = {},
): Promise<Outcome> {
  requireNote(note);
  return await applyPlan(ledger, "ack", options, (snapshot) => {
    const group = unchangedGroup(reviewQueue(snapshot), file);
    const here = group.filter((rule) => isRecordedHere(ledger, rule));
    const changed = watchedChanges(ledger, here).map(({ rule }) => rule);
    const entries = group.filter((rule) => !changed.includes(rule))
      .map(({ id }) => ({ id, verdict: "ack" as const, note }));
    if (entries.length > 0) {
      return planBatch(ledger.host, snapshot, entries, options.by ?? A_PERSON);
    }
    const files = [...new Set(reviewQueue(snapshot).flatMap((rule) => sourceFileOf(rule) ?? []))];
    throw refusal(
      `no rule that waits has the unchanged words of ${file}`,
      files.length > 0 && !files.includes(file)
        ? `Nothing was changed. The rules that wait are from ${files.join(", ")}.`
        : "Nothing was changed. `decisionctl review` lists the queue, with each file's rules together.",
    );
  });
}

function requireEnforceable(decision: Decision): void {
  if (isEnforced(decision)) return;
  const id = shortId(decision.id);
  const [state, advice] = !isLive(decision)
    ? [endedNotice(decision), "Amend the rule that stands, or record a new one."]
    : decision.role === "waiver"
    ? [`${id} is a waiver`, "Amend the rule that it waives."]
    : [`${id} is not a rule`, `Give it one with \`decisionctl adopt ${id}\`, which takes checks.`];
  throw refusal(
    `${state}, so a check on it would enforce nothing`,
    `Nothing was changed. ${advice}`,
  );
}

/** Checks what it can before the lock, and returns the step that plans the amendment. */
export function amendmentPlanner(
  ledger: Ledger,
  reference: string,
  changes: BindingChanges,
  { reason, by = A_PERSON }: VerdictOptions & { reason: string },
): (snapshot: Snapshot) => VerdictPlan {
  const given = requireObject(ledger, changes, "the payload");
  if (Object.keys(given).length === 0) {
    throw refusal(
      "no change was given",
      `Give one of ${attributesChangedBy("person").join(", ")}.`,
    );
  }
  requireNote(reason);
  // Its links may still be prefixes or aliases.
  checked(bindingAttributesSchema, { ...given, also_supersedes: null }, "the amendment");
  return (snapshot) => {
    const decision = resolveDecision(snapshot, reference);
    if (hasChecks(given) || given.watch) requireEnforceable(decision);
    const attributes = resolveLinks(given, (link) => resolveDecision(snapshot, link).id);
    const amended = { ...decision.attributes };
    applyChanges(amended, attributes);
    requireTrueExamples(amended);
    const ruling = planAmendment(ledger.host, snapshot, decision, attributes, { reason, by });
    return { rulings: [ruling], skipped: [] };
  };
}
