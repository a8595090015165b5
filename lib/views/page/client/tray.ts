// The verdicts that a person has given here and the ledger does not have yet.
import type { Batch, BatchEntry } from "../../../../schema/batch.ts";
import { keepAlsoSigns, type VerdictName } from "../../../model/verdicts.ts";
import type { Item } from "../data.ts";

export interface Entry {
  id: string;
  verdict: VerdictName;
  note?: string;
  /** The fingerprint of what the person was looking at. */
  seen: string;
  /**
   * How often the ledger held this verdict when it was given. A higher count means that it has been
   * applied.
   */
  timesRuled: number;
  givenAt: number;
}

/** A verdict whose decision is on this page. */
export interface Staged extends Entry {
  item: Item;
  /** The batch leaves it out until the person gives it again. */
  changed: boolean;
}

// Browsers may give all local files one store, so each page has a key of its own.
const KEY = `decisionctl:tray:${location.pathname}`;

/** A decision may be off the page only for now: on another branch, or in another worktree. */
const KEEP_ABSENT_MS = 14 * 86_400_000;

function entriesOf({ id, verdict, note, seen, item }: Staged): BatchEntry[] {
  const signature: BatchEntry[] = keepAlsoSigns(verdict, item)
    ? [{ id, verdict: "ack", seen }]
    : [];
  return [...signature, { id, verdict, note, seen }];
}

function timesRuled({ timeline = [] }: Item, verdict: VerdictName, note?: string): number {
  return timeline.filter(({ kind, text }) => kind === verdict && (!note || text === note)).length;
}

export class Tray {
  /** The reviewer's name. If it is empty, the command's default applies. */
  by = "";
  /** False once the browser has refused to store the tray. */
  durable = true;
  private entries = new Map<string, Entry>();
  private listeners: (() => void)[] = [];

  constructor(private readonly items: ReadonlyMap<string, Item>) {
    this.load();
    this.save();
    addEventListener("storage", ({ key }) => {
      if (key !== KEY) return;
      this.load();
      this.notify();
    });
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  get(id: string): Staged | undefined {
    const [entry, item] = [this.entries.get(id), this.items.get(id)];
    if (!entry || !item) return undefined;
    const changed = entry.seen !== item.seen || !item.verdicts.includes(entry.verdict);
    return { ...entry, item, changed };
  }

  /** In the order in which they were given. */
  staged(): Staged[] {
    return [...this.entries.keys()].flatMap((id) => this.get(id) ?? []);
  }

  batch(): Batch {
    const verdicts = this.staged().filter(({ changed }) => !changed)
      .flatMap(entriesOf);
    return { v: 1, by: this.by.trim() || undefined, verdicts };
  }

  give(item: Item, verdict: VerdictName, note?: string): void {
    this.entries.delete(item.id);
    this.entries.set(item.id, {
      id: item.id,
      verdict,
      note,
      seen: item.seen,
      timesRuled: timesRuled(item, verdict, note),
      givenAt: Date.now(),
    });
    this.save();
  }

  remove(...ids: string[]): void {
    for (const id of ids) this.entries.delete(id);
    this.save();
  }

  sign(name: string): void {
    this.by = name;
    this.save();
  }

  private isWaiting({ id, verdict, note, givenAt, timesRuled: before }: Entry): boolean {
    const item = this.items.get(id);
    return item ? timesRuled(item, verdict, note) <= before : Date.now() - givenAt < KEEP_ABSENT_MS;
  }

  private load(): void {
    try {
      const { by = "", entries = [] } = JSON.parse(localStorage.getItem(KEY) ?? "{}");
      const waiting = (entries as Entry[]).filter((entry) => this.isWaiting(entry));
      this.entries = new Map(waiting.map((entry) => [entry.id, entry]));
      this.by = by;
    } catch {
      // Storage is refused or holds something else. The next save finds out which.
    }
  }

  private save(): void {
    const stored = { by: this.by, entries: [...this.entries.values()] };
    try {
      localStorage.setItem(KEY, JSON.stringify(stored));
      this.durable = true;
    } catch {
      this.durable = false;
    }
    this.notify();
  }

  private notify(): void {
    for (const listener of this.listeners) listener();
  }
}
