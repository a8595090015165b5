import { remnantText } from "../../views/shared/code.ts";
import { unfinishedUndos } from "../../ledger/code/mod.ts";
import { attempt } from "../../base/errors.ts";
import { plural } from "../../base/text.ts";
import { strayScopes } from "../../ledger/record/scope_warnings.ts";
import { strandedAmong } from "../../ledger/worktrees/stranded.ts";
import type { Outcome } from "../../ledger/verdicts/mod.ts";
import { type Decision, isStandingRule } from "../../model/decision.ts";
import { neighbourFinder } from "../../model/chains/neighbours.ts";
import { amendedReach } from "../../model/chains/reach_changes.ts";
import { shortId } from "../../model/lookup/references.ts";
import { reviewQueue } from "../../model/lookup/selections.ts";
import { findStored, type Snapshot } from "../../model/snapshot.ts";
import { provisionallyReplaced, ruleChanges } from "../../model/chains/supersession.ts";
import { RULING_KINDS } from "../../model/verdicts/table.ts";
import { isGranted, whyIdle } from "../../model/rules/waivers.ts";
import { hasOtherBranches } from "../../store/git/worktrees.ts";
import { strayNotice } from "../../views/agent/record_warnings.ts";
import { setAsideText } from "../../views/shared/cautions.ts";
import { inline } from "../../views/shared/escape.ts";
import { ruleText } from "../../views/shared/labels.ts";
import { waiverTerms } from "../../views/shared/waivers.ts";
import { ledgersRead } from "../../views/terminal/digest.ts";
import { neighbourLine } from "../../views/terminal/show.ts";
import type { Call } from "../call.ts";
import { reachedLine, reportMissed } from "./delivery.ts";
import { today } from "./lookup.ts";

function isUnsignedCopy({ elsewhere, signoff, retirement }: Decision): boolean {
  return !!elsewhere && signoff === "pending" && !retirement;
}

/** What a verdict left open, where the person might take it for finished. */
function nextStep(decision: Decision): string | undefined {
  const id = shortId(decision.id);
  if (isUnsignedCopy(decision)) {
    const effect = decision.protected && !decision.role ? "binds only" : "waits";
    return inline(`${id} is not signed, so it ${effect} on ${decision.elsewhere}`);
  }
  if (decision.blocker === "needs_answer" && decision.signoff === "acknowledged") {
    return `${id} is a blocker and still has no answer: decisionctl ack ${id} "the answer"`;
  }
  if (decision.blocker === "answered") {
    return `an agent turns this answer into a rule with \`decisionctl resolve-blocker ${id}\``;
  }
  if (decision.signoff === "acknowledged" && decision.rivals.length > 0) {
    return `${id} is still contested: keep it beside its rivals, or reject them with \`decisionctl ack ${id} --choose\``;
  }
  if (decision.signoff === "acknowledged" && decision.queue.length > 0) {
    return `${id} is still contested, and stays in the queue until you keep, retire or reject it`;
  }
  const rule = decision.attached.find(({ role, queue }) => !role && queue.length > 0);
  if (rule) return `the rule adopted from it, ${shortId(rule.id)}, waits for a verdict of its own`;
}

function waiverChange(id: string, before: Snapshot, after: Snapshot, day: string): string[] {
  // A decision from another branch is gone from this checkout once it is reopened.
  const [then, now] = [before.decisions.get(id), after.decisions.get(id)];
  const waiver = now ?? then;
  const idle = now && isGranted(now) && whyIdle(now, day);
  if (idle) return [inline(`${shortId(id)} lifts nothing: ${idle}`)];
  if (!then || waiver?.role !== "waiver" || !waiver.basis || !isStandingRule(waiver.basis)) {
    return [];
  }
  const holds = !!now && isGranted(now);
  if (isGranted(then) === holds) return [];
  const rule = `${ruleText(waiver.basis)} (${shortId(waiver.basis.id)})`;
  return [
    inline(`${holds ? "Waived" : "No longer waived"} ${waiverTerms(waiver.attributes)}: ${rule}`),
  ];
}

function reachChange(id: string, before: Snapshot, after: Snapshot): string[] {
  const [then, now] = [before.decisions.get(id), after.decisions.get(id)];
  const changes = then && now ? amendedReach(then, now) : [];
  return changes.length > 0 ? [inline(`${shortId(id)} ${changes.join("; ")}`)] : [];
}

function ruleLine(lead: string, rule: Decision): string {
  return `${lead}: ${inline(ruleText(rule))} (${shortId(rule.id)})`;
}

/** In other checkouts these bound until now, since an unsigned successor stays on its branch. */
function endedElsewhere(
  { id, signoff, record }: Decision,
  { before, delivery }: Outcome,
): string[] {
  // A narrowed rule is new, and ends what its original had replaced.
  const then = before.decisions.get(id) ?? before.decisions.get(record.supersedes ?? "");
  if (delivery.reached.length === 0 || signoff !== "acknowledged" || then?.signoff !== "pending") {
    return [];
  }
  const isSigned = (decision: Decision): boolean => decision.signoff === "acknowledged";
  return provisionallyReplaced(then)
    .filter((old) => !old.role && !old.retirement && !old.supersededBy.some(isSigned))
    .map((old) => ruleLine("No longer binds", old));
}

