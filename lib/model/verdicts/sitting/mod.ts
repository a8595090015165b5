// The verdicts that a person has given and the ledger does not have yet: the page's tray, and the
// draft of a review at a terminal. They become one batch.
import type { BatchEntry } from "../../../../schema/batch.ts";
import { formatDay } from "../../../base/text.ts";
import type { GivenVerdict } from "../../decision.ts";
import { linkedWith } from "../../lines/extract.ts";
import type { Snapshot } from "../../snapshot.ts";
import { entriesFor, type Intent, yieldsTo } from "../actions.ts";
import { type Consequences, consequencesOf } from "../consequences.ts";
import { entryFor, type Fate, fateOf, likelyName, type SittingEntry } from "./entry.ts";

export interface Staged extends SittingEntry {
  fate: Fate;
}

/** Enough of a staged verdict to name it. */
export type Given = Pick<SittingEntry, "id" | "verdict" | "note" | "narrowed">;

/** What the ready verdicts come to. */
interface Outlook {
  verdicts: BatchEntry[];
  /** By the ID of its decision. */
  pending: Map<string, BatchEntry>;
  consequences: Consequences;
}

/** How many earlier verdicts on one card an undo can go back through. */
const UNDO_DEPTH = 20;

export function isReady({ fate }: Staged): boolean {
  return fate.is === "ready";
}

function withoutFate({ fate: _fate, ...entry }: Staged): SittingEntry {
  return entry;
}

function withDepth(entry: SittingEntry | undefined, depth: number): SittingEntry | undefined {
  return entry && depth > 0
    ? { ...entry, earlier: withDepth(entry.earlier, depth - 1) }
    : undefined;
}

export class Sitting {
  /** The reviewer's name. If it is empty, the command's default applies. */
  by = "";
  /** The verdicts that were dropped on loading, because the ledger now has them. */
  readonly recorded: GivenVerdict[] = [];
  outlook!: Outlook;
  snapshot!: Snapshot;
  private entries: readonly Staged[] = [];
  /** The entries as they were before each undo, the latest last. */
  private undone: (readonly Staged[])[] = [];

  constructor(
    private readonly now: () => number,
    /** Called after each change but a `load`, to keep the entries. */
    private readonly save: () => void,
  ) {}

  /** Holds entries that were kept against the ledger as it is now. */
  load(snapshot: Snapshot, entries: readonly SittingEntry[]): void {
    this.snapshot = snapshot;
    this.undone = [];
    const name = this.by.trim() || likelyName(snapshot, entries);
    this.see(entries.flatMap((entry) => {
      const fate = fateOf(snapshot, entry, name);
      if (fate.is !== "recorded") return { ...entry, fate };
      this.recorded.push(fate.verdict);
      return [];
    }));
  }

  /** In the order in which they were given. */
  staged(): readonly Staged[] {
    return this.entries;
  }

  /** As `load` takes them. */
  stored(): SittingEntry[] {
    return this.entries.map(withoutFate);
  }

  get(id: string): Staged | undefined {
    return this.entries.find((entry) => entry.id === id);
  }

  /** Whether it has a verdict here, or would leave the queue through another's. */
  settles(id: string): boolean {
    return this.outlook.pending.has(id) || this.outlook.consequences.settled.has(id);
  }

  /** The other verdicts that this one would take the place of. A person must agree to that first. */
  replacedBy({ decision, action }: Intent): Given[] {
    const own = this.get(decision.id) ?? this.outlook.pending.get(decision.id);
    const rivals = action === "choose"
      ? this.entries.filter(({ id, verdict }) => yieldsTo(decision, id, verdict))
      : [];
    return [...own && own.verdict !== action ? [own] : [], ...rivals];
  }

  /** One step, which one undo takes back. To repeat a verdict is no step. */
  give(...intents: Intent[]): void {
    const step = (this.entries.at(-1)?.step ?? 0) + 1;
    const fresh = intents.filter((intent) => !this.has(intent));
    if (fresh.length === 0) return;
    this.undone = [];
    this.change(fresh.reduce(
      (entries, intent) => this.with(entries, { ...this.stagedFor(intent), step }),
      this.entries,
    ));
  }

  /** What would follow for the decisions linked with its own, if this were given too, with a note. */
  preview(intent: Intent): Consequences {
    const linked = new Set(Array.from(linkedWith([intent.decision]), ({ id }) => id));
    const entries = this.with(this.entries, this.stagedFor({ ...intent, note: "…" }))
      .filter(({ id }) => linked.has(id));
    return consequencesOf(this.snapshot, this.verdictsOf(entries), formatDay(this.now()));
  }

