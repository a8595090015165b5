// The ledgers of several worktrees and branches as one: the state that merging them all would give.
import type { LedgerError } from "../../base/errors.ts";
import { addTo } from "../../base/groups.ts";
import { holdsRecords } from "./copies.ts";
import { isOpen } from "../decision.ts";
import { isArchived, runOf } from "../layout.ts";
import type { LedgerFile, Line } from "../lines/mod.ts";
import type { Trust } from "../signing/trust.ts";
import { deriveSnapshot, type Snapshot } from "../snapshot.ts";

/** A worktree, or a branch that was read from git's objects. */
export interface Holder {
  /** As a person would type it. A detached worktree goes by its folder's name. */
  branch: string;
  /** Of a worktree: its top folder. */
  top?: string;
  /** Of a branch: its tip. */
  commit?: string;
  /** The main checkout or, if no other worktree is read, this checkout. Its decisions name it alone. */
  leads?: boolean;
}

export interface HeldLedger extends Holder {
  /**
   * A file that two ledgers share may be the same object in both, which spares comparing it. A branch
   * has only the lines that it adds. The checkout that asks has none here.
   */
  files?: readonly LedgerFile[];
}

export interface Skipped {
  branch: string;
  /** Of a worktree. */
  path?: string;
  /** Of a branch. */
  ref?: string;
  reason: string;
}

export interface OtherSources {
  ledgers: HeldLedger[];
  skipped: Skipped[];
  /** The branches that were left out as idle, with the IDs of the decisions that each would add. */
  idle: { branch: string; decisions: string[] }[];
  /** Why no branch could be read. */
  unread?: LedgerError;
}

/** Which kinds of ledger a state includes. Each has a flag of the same name. */
export type Cover = "worktrees" | "branches";

export interface Overview extends Omit<OtherSources, "ledgers"> {
  snapshot: Snapshot;
  covers: Cover[];
  read: Holder[];
  /** Where each decision's own record is, by its ID. A decision known only by a copy has no entry. */
  holders: ReadonlyMap<string, readonly Holder[]>;
  /** The names of those holders. */
  branches: ReadonlyMap<string, readonly string[]>;
}

/** Each line once. A later version's new lines follow, so an outdated version displaces nothing. */
function unionOf(versions: readonly LedgerFile[]): LedgerFile {
  if (versions.length === 1) return versions[0];
  const known = new Set<string>();
  const lines: Line<unknown>[] = [];
  let { path } = versions[0];
  for (const file of versions) {
    const texts = file.lines.map(({ value }) => JSON.stringify(value));
    const added = (file.lines as Line<unknown>[]).filter((_, index) => !known.has(texts[index]));
    for (const text of texts) known.add(text);
    for (const line of added) lines.push(line);
    // The fullest version of a run says where it is, and of equal ones an archived one.
    if (added.length > 0 || (texts.length >= lines.length && isArchived(file.path))) {
      path = file.path;
    }
  }
  return { ...versions[0], path, lines, problems: [] } as LedgerFile;
}

type Ledgers = readonly (HeldLedger & { files: readonly LedgerFile[] })[];

function holdersOf(ledgers: Ledgers, read: readonly Holder[]): Map<string, Holder[]> {
  const inLeader = new Set(ledgers.find(({ leads }) => leads)?.files);
  const leader = read.filter(({ leads }) => leads);
  const holders = new Map<string, Holder[]>();
  for (const [at, { leads, files }] of ledgers.entries()) {
    for (const file of files) {
      if (!leads && inLeader.has(file) || !holdsRecords(file)) continue;
      for (const { value: { id } } of file.lines) {
        if (leads) holders.set(id, leader);
        else if (holders.get(id) !== leader) addTo(holders, id, read[at]);
      }
    }
  }
  return holders;
}

/** The leading checkout comes first. `own` and `delivered` are those of the checkout that asks. */
export function combine(
  { ledgers: given, ...rest }: OtherSources & Pick<Overview, "covers">,
  { files: own, inheritance }: Snapshot,
  delivered: readonly LedgerFile[],
  trust: Trust | undefined,
): Overview {
  const ledgers = given.map((ledger) => ({ ...ledger, files: ledger.files ?? own }));
  const all = new Set<LedgerFile>(delivered);
  for (const { files } of ledgers) for (const file of files) all.add(file);
  const versions = Map.groupBy(all, (file) => holdsRecords(file) ? runOf(file.path) : file.path);
  const snapshot = deriveSnapshot([...versions.values()].map(unionOf), trust, inheritance);
  // What needs a person only in the light of another branch may lie in an archive.
  for (const segment of snapshot.segments) segment.archived &&= !segment.decisions.some(isOpen);
  const read = given.map(({ files: _files, ...holder }) => holder);
  const holders = holdersOf(ledgers, read);
  const branches = new Map<string, string[]>();
  holders.forEach((some, id) => branches.set(id, some.map(({ branch }) => branch)));
  return { ...rest, snapshot, read, holders, branches };
}
