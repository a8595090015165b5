import { RUN_ID } from "../../schema/constants.ts";
import { refusal } from "../base/errors.ts";
import { dirname } from "../base/path.ts";
import { formatDay, slugify } from "../base/text.ts";
import { activePath, archivePath, isArchived, runOf } from "../model/layout.ts";
import { screen } from "../model/lines/violations.ts";
import { type Ledger, pathIn } from "../store/ledger.ts";
import { withLock } from "../store/lock.ts";
import { listSegments } from "../store/reader.ts";
import type { Writer } from "../store/writer.ts";

const SLUG_LIMIT = 40;

/** Creates an empty segment, for a caller that holds the lock. */
export function createRun(ledger: Ledger, writer: Writer, agent: string): string {
  screen(agent, "the agent name");
  const slug = slugify(agent, SLUG_LIMIT);
  if (slug === "") {
    throw refusal(
      "the agent name has no Latin letter or digit to name a run with",
      "Use a name such as api-agent. `record --agent` takes any name.",
    );
  }
  const { host } = ledger;
  const taken = new Set(listSegments(ledger).map(runOf));
  for (;;) {
    const run = `run-${formatDay(host.now())}-${slug}-${host.randomHex(12)}`;
    if (taken.has(run)) continue;
    // A name that passes alone can look like a credential with the random part after it.
    screen(run, "the run ID made from that agent name");
    writer.replace(activePath(run), "");
    return run;
  }
}

/** Starts a run for an agent, and returns its ID. */
export function startRun(ledger: Ledger, agent: string): Promise<string> {
  return withLock(ledger, "start-run", (writer) => createRun(ledger, writer, agent));
}

export function requireRunId(run: string): void {
  screen(run, "the run ID");
  if (RUN_ID.test(run)) return;
  throw refusal(
    "the run must be a run ID, run-YYYY-MM-DD-<agent>-<12 hex>",
    "`decisionctl start-run --agent NAME` prints one.",
  );
}

/** Where a run's segment is, active or archived. */
export function findSegment(ledger: Ledger, run: string): string | undefined {
  const exists = (path: string): boolean => !!ledger.host.files.stat(pathIn(ledger, path));
  return [activePath(run), archivePath(run)].find(exists) ??
    listSegments(ledger).find((path) => runOf(path) === run);
}

export function moveSegment(writer: Writer, from: string, to: string): void {
  // git takes an emptied month as renamed, and would put what another branch adds to it in active/.
  if (isArchived(from)) writer.replace(`${dirname(from)}/.gitkeep`, "");
  writer.move(from, to);
}

/** The path to append a run's records to. The digest may have archived it while its agent worked. */
export function activateRun(ledger: Ledger, writer: Writer, run: string): string {
  const path = findSegment(ledger, run);
  if (path === undefined) {
    throw refusal(
      `the run ${run} does not exist in this ledger`,
      "Nothing was written. `decisionctl start-run --agent NAME` starts one.",
    );
  }
  if (path !== activePath(run)) moveSegment(writer, path, activePath(run));
  return activePath(run);
}
