import type { SigningBatch } from "../../../schema/signature.ts";
import { LedgerError } from "../../base/errors.ts";
import type { CommandLine } from "../../views/page/mod.ts";

/** Verdicts that were checked and not stored, since signing is on. `batch` has exactly those. */
export class NeedsSignature extends LedgerError {
  constructor(readonly batch: SigningBatch, readonly commandLine?: CommandLine) {
    super(
      "refused",
      "a verdict counts here only with a signature",
      "Nothing was changed. Give this error's `batch` to `decisionctl sign prepare`.",
    );
  }
}
