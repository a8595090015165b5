import { RUN_ID } from "../../schema/fields.ts";
import { sameBytes } from "../model/encoding.ts";
import { type LedgerError, refusal, withDetails } from "../model/errors.ts";
import { activePath, runOf } from "../model/layout.ts";
import {
  errorsIn,
  formatProblem,
  type LedgerFile,
  parseLedgerFile,
  type Problem,
} from "../model/lines.ts";
import { deriveSnapshot, type Snapshot } from "../model/snapshot.ts";
import type { Ledger } from "../store/ledger.ts";
import { withLock } from "../store/lock.ts";
import { readBytes, readSnapshot } from "../store/reader.ts";
import { findSegment, requireRunId } from "./runs.ts";

/** A segment's bytes, read once: what is checked is what is stored. */
export interface Source {
  name: string;
  bytes: Uint8Array;
}

export interface Imported {
  run: string;
  /** 0 if the ledger had the segment already. */
  records: number;
  unchanged: boolean;
}

function invalid(name: string, problems: Problem[]): LedgerError {
  return refusal(
    withDetails(`${name} cannot be imported`, problems.map(formatProblem)),
    "Nothing was changed. Correct the segment where it was written, and import it again.",
  );
}

/** The run that a source holds: the one in its name or, if it was renamed, in its records. */
function runIn(file: LedgerFile<"segment">): string {
  const named = runOf(file.path.replaceAll("\\", "/"));
  const run = RUN_ID.test(named) ? named : file.lines[0]?.value.run;
  if (run === undefined) {
    throw refusal(`${file.path} holds no record and is not named for a run`, "Check the path.");
  }
  requireRunId(run);
  const strays = file.lines.filter(({ value }) => value.run !== run);
  if (strays.length === 0) return run;
  const message = `the record belongs to another run than ${run}`;
  throw invalid(
    file.path,
    strays.map(({ number }) => ({ file: file.path, line: number, message, severity: "error" })),
  );
}

function duplicates(file: LedgerFile<"segment">, snapshot: Snapshot): Problem[] {
  return file.lines.flatMap(({ number, value: { id } }) => {
    const existing = snapshot.decisions.get(id);
    if (!existing) return [];
    const message = `duplicate ID ${id}, also at ${existing.path}:${existing.line}`;
    return { file: file.path, line: number, message, severity: "error" } as const;
  });
}

/** Copies an isolated worker's segment into the ledger, byte for byte. */
export async function importSegment(ledger: Ledger, { name, bytes }: Source): Promise<Imported> {
  const file = parseLedgerFile("segment", name, bytes);
  const errors = errorsIn(deriveSnapshot([file]).problems);
  if (errors.length > 0) throw invalid(name, errors);
  const run = runIn(file);

  return await withLock(ledger, "import-segment", (writer) => {
    const existing = findSegment(ledger, run);
    if (existing !== undefined) {
      if (sameBytes(readBytes(ledger, existing)!, bytes)) {
        return { run, records: 0, unchanged: true };
      }
      throw refusal(`${existing} already exists with different content`, "Nothing was changed.");
    }
    const taken = duplicates(file, readSnapshot(ledger));
    if (taken.length > 0) throw invalid(name, taken);
    writer.replace(activePath(run), bytes);
    return { run, records: file.lines.length, unchanged: false };
  });
}
