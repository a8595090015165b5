// Where things live, relative to the repository's top. Always with forward slashes.

export const LEDGER = ".decisions";
export const ACTIVE = `${LEDGER}/active`;
export const ARCHIVE = `${LEDGER}/archive`;
export const EVENTS = `${LEDGER}/events`;
export const RULINGS = `${LEDGER}/rulings`;
export const COPIES = `${LEDGER}/copies`;
/** The briefings and advisor reviews that side branches wrote. */
export const SIDECARS = `${LEDGER}/sidecars`;
export const ACKS = `${LEDGER}/acks.jsonl`;
export const BRIEFINGS = `${LEDGER}/briefings.jsonl`;
export const ADVISOR_REVIEWS = `${LEDGER}/advisor_reviews.jsonl`;

export const LOCAL = `${LEDGER}/local`;
export const DELIVERED = `${LOCAL}/delivered`;
export const KEPT = `${LOCAL}/kept`;
/** Inside the folder that a sandbox denies to agents, so that `repair` restores no forged verdict. */
export const KEPT_VERDICTS = `${DELIVERED}/kept`;
/** No folder on disk: the verdicts of unmerged branches go under this path while state is derived. */
export const CLAIMED = `${LOCAL}/claimed`;
export const QUARANTINE = `${LOCAL}/quarantine`;

export const LEDGER_TSV = `${LEDGER}/ledger.tsv`;
export const RULE_FILES = `${LEDGER}/rules`;
export const SUMMARY = "adr/summary.md";
export const REVIEW_PAGE = "review.html";

export const POLICY = ".agents/decisions";
export const CONFIG = `${POLICY}/config.jsonc`;
export const ALLOWED_SIGNERS = `${POLICY}/allowed_signers`;
export const REVIEWERS = `${POLICY}/reviewers`;
export const WIRING = `${POLICY}/wiring.json`;
export const SENSITIVE_PATHS = `${POLICY}/sensitive_paths.txt`;
/** Where other implementations of the contract keep that list. */
export const CONTRACT_SENSITIVE_PATHS = "tools/decisions/sensitive_paths.txt";
export const SKILL = ".agents/skills/decision-review";
/** Around the section that `init` keeps in AGENTS.md. */
export const SECTION_BEGIN = "<!-- decisionctl:begin -->";
export const SECTION_END = "<!-- decisionctl:end -->";

export type FileKind = "segment" | "acks" | "briefings" | "advisor_reviews" | "events" | "rulings";

const INPUT_PATHS: [RegExp, FileKind][] = [
  [/^\.decisions\/(?:active|archive(?:\/[^/]+)?)\/[^/.][^/]*\.jsonl$/, "segment"],
  [/^\.decisions\/events\/[^/.][^/]*\.jsonl$/, "events"],
  [/^\.decisions\/rulings\/[^/.][^/]*\.jsonl$/, "rulings"],
  [/^\.decisions\/acks\.jsonl$/, "acks"],
  [/^\.decisions\/briefings\.jsonl$/, "briefings"],
  [/^\.decisions\/advisor_reviews\.jsonl$/, "advisor_reviews"],
  [/^\.decisions\/sidecars\/[^/.]+\.briefings\.jsonl$/, "briefings"],
  [/^\.decisions\/sidecars\/[^/.]+\.advisor_reviews\.jsonl$/, "advisor_reviews"],
];

const COPY_PATH = /^\.decisions\/copies\/[^/.]+\.(segment|events|briefings)\.jsonl$/;
const DELIVERED_PATH =
  /^\.decisions\/local\/delivered\/[^/.]+\.(segment|events|briefings|rulings)\.jsonl$/;
const KEPT_PATH =
  /^\.decisions\/local\/kept\/[^/.]+\.(segment|events|briefings|advisor_reviews)\.jsonl$/;
const KEPT_VERDICTS_PATH = /^\.decisions\/local\/delivered\/kept\/[^/.]+\.(rulings|acks)\.jsonl$/;

/** What a path holds, or `undefined` if it is not one of the ledger's inputs. */
export function kindOf(path: string): FileKind | undefined {
  return INPUT_PATHS.find((input) => input[0].test(path))?.[1] ??
    COPY_PATH.exec(path)?.[1] as FileKind | undefined;
}

/** As `kindOf`, but also for a delivered or kept file, which is no input of the ledger. */
export function storedKindOf(path: string): FileKind | undefined {
  return kindOf(path) ??
    (DELIVERED_PATH.exec(path) ?? KEPT_PATH.exec(path) ?? KEPT_VERDICTS_PATH.exec(path))?.[1] as
      | FileKind
      | undefined;
}

export function holdsVerdicts(kind: FileKind): boolean {
  return kind === "rulings" || kind === "acks";
}

export function copyPath(folder: string, name: string, kind: FileKind): string {
  return `${folder}/${name}.${kind}.jsonl`;
}

export function isDelivered(path: string): boolean {
  return path.startsWith(DELIVERED);
}

export function isClaimed(path: string): boolean {
  return path.startsWith(CLAIMED);
}

/** Whether its lines were first written in another checkout. */
export function isCopy(path: string): boolean {
  return path.startsWith(COPIES) || isDelivered(path);
}

export function isSidecar(path: string): boolean {
  return path === ACKS || path === BRIEFINGS || path === ADVISOR_REVIEWS;
}

export function runOf(segmentPath: string): string {
  return segmentPath.slice(segmentPath.lastIndexOf("/") + 1).replace(/\.jsonl$/, "");
}

export function dayOfRun(run: string): string | undefined {
  return /^run-(\d{4}-\d{2}-\d{2})/.exec(run)?.[1];
}

export function activePath(run: string): string {
  return `${ACTIVE}/${run}.jsonl`;
}

/** The month comes from the run's name, so that every branch archives a segment to the same place. */
export function archivePath(run: string): string {
  return `${ARCHIVE}/${dayOfRun(run)?.slice(0, 7) ?? "undated"}/${run}.jsonl`;
}

export function isArchived(segmentPath: string): boolean {
  return segmentPath.startsWith(`${ARCHIVE}/`);
}