/** One line for each rule that a verdict on this decision ended, lifted, changed or brought back. */
function ruleChangeLines(
  id: string,
  before: Snapshot,
  after: Snapshot,
  day: string,
): string[] {
  const { ended, restored } = ruleChanges(id, before.decisions, after.decisions);
  return [
    ...ended.map((rule) => ruleLine("No longer binds", rule)),
    ...restored.map((rule) => ruleLine("Binds again", rule)),
    ...waiverChange(id, before, after, day),
    ...reachChange(id, before, after),
  ];
}

function stillOpen(call: Call, { snapshot, digest: { worktrees }, delivery }: Outcome): string {
  const isAcross = worktrees && worktrees.read.length + (worktrees.branches_read?.length ?? 0) > 1;
  // The verdicts are stored by now, so a fault in reading git must not fail the command.
  const hasOthers = delivery.reached.length + delivery.missed.length > 0 ||
    (attempt(() => hasOtherBranches(call.ledger())) ?? true);
  const where = isAcross
    ? ` across ${ledgersRead(worktrees)}`
    : hasOthers
    ? " in this checkout"
    : "";
  return `Waiting for a person${where}: ${reviewQueue(snapshot).length}`;
}

/** A signature from the command line comes with no card, so this is the only hint of a clash. */
function noteClosestRule(call: Call, { rulings: [first], snapshot, branches }: Outcome): void {
  const signed = first?.kind === "ack" && snapshot.decisions.get(first.on);
  const [closest] = signed && isStandingRule(signed)
    ? neighbourFinder(snapshot)(signed).closest
    : [];
  if (closest) {
    call.out.advise(inline(`note: its closest rule: ${neighbourLine(closest, branches)}`));
  }
}

/** A slip in a scope that a person has just typed would leave the rule binding nothing. */
function warnOfStrayScopes(call: Call, { rulings, successors = [], before }: Outcome): void {
  const added = rulings.flatMap((ruling) => {
    const old = before.decisions.get(ruling.on)?.attributes.scope;
    return ruling.kind === "amend" &&
        ruling.attributes.scope?.filter((pattern) => !old?.includes(pattern)) || [];
  });
  const patterns = [...added, ...successors.flatMap(({ attributes }) => attributes.scope ?? [])];
  if (patterns.length === 0) return;
  for (const stray of strayScopes(call.ledger(), [...new Set(patterns)])) {
    call.out.advise(`warning: ${strayNotice(stray)}`);
  }
}

function bindsNowhere({ id, elsewhere }: Decision): string {
  return inline(
    `${shortId(id)} is not signed, and no worktree has its record, so it binds nowhere. ` +
      `It comes back with the record from ${elsewhere}, or as a new one`,
  );
}

function noteNextSteps(call: Call, decisions: readonly Decision[]): void {
  const lost = strandedAmong(call.ledger(), decisions.filter(isUnsignedCopy)).map(({ rule }) =>
    rule
  );
  const steps = decisions.map((one) => lost.includes(one) ? bindsNowhere(one) : nextStep(one));
  for (const step of new Set(steps)) if (step) call.out.advise(`note: ${step}`);
}

export function reportVerdicts(call: Call, outcome: Outcome): void {
  const { rulings, skipped, before, snapshot, delivery } = outcome;
  const given = rulings.flatMap((ruling) => {
    const decision = findStored(snapshot, ruling.on);
    const aside = decision?.setAside.find(({ verdict }) =>
      "id" in verdict && verdict.id === ruling.id
    );
    return decision ? { kind: ruling.kind, decision, aside } : [];
  });
  for (const { kind, decision, aside } of given) {
    const done = aside
      ? `No effect yet (${setAsideText(aside)}): ${kind}`
      : RULING_KINDS[kind].done;
    call.out.print(`${inline(done)} ${decision.id}: ${inline(decision.record.summary)}`);
  }
  const changes = given.flatMap(({ decision }) => [
    ...ruleChangeLines(decision.id, before, snapshot, today(call)),
    ...endedElsewhere(decision, outcome),
  ]);
  for (const line of new Set(changes)) call.out.print(line);
  if (skipped.length > 0) call.out.print(`${plural(skipped.length, "verdict")} already applied`);
  call.out.print(
    [...reachedLine(delivery), stillOpen(call, outcome)].join("\n"),
  );
  noteNextSteps(call, given.filter(({ aside }) => !aside).map(({ decision }) => decision));
  const signed = given.filter(({ kind }) => kind === "ack").map(({ decision }) => decision);
  for (const { id, left } of unfinishedUndos(call.ledger(), signed)) {
    call.out.advise(inline(`warning: ${shortId(id)} leaves rejected code. ${remnantText(left)}`));
  }
  if (call.command.name === "ack") noteClosestRule(call, outcome);
  call.out.warn(outcome.warnings);
  warnOfStrayScopes(call, outcome);
  reportMissed(call, delivery);
}
