// The verdicts that a person has given on the page, which the browser keeps and its tabs share.
import type { Batch } from "../../../../../schema/batch.ts";
import type { Snapshot } from "../../../../model/snapshot.ts";
import type { SittingEntry } from "../../../../model/verdicts/sitting/entry.ts";
import { Sitting } from "../../../../model/verdicts/sitting/mod.ts";
import { Stored } from "../stored.ts";

export class Tray extends Sitting {
  private readonly kept = new Stored<{ by: string; entries: SittingEntry[] }>("tray");
  private readonly listeners: (() => void)[] = [];

  constructor(snapshot: Snapshot) {
    super(() => Date.now(), () => this.keep());
    this.read(snapshot);
    this.keep();
    this.kept.onChangeInOtherTab(() => {
      this.read(snapshot);
      this.tell();
    });
  }

  get durable(): boolean {
    return this.kept.durable;
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  batch(): Batch {
    return { v: 1, by: this.by.trim() || undefined, verdicts: this.outlook.verdicts };
  }

  sign(name: string): void {
    this.by = name;
    this.keep();
  }

  private read(snapshot: Snapshot): void {
    const { by = "", entries = [] } = this.kept.read();
    this.by = by;
    this.load(snapshot, entries);
  }

  private keep(): void {
    this.kept.write({ by: this.by, entries: this.stored() });
    this.tell();
  }

  private tell(): void {
    for (const listener of this.listeners) listener();
  }
}
