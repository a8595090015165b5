// Adopts a folder of ADRs: one lock, and all of it or nothing.
import type { DateOrder } from "../../adr/dates.ts";
import type { Skipped } from "../../adr/read/folder.ts";
import type { SourceFinding } from "../../adr/source_record.ts";
import type { Status } from "../../adr/vocabulary.ts";
import { resolve } from "../../base/path.ts";
import { compareText } from "../../base/text.ts";
import { redactSecrets } from "../../model/secrets/mod.ts";
import { IMPORTER } from "../../model/chains/duplicate_imports.ts";
import type { Ledger } from "../../store/ledger.ts";
import { changeState, readState } from "../../store/read_state.ts";
import { writeEvents } from "../events.ts";
import { toEntry } from "../record/payload.ts";
import { writeEntries } from "../record/mod.ts";
import { createRun } from "../record/runs.ts";
import { type Change, type Changes, planImport } from "./changes.ts";
import { readSources, type Sources } from "./sources.ts";
import { appendToSidecar } from "../record/sidecar_path.ts";

export interface AdrImportOptions {
  dryRun?: boolean;
  dateOrder?: DateOrder;
}

/** What one source says of itself, and what became of it. Paths are relative to the folder. */
export interface ImportedAdr {
  file: string;
  title: string;
  status: Status;
  date: string | null;
  superseded_by: string | null;
  alias: string | null;
  kind: "decision" | "topic";
  change: Change;
  /** In a dry run, null for what is new. */
  id: string | null;
}

export interface AdrImport {
  records: ImportedAdr[];
  skipped: Skipped[];
  findings: SourceFinding[];
}

/** `path` is a folder or one file, absolute or from the repository's top. */
export async function importAdrs(
  ledger: Ledger,
  path: string,
  { dryRun = false, dateOrder }: AdrImportOptions = {},
): Promise<AdrImport> {
  const read = readSources(ledger, resolve(ledger.root, path), dateOrder);
  if (dryRun) {
    const { snapshot } = await readState(ledger);
    return reportOf(read, planImport(ledger, snapshot, read), true);
  }

  // A damaged line may be the one that says a file has been imported.
  return await changeState(ledger, "adr import", { sound: true }, (writer, { snapshot }) => {
    const changes = planImport(ledger, snapshot, read);
    if (changes.records.length > 0) {
      const run = createRun(ledger, writer, IMPORTER);
      const entries = changes.records
        .map(({ id, ts, payload }) => toEntry(payload, { id, ts, agent: IMPORTER, run }));
      writeEntries(ledger, writer, run, entries);
    }
    // Events go last: their hashes mark a file as done, so a killed import is picked up again.
    appendToSidecar(ledger, writer, "briefings", changes.briefings);
    writeEvents(ledger, writer, snapshot, changes.events);
    return reportOf(read, changes, false);
  });
}

function reportOf(read: Sources, { outcomes }: Changes, dryRun: boolean): AdrImport {
  const records = read.sources.map((source): ImportedAdr => {
    const { id, kind, change } = outcomes.get(source)!;
    const successor = read.successors.get(source)?.[0];
    const entry = successor?.line === undefined ? "" : `#${successor.alias}`;
    return {
      file: source.file,
      title: redactSecrets(source.title),
      status: source.status,
      date: source.date ?? null,
      superseded_by: successor ? successor.file + entry : null,
      alias: source.alias ? redactSecrets(source.alias) : null,
      kind,
      change,
      id: dryRun && change !== "unchanged" ? null : id,
    };
  });
  const findings = [...read.findings, ...read.sources.flatMap(({ findings }) => findings)]
    .sort((a, b) => compareText(a.file, b.file) || a.line - b.line);
  return { records, skipped: read.skipped, findings };
}
