// The formats' plain facts. They stand apart from the definitions, so that using one does not load zod.

export const LIMITS = {
  summary: 120,
  constraint: 300,
  why: 2_000,
  briefing: 20_000,
  lineBytes: 256 * 1024,
  inputBytes: 64 * 1024 * 1024,
} as const;

const DAY = "[0-9]{4}-[0-9]{2}-[0-9]{2}";
const DECISION = `D-${DAY}-(?:[0-9a-f]{32}|[0-9]{3})`;
const TOPIC = "T-[0-9a-f]{32}";

export const DECISION_ID = new RegExp(`^${DECISION}$`);
export const TOPIC_ID = new RegExp(`^${TOPIC}$`);
export const SUBJECT_ID = new RegExp(`^(?:${DECISION}|${TOPIC})$`);
export const RUN_ID = new RegExp(`^run-${DAY}(?:[a-z]|-[a-z0-9][a-z0-9_-]*-[0-9a-f]{12})$`);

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
};
