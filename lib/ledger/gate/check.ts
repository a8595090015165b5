import { inheritedLosses } from "./inherited.ts";
import { decodeLossily } from "../../base/encoding.ts";
import { attempt, refusal } from "../../base/errors.ts";
import { formatDay } from "../../base/text.ts";
import { type FileChange, markSubmodules, parseDiff, pathsOf } from "../../checks/diff/mod.ts";
import { checkChange } from "../../checks/gate/mod.ts";
import { withPolicyWarnings } from "../../checks/gate/policy.ts";
import {
  type CheckedFiles,
  type CheckName,
  type Failure,
  type GateOptions,
  type GateReport,
} from "../../checks/gate/report.ts";
import { filesBefore, signersBefore } from "../../checks/gate/signatures.ts";
import { checkWholeTree } from "../../checks/gate/tree.ts";
import { isStandingRule } from "../../model/decision.ts";
import { DELIVERED, kindOf } from "../../model/layout.ts";
import { type LedgerFile, parseLedgerFile } from "../../model/lines/mod.ts";
import type { Snapshot } from "../../model/snapshot.ts";
import { readText } from "../../store/files/inputs.ts";
import { pathIn, type Place } from "../../store/ledger.ts";
import { readState } from "../../store/read_state.ts";
import { listInputsIn } from "../../store/reader.ts";
import { verifySignaturesIn } from "../../store/signing/signatures.ts";
import { readSoundSigners } from "../../store/signing/signers.ts";
import { projectAt, projectFiles } from "./project.ts";
import { policyWarnings } from "./policy_warnings.ts";
import { emptyScopeTest, heldFiles, idleRules } from "../rules/scopes.ts";
import { withWatchedChanges } from "./watched.ts";

interface Result {
  report: GateReport;
  snapshot: Snapshot;
}

export interface Judgement extends Result {
  /** The checkout whose ledger gave `snapshot`. It may stand for a merge or for git's index. */
  place: Place;
  /** Any agent could have written a delivered file, so this is only advice. */
  foresee(): Promise<DeliveredEffect>;
}

export function gateCheckout(place: Place): CheckedFiles {
  const { files } = place.host;
  const readable = (path: string): boolean => files.allowed("read", pathIn(place, path));
  return {
    root: place.root,
    today: formatDay(place.host.now()),
    now: place.host.now(),
    signers: readSoundSigners(place),
    // From a subfolder, the rest of the repository may be out of reach, which is no sign of a fault.
    exists: (path) => !readable(path) || files.lstat(pathIn(place, path)) !== undefined,
    isLink: (path) => readable(path) && files.lstat(pathIn(place, path))?.isSymlink === true,
    isFolder: (path) => readable(path) && files.lstat(pathIn(place, path))?.isDirectory === true,
    read: projectFiles(place).read,
    project: projectAt(place),
    readSettings: (path) => readable(path) ? readText(place, path) : undefined,
  };
}

/** The gate also judges the ledger as it was, and the lines that the diff says were added. */
function rulingsIn(changes: readonly FileChange[], checkout: CheckedFiles): LedgerFile[] {
  const isRulings = (path = ""): boolean => kindOf(path) === "rulings";
  const touching = changes.filter((change) => pathsOf(change).some(isRulings));
  const added: LedgerFile[] = touching.map(({ path, added }) =>
    parseLedgerFile("rulings", path, added.map(({ text }) => text).join("\n"))
  );
  // A change that cannot be read is for the gate itself to report.
  return added.concat(
    touching.flatMap((one) => attempt(() => filesBefore([one], [], checkout)) ?? []),
  );
}

