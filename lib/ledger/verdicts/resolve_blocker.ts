import { LIMITS } from "../../../schema/constants.ts";
import { refusal } from "../../base/errors.ts";
import { shorten } from "../../base/text.ts";
import { COMMITMENT_HEADING } from "../../model/record/briefings.ts";
import type { Decision } from "../../model/decision.ts";
import { resolveDecision } from "../../model/lookup/references.ts";
import type { Ledger } from "../../store/ledger.ts";
import { changeState } from "../../store/read_state.ts";
import { markdownText } from "../../views/shared/escape.ts";
import type { Digest } from "../../views/terminal/digest.ts";
import { generateFrom } from "../generate.ts";
import { currentView, restoreView } from "../page_view.ts";
import { draftEntry, requireObject, toEntry } from "../record/payload.ts";
import { newIdentity, writeEntries } from "../record/mod.ts";
import { inRun, type Recorder } from "../record/runs.ts";

export interface Resolution {
  /** The answer, distilled to one line for later agents. */
  constraint: string;
  summary?: string;
  type?: string;
  /** By default the blocker's own. */
  scope?: string[];
}

function requireAnswered(decision: Decision): void {
  const { id, blocker, force } = decision;
  if (blocker === undefined) {
    throw refusal(`${id} is not a blocker`, "To replace it, record a successor with --supersedes.");
  }
  if (blocker === "closed") {
    throw refusal(
      `the blocker ${id} is already ${force}`,
      "`decisionctl show ID` has its history.",
    );
  }
  if (blocker === "needs_answer") {
    throw refusal(
      `the blocker ${id} has no answer yet`,
      'A person answers it with `decisionctl ack ID "the answer"`. Work on something else meanwhile.',
    );
  }
}

function briefingFor({ id, record, verdict }: Decision, constraint: string): string {
  return [
    "## What's decided",
    markdownText(constraint),
    "## Why",
    `It closes the blocker ${id}: ${markdownText(record.summary)}`,
    `The answer by ${markdownText(verdict!.by)} on ${verdict!.ts.slice(0, 10)}:`,
    `> ${markdownText(verdict!.note!)}`,
    `## ${COMMITMENT_HEADING}`,
    "Agreeing that the rule above says what the answer meant.",
  ].join("\n\n");
}

/** Turns a person's answer into a standing rule, which then waits for its own sign-off. */
export async function resolveBlocker(
  ledger: Ledger,
  reference: string,
  recorder: Recorder,
  { constraint, summary, type = "choice", scope }: Resolution,
): Promise<{ id: string; digest: Digest }> {
  if (type !== "choice" && type !== "deviation") {
    throw refusal("a blocker is closed by a choice or a deviation", "Give one of those as --type.");
  }
  const stated = {
    type,
    tier: 1,
    summary: summary ?? shorten(constraint, LIMITS.summary),
    constraint,
  };
  const draft = requireObject(
    ledger,
    { ...stated, reversible: true, scope },
    "the follow-up record",
  );
  draftEntry(draft, recorder.agent);
  const include = { delivered: true, sound: true };
  const view = currentView(ledger);
  const resolved = await changeState(ledger, "resolve-blocker", include, (writer, state) => {
    const { snapshot } = state;
    const blocker = resolveDecision(snapshot, reference);
    requireAnswered(blocker);
    const payload = requireObject(ledger, {
      ...stated,
      reversible: blocker.record.reversible,
      why: shorten(`A person answered: ${blocker.verdict!.note}`, LIMITS.why),
      briefing: briefingFor(blocker, constraint),
      supersedes: blocker.id,
      scope: scope ?? blocker.attributes.scope,
    }, "the follow-up record");
    const identity = newIdentity(ledger.host, (id) => snapshot.decisions.has(id));
    inRun(ledger, writer, recorder, (run) => {
      const entry = toEntry(payload, { ...identity, agent: recorder.agent, run });
      writeEntries(ledger, writer, run, [entry]);
    });
    const { digest } = generateFrom(ledger, writer, state.reread(), { all: view.all });
    return { id: identity.id, digest };
  });
  await restoreView(ledger, view);
  return resolved;
}
