// Replaces leaked secrets with markers: the only operation that changes the text of a stored line.
import { refusal } from "../../base/errors.ts";
import { parseJson } from "../../base/json.ts";
import {
  COPIES,
  type FileKind,
  QUARANTINE,
  REVIEW_PAGE,
  RULINGS,
  SUMMARY,
} from "../../model/layout.ts";
import { checkLine, parseLedgerFile } from "../../model/lines/mod.ts";
import { findSecretInLine } from "../../model/secrets/mod.ts";
import { formOf, lineFingerprint, redactedForms } from "../../model/secrets/redacted_lines.ts";
import { NAMED_SECRET, redactLine, redactText } from "../../model/secrets/redaction.ts";
import { deriveSnapshot } from "../../model/snapshot.ts";
import { cachedFiles } from "../../store/cache/files.ts";
import { sandboxPath } from "../../store/generated.ts";
import { type Ledger, pathIn } from "../../store/ledger.ts";
import { withLock } from "../../store/lock.ts";
import { listInputs, listInputsIn, readBytes } from "../../store/reader.ts";
import type { Writer } from "../../store/writer.ts";
import { eventsPath, rulingsPath } from "../events.ts";
import { requireSignoffRights } from "../home.ts";
import { redactDelivered } from "./delivered.ts";
import { rehashed } from "./rehash.ts";
import {
  auditEvent,
  bytesOf,
  inBatches,
  readStoredFiles,
  type StoredFile,
  type StoredLine,
  storedLines,
  withText,
} from "./rewrite.ts";

export interface RedactOptions {
  by: string;
  reason?: string;
  /** Secrets that the screen does not recognise. */
  named?: readonly string[];
  dryRun?: boolean;
}

export interface Redaction {
  file: string;
  line: number;
  pattern: string;
}

const SHORTEST_SECRET = 4;

interface Edit {
  line: StoredLine;
  text: string;
  /** The ledger holds the redacted line already, so this copy goes. */
  revived: boolean;
  /** A person named the secret; the screen did not find it. */
  named: boolean;
}

interface FilePlan {
  path: string;
  /** Undefined for a file in quarantine, which needs no audit. */
  kind?: FileKind;
  lines: StoredLine[];
  edits: Edit[];
}

function requireStillValid({ kind, path }: StoredFile, line: StoredLine, text: string): void {
  if ("value" in checkLine(kind, text) || !("value" in checkLine(kind, line.text))) return;
  throw refusal(
    `the named secret is part of an ID, a field name or a fixed value at ${path}:${line.number}`,
    "Nothing was changed. Give the whole secret, so that it matches nothing else.",
  );
}

function planLedger(files: readonly StoredFile[], secrets: readonly string[]): FilePlan[] {
  const forms = redactedForms(
    files.map(({ kind, path, bytes }) => parseLedgerFile(kind, path, bytes)),
  );
  const held = new Set(files.flatMap(({ kind, lines }) => lines.map(({ text }) => kind + text)));
  return files.map((file) => {
    const edits = file.lines.flatMap((line): Edit[] => {
      const form = forms.size > 0 ? formOf(parseJson(line.text), forms) : undefined;
      if (form !== undefined) return [{ line, text: form, revived: true, named: false }];
      const text = redactLine(file.kind, line.text, secrets);
      if (text === line.text) return [];
      requireStillValid(file, line, text);
      // Briefings have no ID or time, so one that repeats an earlier line is no revived copy.
      const revived = file.kind !== "briefings" && held.has(file.kind + text);
      held.add(file.kind + text);
      return [{ line, text, revived, named: text !== redactLine(file.kind, line.text) }];
    });
    return { ...file, edits };
  });
}

function planQuarantine(ledger: Ledger, secrets: readonly string[]): FilePlan[] {
  const entries = ledger.host.files.list(pathIn(ledger, QUARANTINE)).filter(({ isFile }) => isFile);
  return entries.map(({ name }) => `${QUARANTINE}/${name}`).sort().map((path) => {
    const lines = storedLines(readBytes(ledger, path) ?? new Uint8Array());
    const edits = lines.map((line) => {
      const text = redactText(line.text, secrets);
      return { line, text, revived: false, named: false };
    });
    return { path, lines, edits: edits.filter(({ line, text }) => text !== line.text) };
  });
}