async function judgeDiff(
  place: Place,
  diff: Uint8Array,
  options: GateOptions,
  delivered: boolean,
): Promise<Result> {
  // A diff carries each file's own encoding.
  const parsed = parseDiff(decodeLossily(diff));
  if (parsed.length === 0 && !options.allowEmpty) {
    throw refusal(
      "the diff is empty, which is also what a failed git diff prints",
      "Check that git diff succeeds and names the right base. If no change is expected, add " +
        "--allow-empty.",
    );
  }
  const checkout = gateCheckout(place);
  const changes = markSubmodules(parsed, checkout.isFolder);
  // Only the change that turns signing on is held to its own list.
  const signers = signersBefore(changes, checkout);
  const { snapshot } = await readState(place, { signers, delivered });
  if (snapshot.trust) await verifySignaturesIn(rulingsIn(changes, checkout));
  const lost = await inheritedLosses(place, changes, snapshot, checkout);
  const report = checkChange(changes, snapshot, checkout, options, lost);
  const added = new Map(report.decisions.map((item) => [snapshot.decisions.get(item.id)!, item]));
  for (const rule of idleRules(place, [...added.keys()].filter(isStandingRule))) {
    added.get(rule)!.matches_no_file = true;
  }
  const changed = changes.flatMap(pathsOf);
  const warnings = policyWarnings(place, snapshot, changed);
  const warned = withPolicyWarnings(report, warnings, changed);
  return {
    report: await withWatchedChanges(warned, place, snapshot, { ...options, changed }),
    snapshot,
  };
}

async function judgeTree(
  place: Place,
  options: GateOptions,
  delivered: boolean,
): Promise<Result> {
  const held = heldFiles(place, [undefined]);
  if (!held) {
    throw refusal(
      "the permissions hide a part of the repository, so it cannot all be checked",
      `Run it in ${place.root}.`,
    );
  }
  const checkout = gateCheckout(place);
  const submodules = held.unwalked.filter((path) => attempt(() => checkout.isFolder(path)));
  const tree = { ...held, submodules, isEmptyScope: emptyScopeTest(place, held.files) };
  const { snapshot } = await readState(place, { delivered });
  const report = checkWholeTree(tree, snapshot, checkout, options);
  const warnings = policyWarnings(place, snapshot, held.files);
  const warned = withPolicyWarnings(report, warnings);
  return { report: await withWatchedChanges(warned, place, snapshot, options), snapshot };
}

async function judgement(
  place: Place,
  judge: (delivered: boolean) => Promise<Result>,
): Promise<Judgement> {
  const result = await judge(false);
  async function foresee(): Promise<DeliveredEffect> {
    if (listInputsIn(place, DELIVERED).length === 0) return { gained: [], lifted: [] };
    return effectBetween(result.report, (await judge(true)).report);
  }
  return { ...result, place, foresee };
}

/** Holds a git diff against the ledger of this checkout, which must be the diff's new side. */
export function checkDiff(
  place: Place,
  diff: Uint8Array,
  options: GateOptions = {},
): Promise<Judgement> {
  return judgement(place, (delivered) => judgeDiff(place, diff, options, delivered));
}

/** Holds every file that git tracks, or would not ignore, against the standing rules. */
export function checkAll(place: Place, options: GateOptions = {}): Promise<Judgement> {
  return judgement(place, (delivered) => judgeTree(place, options, delivered));
}

const FORESEEN: readonly CheckName[] = ["forbidden", "left_scope", "rejected"];

/** How a report's failures would differ once the delivered verdicts are in the ledger. */
export interface DeliveredEffect {
  gained: Failure[];
  lifted: Failure[];
}

function effectBetween(report: GateReport, later: GateReport): DeliveredEffect {
  const keyOf = ({ check, id, file, line }: Failure): string => `${check} ${id} ${line} ${file}`;
  function onlyIn(one: GateReport, other: GateReport): Failure[] {
    const keys = new Set(other.failures.map(keyOf));
    return one.failures.filter((failure) =>
      FORESEEN.includes(failure.check) && !keys.has(keyOf(failure))
    );
  }
  return { gained: onlyIn(later, report), lifted: onlyIn(report, later) };
}
