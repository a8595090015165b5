// The verdicts that a person has given here and the ledger does not have yet.
import type { Batch, BatchEntry } from "../../../../schema/batch.ts";
import { entriesFor, type Intent } from "../../../model/actions.ts";
import { type Consequences, consequencesOf } from "../../../model/consequences.ts";
import type { Decision, GivenVerdict } from "../../../model/decision.ts";
import { linkedWith } from "../../../model/extract.ts";
import type { Snapshot } from "../../../model/snapshot.ts";
import { Stored } from "./stored.ts";
import { type Entry, entryFor, type Fate, fateOf } from "./tray_entry.ts";

export interface Staged extends Entry {
  fate: Fate;
}

/** What the ready verdicts come to. */
interface Outlook {
  verdicts: BatchEntry[];
  /** By the ID of its decision. */
  pending: Map<string, BatchEntry>;
  consequences: Consequences;
}

export class Tray {
  /** The reviewer's name. If it is empty, the command's default applies. */
  by = "";
  /** What has left the tray since the page was last open, because the ledger now has it. */
  readonly recorded: GivenVerdict[] = [];
  outlook!: Outlook;
  private entries: readonly Staged[] = [];
  private readonly stored = new Stored<{ by: string; entries: Entry[] }>("tray");
  private readonly listeners: (() => void)[] = [];

  constructor(private readonly snapshot: Snapshot) {
    this.replace(this.load());
    this.stored.onChangeInOtherTab(() => this.show(this.load()));
  }

  get durable(): boolean {
    return this.stored.durable;
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** In the order in which they were given. `replace` takes such a list back. */
  staged(): readonly Staged[] {
    return this.entries;
  }

  get(id: string): Staged | undefined {
    return this.entries.find((entry) => entry.id === id);
  }

  batch(): Batch {
    return { v: 1, by: this.by.trim() || undefined, verdicts: this.outlook.verdicts };
  }

  give(intent: Intent): void {
    this.replace(this.with(intent));
  }

  /** What would follow for the decisions linked with its own, if this were given too. */
  preview(intent: Intent): Consequences {
    const linked = new Set(Array.from(linkedWith([intent.decision]), ({ id }) => id));
    const entries = this.with(intent).filter(({ id }) => linked.has(id));
    return consequencesOf(this.snapshot, this.verdictsOf(entries));
  }

  remove(...ids: string[]): void {
    this.replace(this.entries.filter(({ id }) => !ids.includes(id)));
  }

  sign(name: string): void {
    this.by = name;
    this.replace(this.entries);
  }

  handOver(): void {
    this.replace(
      this.entries.map((entry) =>
        entry.fate.is === "ready" ? { ...entry, handedOver: true } : entry
      ),
    );
  }

  replace(staged: readonly Staged[]): void {
    this.stored.write({ by: this.by, entries: staged.map(({ fate: _fate, ...entry }) => entry) });
    this.show(staged);
  }

  /** A choice takes the place of any yes that its rivals had. */
  private with(intent: Intent): Staged[] {
    const { decision, action } = intent;
    const beaten = new Set(action === "choose" ? decision.rivals.map(({ id }) => id) : []);
    const others = this.entries.filter(({ id, verdict }) =>
      id !== decision.id && (!beaten.has(id) || verdict === "reject")
    );
    return [...others, { ...entryFor(intent), fate: { is: "ready" } }];
  }

  private verdictsOf(staged: readonly Staged[]): BatchEntry[] {
    const intents = staged.filter(({ fate }) => fate.is === "ready").map((
      { id, verdict, note, narrowed },
    ) => (
      { decision: this.snapshot.decisions.get(id) as Decision, action: verdict, note, narrowed }
    ));
    return entriesFor(this.snapshot, intents);
  }

  private show(staged: readonly Staged[]): void {
    if (staged !== this.entries) {
      const verdicts = this.verdictsOf(staged);
      const pending = new Map(verdicts.map((entry) => [entry.id, entry]));
      this.outlook = { verdicts, pending, consequences: consequencesOf(this.snapshot, verdicts) };
    }
    this.entries = staged;
    for (const listener of this.listeners) listener();
  }

  private load(): Staged[] {
    const { by = "", entries = [] } = this.stored.read();
    this.by = by;
    return entries.flatMap((entry) => {
      const fate = fateOf(entry, this.snapshot.decisions.get(entry.id), by.trim());
      if (fate.is !== "recorded") return { ...entry, fate };
      this.recorded.push(fate.verdict);
      return [];
    });
  }
}
