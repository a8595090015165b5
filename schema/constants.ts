// The formats' plain facts. They stand apart from the definitions, so that using one does not load zod.

export const LIMITS = {
  summary: 120,
  constraint: 300,
  why: 2_000,
  briefing: 20_000,
  lineBytes: 256 * 1024,
  /** A payload, a text, a list of settings: several times what the longest line can hold. */
  textBytes: 1024 * 1024,
  /** What a runtime sends to a hook. Checking an edit takes about twenty times its size in memory. */
  eventBytes: 4 * 1024 * 1024,
  /** A batch of verdicts, or a list of paths. */
  listBytes: 16 * 1024 * 1024,
  inputBytes: 64 * 1024 * 1024,
} as const;

const DAY = "[0-9]{4}-[0-9]{2}-[0-9]{2}";
const DECISION = `D-${DAY}-(?:[0-9a-f]{32}|[0-9]{3})`;
const TOPIC = "T-[0-9a-f]{32}";

export const DECISION_ID = new RegExp(`^${DECISION}$`);
export const TOPIC_ID = new RegExp(`^${TOPIC}$`);
export const SUBJECT_ID = new RegExp(`^(?:${DECISION}|${TOPIC})$`);
export const RUN_ID = new RegExp(`^run-${DAY}(?:[a-z]|-[a-z0-9][a-z0-9_-]*-[0-9a-f]{12})$`);

/** For checking a line before the lock, where these are not known yet. They are never stored. */
export const STAND_IN = {
  decision: "D-2000-01-01-000",
  event: "E-00000000000000000000000000000000",
  run: "run-2000-01-01a",
  ts: "2000-01-01T00:00:00Z",
} as const;

export const DECISION_TYPES = ["choice", "tradeoff", "assumption", "deviation", "blocker"] as const;

/** Fields that `record` sets, and that a payload may not. */
export const SYSTEM_FIELDS = ["v", "id", "ts", "agent", "run"] as const;

export function isProtected(record: { tier?: unknown; reversible?: unknown }): boolean {
  return record.tier === 1 || record.reversible === false;
}

export const DEFAULT_CONFIG = {
  lock_timeout_seconds: 30,
  ledger_token_budget: 2_500,
  constraints_token_budget: 1_000,
  backfill_file_threshold: 50,
  worktrees: false,
  branches: false,
  trust_unsigned_verdicts: false,
  extends: [] as string[],
};

/** A branch with no commit for this long is counted, and its decisions are not listed. */
export const IDLE_BRANCH_DAYS = 30;
