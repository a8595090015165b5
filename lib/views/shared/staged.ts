// The words for verdicts that are given and not recorded yet, on the page and at a terminal.
import { formatDay } from "../../base/text.ts";
import { shortId } from "../../model/lookup/references.ts";
import { pathOnlyIn } from "../../model/rules/scope_change.ts";
import type { Snapshot } from "../../model/snapshot.ts";
import { ACTIONS, type Intent, wordingOf } from "../../model/verdicts/actions.ts";
import type { Fate } from "../../model/verdicts/sitting/entry.ts";
import type { Given, Staged } from "../../model/verdicts/sitting/mod.ts";
import { RULING_KINDS, type Tone } from "../../model/verdicts/table.ts";

export interface GivenWords {
  /** One word, for a list. */
  name: string;
  label: string;
  tone: Tone;
  /** Of the decision. */
  title: string;
}

/** A new scope that reaches further than the old is never called narrower. */
export function wordsFor(
  { id, verdict, narrowed, title }: Given & { title?: string },
  { decisions }: Snapshot,
): GivenWords {
  const decision = decisions.get(id);
  const { label, tone } = decision ? wordingOf(verdict, decision) : ACTIONS[verdict];
  const widens = narrowed?.scope && pathOnlyIn(narrowed.scope, decision?.attributes.scope ?? []);
  return {
    ...widens
      ? { name: "widen", label: "Yes, but wider", tone: "warn" }
      : { name: verdict, label, tone },
    title: decision?.record.summary ?? title ?? shortId(id),
  };
}

function named(given: readonly Given[], snapshot: Snapshot): string {
  const all = given.map((one) => wordsFor(one, snapshot));
  return all.length > 3
    ? `${all.length} verdicts`
    : all.map(({ label, title }) => `${label}, “${title}”`).join("; ");
}

export function replacementQuestion(
  { decision: { id }, action: verdict, narrowed }: Intent,
  replaced: readonly Given[],
  snapshot: Snapshot,
): string {
  const { label } = wordsFor({ id, verdict, narrowed }, snapshot);
  return `You have chosen ${named(replaced, snapshot)}. Replace that with ${label}?`;
}

/** What an undo, or putting one back, did to the verdicts. */
export function differenceText(
  before: readonly Staged[],
  after: readonly Staged[],
  snapshot: Snapshot,
): string {
  return [["Taken back", before, after] as const, ["Given again", after, before] as const]
    .map(([lead, these, those]) => [lead, these.filter((one) => !those.includes(one))] as const)
    .filter(([, given]) => given.length > 0)
    .map(([lead, given]) => `${lead}: ${named(given, snapshot)}.`).join(" ");
}

/** Why a verdict is left out of the batch. */
export function fateText(
  fate: Fate,
  dayOf = (ts: string): string => formatDay(Date.parse(ts)),
): string | undefined {
  if (fate.is === "changed") {
    return ["Changed since your verdict; left out until you give it again.", ...fate.changes]
      .join(" ");
  }
  if (fate.is === "absent") return "No longer here: it may be on another branch. Left out.";
  if (fate.is !== "overtaken") return undefined;
  const { kind, by, ts } = fate.verdict;
  return `${RULING_KINDS[kind].done} by ${by} on ${
    dayOf(ts)
  }, before yours was recorded. Left out.`;
}
