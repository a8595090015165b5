// The one way to read state: gather the lines of each source, verify their signatures, derive.
import { type Inheritance } from "../model/rules/inherited.ts";
import { readInherited } from "./inherited.ts";
import { combine, type Overview } from "../model/worktrees/combine.ts";
import type { LedgerFile } from "../model/lines/mod.ts";
import type { Trust } from "../model/signing/trust.ts";
import { deriveSnapshot, type Snapshot } from "../model/snapshot.ts";
import { readCachedFiles } from "./cache/lines.ts";
import { readDelivered } from "./local/delivered.ts";
import type { Ledger, Place } from "./ledger.ts";
import { withLockAfter } from "./write/lock.ts";
import { readLedgerFiles, requireSound } from "./reader.ts";
import { mainPlace, repositoryTrust } from "./signing/repository_signers.ts";
import { proofsSoFar, type Unverified, verified } from "./signing/signatures.ts";
import { readSigners, requireTextSigners, trustFrom } from "./signing/signers.ts";
import type { OtherLedgers, Others } from "./worktrees/others.ts";
import type { Writer } from "./write/writer.ts";

/** What to read of this checkout. Its own ledger is always included. */
export interface CheckoutOptions {
  /** Includes the verdicts that were delivered here from other worktrees. */
  delivered?: boolean;
  /** Refuses a bad line in this checkout's ledger. Otherwise such lines are in `problems`. */
  sound?: boolean;
  /** For look-ups only. Agents can write the cache, so nothing that writes or judges may use it. */
  cached?: boolean;
  /** The text of a list of signers to use in place of this checkout's. */
  signers?: string;
}

export type { OtherLedgers };

export interface StateOptions extends CheckoutOptions, OtherLedgers {
  /**
   * With signing on, only the decisions that these references name, and those linked to them, have
   * their signatures verified. The rest may look unsigned, so store and show nothing of the rest.
   */
  about?: readonly string[];
}

export interface State {
  /** All that was included, under the signers of the repository. */
  readonly snapshot: Snapshot;
  /** This checkout's ledger alone, under its own signers. It is derived on first use. */
  readonly own: Snapshot;
  /** If other ledgers were included: which they were, and which of them hold each decision. */
  readonly overview?: Overview;
  /** The same reading of this checkout, with these other ledgers in place of any that it had. */
  withOthers(options: OtherLedgers): Promise<State>;
  /** The other sources as they were read, with a changed version of this checkout's ledger. */
  withOwn(own: Snapshot): State;
  /** The same with this checkout's ledger read again, for a change to see what it has written. */
  reread(): State;
}

/** What stays the same while a command changes this checkout's ledger. */
interface Sources {
  place: Place;
  ownTrust: Trust | undefined;
  trust: Trust | undefined;
  about?: readonly string[];
  delivered: LedgerFile[];
  inheritance: Inheritance;
  others?: Others;
}

function stateOf(sources: Sources, files: readonly LedgerFile[], known?: Snapshot): State {
  const { place, ownTrust, trust, delivered, inheritance, others } = sources;
  let own = known;
  let snapshot: Snapshot | undefined;
  let overview: Overview | undefined;
  const deriveOwn = (): Snapshot => own ??= deriveSnapshot(files, ownTrust, inheritance);
  return {
    get own(): Snapshot {
      if (ownTrust) requireTextSigners(place);
      return deriveOwn();
    },
    get overview(): Overview | undefined {
      return overview ??= others && combine(others, deriveOwn(), delivered, trust);
    },
    get snapshot(): Snapshot {
      const isOwnAlone = delivered.length === 0 && trust?.text === ownTrust?.text;
      return snapshot ??= this.overview?.snapshot ??
        (isOwnAlone ? deriveOwn() : deriveSnapshot([...files, ...delivered], trust, inheritance));
    },
    withOthers(options): Promise<State> {
      return withOthers(this, sources, options);
    },
    withOwn: (changed) => stateOf(sources, changed.files, changed),
    reread: () => stateOf(sources, readLedgerFiles(place)),
  };
}

function withProofsSoFar(trust: Trust | undefined): Trust | undefined {
  return trust && { ...trust, proofsOf: proofsSoFar };
}

export function readCheckout(
  place: Place,
  options: StateOptions,
  signersElsewhere?: string,
): Unverified<State> {
  const ownTrust = trustFrom(options.signers ?? readSigners(place));
  // Under a garbled list every signed decision would look unsigned. Agents must still be able to
  // record, so a plain read with delivered verdicts goes on.
  if (ownTrust && (options.cached || !options.delivered)) requireTextSigners(place);
  const files = options.cached ? readCachedFiles(place) : readLedgerFiles(place);
  const delivered = options.delivered ? readDelivered(place) : [];
  const trust = options.delivered ? repositoryTrust(place, signersElsewhere) : ownTrust;
  const inherited = readInherited(place);
  // Every signature of an extended ledger bears on the rules here.
  const about = inherited.files.length > 0 ? undefined : options.about;
  return {
    files: [...ownTrust || trust ? [...files, ...delivered] : [], ...inherited.files],
    about: trust && about,
    derive(): State {
      const sources: Sources = {
        place,
        ownTrust,
        trust,
        delivered,
        about,
        inheritance: inherited.derive(),
      };
      if (about && trust) {
        sources.ownTrust = withProofsSoFar(ownTrust);
        sources.trust = withProofsSoFar(trust);
      }
      const state = stateOf(sources, files);
      if (options.sound) requireSound(state.own.problems);
      return state;
    },
  };
}

async function withOthers(state: State, sources: Sources, options: OtherLedgers): Promise<State> {
  const { place, trust, delivered, about } = sources;
  const { readOthers } = await import("./worktrees/others.ts");
  const others = await readOthers(place as Ledger, state, { delivered, trust }, options);
  if (!others) return state;
  const { own } = state;
  // Another ledger may link further decisions of this one to those that the state is about.
  const files = [...own.files, ...delivered]
    .concat(others.ledgers.flatMap((ledger) => ledger.files ?? []));
  const addsNothing = new Set(files).size === own.files.length + delivered.length &&
    others.skipped.length + others.idle.length === 0 && !others.unread;
  if (options.onlyIfNew && addsNothing) return state;
  return await verified({
    files: trust ? files : [],
    about,
    derive: () => stateOf({ ...sources, others }, own.files, own),
  });
}

/** The state as the files give it now. It takes no lock. */
export function readState(place: Place, options?: CheckoutOptions): Promise<State>;
export function readState(ledger: Ledger, options?: StateOptions): Promise<State>;
export async function readState(place: Place, options: StateOptions = {}): Promise<State> {
  // Most repositories have a main checkout, and so never load the reader of git's objects here.
  const elsewhere = options.delivered && !mainPlace(place)
    ? (await import("./signing/signers_elsewhere.ts")).signersElsewhere(place)
    : undefined;
  const state = await verified(readCheckout(place, options, elsewhere));
  const { worktrees, branches, lookFor } = options;
  return worktrees || branches || lookFor?.length ? await state.withOthers(options) : state;
}

/** Takes the lock, reads the state, and runs `work` on it as `withLock` does. */
export function changeState<Result>(
  ledger: Ledger,
  command: string,
  options: Omit<StateOptions, "cached">,
  work: (writer: Writer, state: State) => Result,
): Promise<Result> {
  return withLockAfter(ledger, command, () => readState(ledger, options), work);
}
