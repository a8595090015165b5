// The one place that turns a failure into words and an exit code. It never shows a stack trace.
import { type ErrorKind, LedgerError, refusal } from "../base/errors.ts";

const EXIT_CODES: Record<ErrorKind, number> = { refused: 1, usage: 2, lock_timeout: 3 };

function explain(error: unknown): LedgerError {
  if (error instanceof LedgerError) return error;
  const { name, message, code } = error as { name?: string; message?: string; code?: string };
  const cause = message ?? String(error);
  if (code === "ENOSPC" || code === "EDQUOT") {
    return refusal(`the disk is full: ${cause}`, "Free some space, then run the command again.");
  }
  if (code === "EROFS" || /read-only file system/i.test(cause)) {
    return refusal(
      cause,
      "Look-ups and checks work here. To write, use a checkout that allows it.",
    );
  }
  if (name === "NotCapable" || name === "PermissionDenied") {
    return refusal(cause, "Check that this user, and Deno's flags, may use that path.");
  }
  return refusal(
    cause,
    "The command did not finish. Deal with that cause and run it again; " +
      "`decisionctl validate` checks the ledger.",
  );
}

export function describeFailure(error: unknown): { text: string; exitCode: number } {
  const { kind, message, hint } = explain(error);
  return { text: `error: ${message}\n${hint}`, exitCode: EXIT_CODES[kind] };
}
