// A part of the ledger that stands on its own: the lines from which some decisions get their state.
// The review page holds one, and verdicts are tried out on one.
import { type InheritedRule, NO_INHERITANCE } from "../rules/inherited.ts";
import { addTo } from "../../base/groups.ts";
import { compareText } from "../../base/text.ts";
import { withoutSpareCopies } from "../worktrees/copies.ts";
import { type Decision, type SetAside, stillShows, withoutOldBriefing } from "../decision.ts";
import { ACTIVE, ARCHIVE, CLAIMED, COPIES, DELIVERED, type FileKind, isCopy } from "../layout.ts";
import type { LedgerFile, LineTypes } from "./mod.ts";
import { type Vouched, vouchedTrust } from "../signing/trust.ts";
import { deriveSnapshot, type Snapshot } from "../snapshot.ts";

type Value = LineTypes[FileKind];

/** Plain JSON. */
export interface Extract {
  files: { kind: FileKind; folder: string; values: Value[] }[];
  /** With signing on, what became of the signatures, which are verified already. */
  signers?: Vouched;
  inherited?: InheritedRule[];
}

/** These, and every decision whose state can change with theirs. */
export function linkedWith(decisions: Iterable<Decision>): Set<Decision> {
  const linked = new Set(decisions);
  const add = (link: Decision): unknown => linked.add(link);
  for (const { predecessors, successors, attached, basis } of linked) {
    predecessors.forEach(add);
    successors.forEach(add);
    attached.forEach(add);
    if (basis) add(basis);
  }
  return linked;
}

/** Of a file's place, only this much bears on a decision. */
function folderOf(path: string): string {
  return [ARCHIVE, COPIES, DELIVERED, CLAIMED].find((folder) => path.startsWith(folder)) ?? ACTIVE;
}

function sortKey(value: Value): string {
  return "ack_ts" in value ? `${value.id} ${value.ack_ts} ${value.by} ${value.note}` : value.id;
}

function signersOf(decisions: Iterable<Decision>): Vouched {
  const signers = [...decisions].flatMap(({ signatures, setAside }) =>
    [...signatures, ...setAside] as SetAside[]
  )
    .flatMap(({ verdict, signer, why, needs }) =>
      "id" in verdict ? [[verdict.id, { signer, why, needs }] as const] : []
    );
  return Object.fromEntries(signers.sort(([a], [b]) => compareText(a, b)));
}

/** `decisions` must be all that are linked with each other. The order of the lines makes no difference. */
export function extractOf(
  snapshot: Snapshot,
  decisions: ReadonlySet<Decision>,
  { topics = false } = {},
): Extract {
  const [ids, copies] = [new Set<string>(), new Set<string>()];
  for (const { id, duplicates, path } of decisions) {
    ids.add(id);
    if (isCopy(path)) copies.add(id);
    duplicates?.forEach((duplicate) => ids.add(duplicate));
  }
  const isOldBriefing = (kind: FileKind, value: Value): boolean => {
    const decision = kind === "briefings" && snapshot.decisions.get(value.id);
    return !!decision && !stillShows(decision, (value as LineTypes["briefings"]).briefing);
  };
  const trimmed = (value: Value): Value => {
    const decision = snapshot.decisions.get(value.id);
    return decision?.record === value ? withoutOldBriefing(decision) : value;
  };
  const isWanted = (kind: FileKind, value: Value): boolean => {
    if (!("kind" in value)) return ids.has(value.id) && !isOldBriefing(kind, value);
    if (value.kind === "topic") return topics;
    if (value.kind === "copied") return copies.has(value.on);
    // A redaction says what became of the hashes that verdicts name.
    return "on" in value ? ids.has(value.on) : kind === "rulings" && value.kind === "redact";
  };
  const found = new Map<string, Value[]>();
  for (const { kind, path, lines } of withoutSpareCopies(snapshot.files)) {
    for (const { value } of lines) {
      if (isWanted(kind, value)) addTo(found, `${folderOf(path)} ${kind}`, trimmed(value));
    }
  }
  const files = [...found.keys()].sort().map((key) => {
    const [folder, kind] = key.split(" ") as [string, FileKind];
    const values = found.get(key)!.sort((a, b) => compareText(sortKey(a), sortKey(b)));
    // A merge may bring an event twice.
    const isRepeat = (value: Value, at: number): boolean =>
      "kind" in value && value.id === values[at - 1]?.id &&
      JSON.stringify(value) === JSON.stringify(values[at - 1]);
    return { kind, folder, values: values.filter((value, at) => !isRepeat(value, at)) };
  });
  const inherited = snapshot.inheritance.rules.filter(({ record }) => ids.has(record.id));
  return {
    files,
    signers: snapshot.trust && signersOf(decisions),
    ...inherited.length > 0 && { inherited },
  };
}

export function deriveExtract({ files, signers, inherited = [] }: Extract): Snapshot {
  const ledgerFiles = files.map(({ kind, folder, values }) => ({
    kind,
    path: `${folder}/${kind}.jsonl`,
    lines: values.map((value, index) => ({ number: index + 1, value })),
    problems: [],
  }));
  return deriveSnapshot(ledgerFiles as LedgerFile[], signers && vouchedTrust(signers), {
    ...NO_INHERITANCE,
    rules: inherited,
  });
}
