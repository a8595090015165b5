// Several worktrees' ledgers as one: the state that merging them all would give.
import { isOpen } from "./decision.ts";
import { isArchived, runOf } from "./layout.ts";
import type { LedgerFile, Line } from "./lines/mod.ts";
import { isRedactionOf } from "./secrets/redacted_lines.ts";
import { deriveSnapshot, type Snapshot } from "./snapshot.ts";

export interface BranchLedger {
  branch: string;
  /** Whether it is the repository's main checkout. */
  isMain: boolean;
  snapshot: Snapshot;
}

export interface Combined {
  snapshot: Snapshot;
  /** Where each decision is, by its ID. One that the main checkout holds names only that. */
  branches: ReadonlyMap<string, readonly string[]>;
}

export interface SkippedWorktree {
  branch: string;
  path: string;
  reason: string;
}

/** What `generate --worktrees` shows. */
export interface Overview extends Combined {
  /** The branch of each worktree that was read. */
  read: string[];
  skipped: SkippedWorktree[];
}

/** An ID that stands for different records in the two, as sequential IDs can. */
export function clashingId(one: Snapshot, other: Snapshot): string | undefined {
  for (const { id, record } of one.decisions.values()) {
    const rival = other.decisions.get(id)?.record;
    if (!rival || rival === record) continue;
    const [a, b] = [JSON.stringify(record), JSON.stringify(rival)];
    if (a !== b && !isRedactionOf(a, b) && !isRedactionOf(b, a)) return id;
  }
}

/**
 * Each line once, in the ledgers' order. So an old line in a worktree that is behind cannot become
 * the last one.
 */
function unionOf(ledgers: readonly BranchLedger[]): LedgerFile[] {
  const union = new Map<string, LedgerFile>();
  const known = new Set<string>();
  for (const file of new Set(ledgers.flatMap(({ snapshot }) => snapshot.files))) {
    const key = file.kind === "segment" ? runOf(file.path) : file.path;
    const held = union.get(key) ?? { ...file, lines: [], problems: [] };
    const texts = file.lines.map(({ value }) => JSON.stringify(value));
    const added = (file.lines as Line<unknown>[]).filter((_, index) => !known.has(texts[index]));
    for (const text of texts) known.add(text);
    const lines = [...held.lines, ...added];
    // The fullest copy of a run says where it is, and of equal copies an archived one.
    const decides = added.length > 0 ||
      (file.lines.length >= lines.length && isArchived(file.path));
    union.set(key, { ...held, path: decides ? file.path : held.path, lines } as LedgerFile);
  }
  return [...union.values()];
}

export function combine(ledgers: readonly BranchLedger[]): Combined {
  const snapshot = deriveSnapshot(unionOf(ledgers));
  // An archived record may come to need a person only once the branches are combined.
  for (const segment of snapshot.segments) segment.archived &&= !segment.decisions.some(isOpen);
  const branches = new Map<string, string[]>();
  for (const id of snapshot.decisions.keys()) {
    const holders = ledgers.filter((ledger) => ledger.snapshot.decisions.has(id));
    const main = holders.find(({ isMain }) => isMain);
    branches.set(id, (main ? [main] : holders).map(({ branch }) => branch));
  }
  return { snapshot, branches };
}
