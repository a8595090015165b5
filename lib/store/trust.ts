// Reads the list of signers, and verifies signatures for the code that derives state, which cannot
// wait. What has been verified is kept for this process alone, so no file can vouch for a signature.
import type { SignatureLine } from "../../schema/signature.ts";
import { requireText } from "../base/encoding.ts";
import { LedgerError } from "../base/errors.ts";
import { basename } from "../base/path.ts";
import { parseSigners } from "../base/ssh/allowed_signers.ts";
import { ALLOWED_SIGNERS, POLICY } from "../model/layout.ts";
import { type Proof, prove } from "../model/signing/proof.ts";
import type { Trust } from "../model/signing/trust.ts";
import { pathIn, type Place } from "./ledger.ts";

type Signed = Pick<SignatureLine, "statement" | "signature">;

/** By signature, and then by statement. */
const proofs = new Map<string, Map<string, Proof | string>>();

function known({ statement, signature }: Signed): Proof | string | undefined {
  return proofs.get(signature)?.get(statement);
}

export async function proofOf(signed: Signed): Promise<Proof | string> {
  const { statement, signature } = signed;
  const proof = known(signed) ?? await prove(statement, signature);
  proofs.set(signature, (proofs.get(signature) ?? new Map()).set(statement, proof));
  return proof;
}

/** Thrown in place of a state that might be wrong. `verifying` catches it. */
export class NotYetVerified extends LedgerError {
  constructor(readonly lines: readonly Signed[]) {
    super(
      "refused",
      "the ledger has signatures that this process has not verified yet",
      "Run the command again. In a program, `await verifySignatures(ledger)` first.",
    );
  }
}

/** Runs `read` again once the signatures that it met are verified. It must be safe to repeat. */
export async function verifying<Result>(read: () => Result | Promise<Result>): Promise<Result> {
  for (;;) {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof NotYetVerified)) throw error;
      await Promise.all(error.lines.map(proofOf));
    }
  }
}

function proofsOf(lines: readonly Signed[]): (Proof | string)[] {
  const waiting = lines.filter((line) => known(line) === undefined);
  if (waiting.length > 0) throw new NotYetVerified(waiting);
  return lines.map((line) => known(line)!);
}

export function trustFrom(text: string | undefined): Trust | undefined {
  return text === undefined ? undefined : { ...parseSigners(text), text, proofsOf };
}

/** The text of the list, or `undefined` where signing is off. */
export function readSigners(place: Place): string | undefined {
  const { files } = place.host;
  // Listed first, since every hook asks, and a missing file's error costs a millisecond.
  const isThere = files.list(pathIn(place, POLICY))
    .some(({ name }) => name === basename(ALLOWED_SIGNERS));
  // A link that leads nowhere allows no one. It does not turn signing off.
  return isThere ? files.readText(pathIn(place, ALLOWED_SIGNERS)) ?? "" : undefined;
}

/** Refuses a list that is not UTF-8 text. Only agents go on without it, so as to keep their rules. */
export function readSoundSigners(place: Place): string | undefined {
  const text = readSigners(place);
  const bytes = text && place.host.files.read(pathIn(place, ALLOWED_SIGNERS));
  if (bytes) requireText(bytes, ALLOWED_SIGNERS);
  return text;
}

export function readTrust(place: Place): Trust | undefined {
  return trustFrom(readSoundSigners(place));
}