  /** Takes back the step that gave this verdict, and brings back what that step replaced. */
  undo(latest: Staged): void {
    const step = this.entries
      .filter((entry) => entry === latest || (entry.step && entry.step === latest.step));
    this.undone.push(this.entries);
    this.change(step.reduce((entries, { id, earlier }) =>
      this.revived(earlier ? [earlier] : [])
        .reduce((rest, entry) => this.with(rest, entry), this.without(entries, id)), this.entries));
  }

  /** Leaves these decisions with no verdict. */
  remove(...ids: string[]): void {
    this.undone.push(this.entries);
    const left = ids.reduce((entries, id) => this.without(entries, id), this.entries);
    this.change(left);
  }

  empty(): void {
    this.undone.push(this.entries);
    this.change([]);
  }

  /** Reverses the latest undo or removal. False if a verdict was given since, or there was none. */
  putBack(): boolean {
    const entries = this.undone.pop();
    if (entries) this.change(entries);
    return entries !== undefined;
  }

  /** Notes that the ready verdicts are on their way, so that a later `load` knows them as its own. */
  handOver(): void {
    const { decisions } = this.snapshot;
    const implied = this.outlook.verdicts.filter(({ id }) => this.get(id)?.fate.is !== "ready");
    const rejectedBy = ({ id }: Staged): string[] => {
      const linked = linkedWith([decisions.get(id)!]);
      return implied.map(({ id }) => id).filter((id) => linked.has(decisions.get(id)!));
    };
    this.change(this.entries.map((entry) => {
      if (!isReady(entry)) return entry;
      const rejects = entry.verdict === "choose" ? rejectedBy(entry) : undefined;
      return { ...entry, handedOver: true, rejects };
    }));
  }

  private has({ decision, action, note, narrowed }: Intent): boolean {
    const own = this.get(decision.id);
    return !!own && isReady(own) &&
      JSON.stringify([own.verdict, own.note, own.narrowed]) ===
        JSON.stringify([action, note, narrowed]);
  }

  private stagedFor(intent: Intent): Staged {
    const own = this.get(intent.decision.id);
    const earlier = withDepth(own && withoutFate(own), UNDO_DEPTH);
    return { ...entryFor(this.snapshot, intent, this.now()), earlier, fate: { is: "ready" } };
  }

  /** A choice takes the place of any yes that its rivals had, and keeps those for an undo. */
  private with(entries: readonly Staged[], staged: Staged): readonly Staged[] {
    const others = this.without(entries, staged.id);
    const chosen = staged.verdict === "choose" && this.snapshot.decisions.get(staged.id);
    if (!chosen) return [...others, staged];
    const displaced = others.filter(({ id, verdict }) => yieldsTo(chosen, id, verdict));
    return [
      ...others.filter((entry) => !displaced.includes(entry)),
      { ...staged, displaced: displaced.map(withoutFate) },
    ];
  }

  /** What a choice took the place of comes back, unless that has had a verdict since. */
  private without(entries: readonly Staged[], id: string): readonly Staged[] {
    const others = entries.filter((entry) => entry.id !== id);
    const { displaced = [] } = entries.find((entry) => entry.id === id) ?? {};
    const back = displaced.filter((entry) => !others.some(({ id }) => id === entry.id));
    return [...others, ...this.revived(back)];
  }

  private revived(entries: SittingEntry[]): Staged[] {
    return entries
      .map((entry) => ({ ...entry, fate: fateOf(this.snapshot, entry, this.by.trim()) }))
      .filter(({ fate }) => fate.is !== "recorded");
  }

  private verdictsOf(staged: readonly Staged[]): BatchEntry[] {
    const intents = staged.filter(isReady).map(({ id, verdict, note, narrowed }) => (
      { decision: this.snapshot.decisions.get(id)!, action: verdict, note, narrowed }
    ));
    return entriesFor(this.snapshot, intents);
  }

  private change(entries: readonly Staged[]): void {
    this.see(entries);
    this.save();
  }

  private see(entries: readonly Staged[]): void {
    this.entries = entries.toSorted((a, b) => (a.step ?? 0) - (b.step ?? 0));
    const verdicts = this.verdictsOf(this.entries);
    this.outlook = {
      verdicts,
      pending: new Map(verdicts.map((entry) => [entry.id, entry])),
      consequences: consequencesOf(this.snapshot, verdicts, formatDay(this.now())),
    };
  }
}
