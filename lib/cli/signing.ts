// Hands a person the one line that signs their verdicts.
import type { SigningBatch } from "../../schema/signature.ts";
import { pasteCommand } from "../views/page/client/batch.ts";
import type { CommandLine } from "../views/page/mod.ts";
import { shellWord } from "../views/shared/escape.ts";
import { signingCommand } from "../views/shared/signing_line.ts";
import type { Call } from "./call.ts";

/** A terminal on macOS drops what is typed past 1,024 bytes of a line. */
const LONGEST_LINE = 1000;

/** The line goes to standard output, and `lead` says what it is for. */
export function offerSigning(
  call: Call,
  lead: string,
  batch: SigningBatch,
  commandLine?: CommandLine,
): void {
  const root = call.has("root") ? ["--root", call.ledger().root] : [];
  const program = commandLine ??
    ((words) => ["decisionctl", ...words, ...root].map(shellWord).join(" "));
  const flags = call.has("worktrees") ? ["--worktrees"] : [];
  const continued = pasteCommand(batch, signingCommand(program, flags));
  const joined = continued.replaceAll(" \\\n", " ");
  call.out.advise(`${lead} Run this line, which shows the statement and asks for your key:`);
  call.out.print(joined.length <= LONGEST_LINE ? joined : continued);
}
