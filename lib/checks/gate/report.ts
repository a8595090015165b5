// What the gate looks at, and what it answers. The report is also the JSON output.
import type { Remnant } from "../../model/code/mod.ts";
import type { Force, SetAside, Signoff } from "../../model/decision.ts";
import type { Problem } from "../../model/lines/mod.ts";
import { redactSecrets } from "../../model/secrets/mod.ts";
import type { Project } from "../languages/modules/project.ts";

/** The files as they are after the change. Paths are from the ledger's top. */
export interface CheckedFiles {
  /** The absolute path of that top. */
  root: string;
  /** In UTC. A waiver may have a last day. */
  today: string;
  /** A key may have a last moment. */
  now: Date;
  /** The text of the list of signers, if there is one. */
  signers: string | undefined;
  exists(path: string): boolean;
  isLink(path: string): boolean;
  isFolder(path: string): boolean;
  /** Undefined unless it is a regular file that can be read. */
  read(path: string): string | undefined;
  /** Reads the config or a policy file, and refuses a file that is not UTF-8 text. */
  readSettings(path: string): string | undefined;
  /** Says where imports lead. */
  project: Project;
}

export interface GateOptions {
  /**
   * Also fail while a protected record or an undo waits for a person, or a protected record is
   * rejected and not undone. For a change, only the decisions that it concerns count.
   */
  requireSignoff?: boolean;
  /** Take an empty diff for a change of nothing. By default it is refused. */
  allowEmpty?: boolean;
}

export type CheckName =
  | "append_only"
  | "invalid_ledger"
  | "forbidden"
  | "unreadable"
  | "unusable_rule"
  | "left_scope"
  | "rejected"
  | "sensitive_path"
  | "inherited"
  | "competing"
  | "signoff"
  | "signers"
  | "reviewers"
  | "signature"
  | "wrong_checkout";

export interface Failure {
  check: CheckName;
  /** Never quotes the diff, which has not passed the secret screen. */
  message: string;
  hint: string;
  file: string;
  line?: number;
  /** The decision concerned. */
  id?: string;
}

export interface TouchedRule {
  id: string;
  constraint: string;
  signoff: Signoff;
  /** The folder of the extended ledger that holds it. */
  inherited?: string;
  /** Empty if it applies everywhere. */
  scope: string[];
  /** How many of the checked files it governs. */
  files: number;
}

/** A waiver that is about some of the checked files. */
export interface TouchedWaiver {
  id: string;
  rule: string;
  scope: string[];
  until?: string;
  /** Only a granted one lifts its rule. */
  state: "granted" | "pending" | "expired";
  by?: string;
  reason?: string;
}

/** A rejected decision that is still to be undone, though not by this change. */
export interface Rejection {
  id: string;
  summary: string;
  reason?: string;
}

export interface NewDecision {
  id: string;
  tier: number;
  summary: string;
  signoff: Signoff;
  force: Force;
  /** Set on a rule whose scope matches no file of this checkout. */
  matches_no_file?: true;
}

/** An acknowledgement or another ruling that comes with the change. */
export interface NewRuling {
  kind: string;
  on: string;
  by: string;
  ts: string;
  /** Of the decision, if the ledger holds it. */
  summary?: string;
  note?: string;
  /** With signing on, whether a key that could sign before the change signed it. */
  verified?: boolean;
  /** Why, under the policy of reviewers, a verified one has no effect. */
  set_aside?: SetAside["why"];
}

export interface Audit {
  kind: "repair" | "redact";
  file: string;
  by: string;
  ts: string;
  /** How many lines it removed or changed. */
  lines: number;
  /** The decisions whose lines this diff shows it to have changed. */
  ids: string[];
  /** A person named the secret, so the gate cannot confirm that it was one. */
  named: boolean;
  folded_into?: string;
  reason?: string;
}

export interface Unchecked {
  file: string;
  /**
   * `unread`: binary, UTF-16 or too large. `language`: the file's imports cannot be read.
   * `comments`: its comments cannot be told from its code. `manifest`: it does not parse.
   */
  why: "unread" | "language" | "comments" | "manifest" | "aliases" | "submodule";
}

/** The parts of a change that none of its new decisions speaks of. They never fail the gate. */
export interface Unexplained {
  /** The most files first. The top folder is ".". */
  folders: { folder: string; files: number }[];
  dependencies: { name: string; file: string }[];
  /** `tests` counts those that left a file. Without it, the whole file is gone. */
  deleted_tests: { file: string; tests?: number }[];
}

/** Inherited rules that bound before a change, and that it takes away. */
export interface Loss {
  source: string;
  /** `removed`: the entry is gone. `dropped`: the new version ends or loosens them. `unknown`: the old version cannot be read. */
  kind: "removed" | "dropped" | "unknown";
  rules: { id: string; constraint: string }[];
}

export interface GateReport {
  passed: boolean;
  changed_files: number;
  /** Where the gate found the change itself: what it would merge into, and the merge base. */
  base?: { names: string[]; commit: string };
  /** For the whole tree, in place of a change. */
  tree?: {
    files: number;
    /** The rules whose scope matches no file. */
    idle_rules: string[];
    /** Without git's index, the tracked files that an ignore file matches are missed. */
    index_unread: boolean;
  };
  failures: Failure[];
  not_checked: Unchecked[];
  /** The lines of the policy files that do not do what they seem to. */
  policy_warnings: Problem[];
  rules: TouchedRule[];
  waivers: TouchedWaiver[];
  rejected: Rejection[];
  decisions: NewDecision[];
  rulings: NewRuling[];
  audits: Audit[];
  /** For a change, not for the whole tree. */
  unexplained?: Unexplained;
  /** The new undos that leave rejected code in place, where the gate read git itself and found any. */
  unfinished_undos?: { id: string; left: Remnant }[];
  /** The inherited rules that the change takes away, if it takes any. */
  lost_rules?: Loss[];
  /** The rules whose source or watched files are not what a person last accepted, if there are any. */
  watched?: { id: string; constraint: string; message: string; under_review: boolean }[];
}

export function reportOf(
  failures: readonly Failure[],
  facts: Partial<GateReport> = {},
): GateReport {
  return {
    passed: failures.length === 0,
    changed_files: 0,
    // A file's name is input too.
    failures: failures.map((failure) => ({ ...failure, file: redactSecrets(failure.file) })),
    not_checked: [],
    policy_warnings: [],
    rules: [],
    waivers: [],
    rejected: [],
    decisions: [],
    rulings: [],
    audits: [],
    ...facts,
  };
}