function auditsOf(
  ledger: Ledger,
  plan: FilePlan,
  named: boolean,
  options: RedactOptions,
): object[] {
  const entries = plan.edits.filter((edit) => edit.named === named).map(({ line, text }) => ({
    fingerprint: lineFingerprint(text),
    ...named && plan.kind === "briefings" &&
      { old_length: JSON.stringify(parseJson(line.text))?.length },
  }));
  if (!plan.kind || entries.length === 0) return [];
  const reason = options.reason && redactText(options.reason, options.named);
  return inBatches(entries).map((lines) =>
    auditEvent(ledger.host, {
      by: options.by,
      kind: "redact",
      file: plan.path,
      ...reason ? { reason } : {},
      lines,
    })
  );
}

function redacted({ lines, edits }: FilePlan): StoredLine[] {
  const editOf = new Map(edits.map((edit) => [edit.line, edit]));
  return lines.flatMap((line) => {
    const edit = editOf.get(line);
    return !edit ? line : edit.revived ? [] : withText(line, edit.text);
  });
}

/** Shares out among the audits what the verdicts need to outlive the redaction. */
function withRehashes(audits: object[], files: StoredFile[], plans: FilePlan[]): object[] {
  const changed = new Map(plans.map((plan) => [plan.path, bytesOf(redacted(plan))]));
  const [before, after] = [undefined, changed].map((instead) =>
    deriveSnapshot(
      files.map(({ kind, path, bytes }) =>
        parseLedgerFile(kind, path, instead?.get(path) ?? bytes)
      ),
      undefined,
    )
  );
  const all = rehashed(before, after);
  return audits.map((audit, index) => {
    const share = all.filter((_, at) => at % audits.length === index);
    return share.length > 0 ? { ...audit, v: 2, rehashed: share } : audit;
  });
}

/** The audit comes first, so that no line is ever changed without one. */
function apply(
  ledger: Ledger,
  writer: Writer,
  files: StoredFile[],
  plans: FilePlan[],
  options: RedactOptions,
): void {
  const [events, rulings] = [false, true]
    .map((named) => plans.flatMap((plan) => auditsOf(ledger, plan, named, options)));
  if (rulings.length > 0) {
    // Naming a secret can erase any text, even a rule's, so it takes the right to sign off.
    requireSignoffRights(ledger, RULINGS);
    writer.append(rulingsPath(ledger.host), withRehashes(rulings, files, plans));
  }
  writer.append(eventsPath(ledger.host), events);
  for (const plan of plans) writer.replace(plan.path, bytesOf(redacted(plan)));
}

/** Redacts the ledger and the quarantine. It reads bytes, so no bad line can stop it. */
export async function redact(ledger: Ledger, options: RedactOptions): Promise<Redaction[]> {
  // The longest first, in case one holds another.
  const secrets = (options.named ?? []).toSorted((a, b) => b.length - a.length);
  if (secrets.some((secret) => secret.length < SHORTEST_SECRET)) {
    throw refusal(
      `a named secret must have at least ${SHORTEST_SECRET} characters`,
      "Nothing was changed. Give it with some of the text around it.",
    );
  }
  const work = (writer?: Writer): Redaction[] => {
    const files = readStoredFiles(ledger, [...listInputs(ledger), ...listInputsIn(ledger, COPIES)]);
    const plans = [
      ...planLedger(files, secrets),
      ...planQuarantine(ledger, secrets),
    ]
      .filter(({ edits }) => edits.length > 0);
    if (writer) apply(ledger, writer, files, plans, options);
    if (writer) redactDelivered(ledger, secrets);
    for (const path of [...cachedFiles(ledger), ...[SUMMARY, REVIEW_PAGE].map(sandboxPath)]) {
      writer?.remove(path);
    }
    return plans.flatMap(({ path, edits }) =>
      edits.map(({ line: { number, text } }) => ({
        file: path,
        line: number,
        pattern: findSecretInLine(text, parseJson(text)) ?? NAMED_SECRET,
      }))
    );
  };
  return options.dryRun ? work() : await withLock(ledger, "redact", work);
}
