// One of the page's views: its filters, and the rows that each gives.
import type { Subject } from "../../../../model/lookup/subjects.ts";
import type { Child } from "../dom.ts";
import type { Found } from "./finding.ts";
import type { Group, Row } from "./list.ts";

export interface Choice {
  name: string;
  label: string;
  /** With `found`, only what the search box has found. */
  rows(found: Found | undefined): Row[];
  /** The same in any order, where that is much quicker to count. */
  members?(found: Found | undefined): Subject[];
  /** Called once the person has seen the whole list, with nothing narrowed. */
  onSeen?(): void;
  /** The title of an empty list. */
  whenEmpty?: string;
  /** Whether a reader could take it for the whole ledger, of which the page may hold less. */
  isPartial?: boolean;
  /** Shown above the list. */
  remark?: Child;
}

export interface View {
  name: string;
  label: string;
  /** Beside its label. It is worked out after the first paint. */
  count?(): number;
  /** What its toolbar is called. */
  toolbar: string;
  /** The first is selected when the view opens. */
  choices: Choice[];
  /** Whether a count for each choice would cost too much. */
  uncounted?: boolean;
}

export function rowsOf(subjects: readonly Subject[], group: Group): Row[] {
  return subjects.map((subject) => ({ subject, group }));
}

/** The subjects that were found, best first. */
export function among<Some extends Subject>(subjects: Some[], found: Found | undefined): Some[] {
  if (!found) return subjects;
  const members = new Set<Subject>(subjects);
  return found.all.filter((subject) => members.has(subject)) as Some[];
}

export function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => value ??= make();
}

export function membersOf(choice: Choice, found?: Found): Subject[] {
  return choice.members?.(found) ?? choice.rows(found).map(({ subject }) => subject);
}
