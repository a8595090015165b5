// What the page holds, with the state that the program's own code derives from it.
import type { RuleHealth } from "../../../checks/lint/health.ts";
import { type Decision, waitingOn } from "../../../model/decision.ts";
import { deriveExtract } from "../../../model/lines/extract.ts";
import {
  allSubjects,
  attributesOfSubject,
  latestFirst,
  type Subject,
} from "../../../model/lookup/subjects.ts";
import { neighbourFinder, type Neighbours } from "../../../model/chains/neighbours.ts";
import { type Bench, panelFor, sitsOn } from "../../../model/signing/reviewers/panel.ts";
import { awaitedFor, reviewersOf } from "../../../model/signing/reviewers/queues.ts";
import type { Snapshot } from "../../../model/snapshot.ts";
import type { VerdictName } from "../../../model/verdicts/table.ts";
import type { Fact } from "../../shared/facts.ts";
import { cardReachOf, healthFacts } from "../../shared/health.ts";
import { type Branches, changeFacts, reviewerFacts, whereOf } from "../../shared/reach.ts";
import type { PageData } from "../data.ts";
import { today } from "./time.ts";
import type { DecisionCode } from "../../../model/code/mod.ts";

export class Contents {
  readonly snapshot: Snapshot;
  private readonly bench: Bench;
  private readonly branches?: Branches;
  private imports?: Map<string, Subject>;
  private finder?: (decision: Decision) => Neighbours;

  constructor(
    readonly data: PageData,
    /** By the rule's ID. A plain `generate` has only the open rules, and no counts. */
    readonly health: Record<string, RuleHealth | undefined>,
    /** By the decision's ID. A plain `generate` leaves it empty. */
    readonly code: Record<string, DecisionCode | undefined>,
  ) {
    this.snapshot = deriveExtract(data.ledger);
    this.bench = { policy: data.reviewers?.policy ?? [], decisions: this.snapshot.decisions };
    this.branches = data.branches && new Map(Object.entries(data.branches)) as Branches;
  }

  branchesOf(decision: Decision): readonly string[] | undefined {
    return whereOf(decision, this.branches);
  }

  /** Where it applies, what it forbids, how that differs from what it replaces, and what it covers. */
  termsOf(decision: Decision): Fact[] {
    const health = this.health[decision.id];
    return [
      ...cardReachOf(decision, health, today()),
      ...changeFacts(decision),
      ...healthFacts(health),
      ...reviewerFacts(reviewersOf(this.bench, decision)),
    ];
  }

  /** As `review --for` decides it. */
  isFor(reviewer: string, decision: Decision): boolean {
    return sitsOn(awaitedFor(this.bench, decision), this.data.reviewers?.owners[reviewer] ?? []);
  }

  /** Whether, with signing on, one reviewer's verdict of this kind may not be enough. */
  needsSeveral(decision: Decision, kind: VerdictName): boolean {
    const joined = waitingOn(decision).find(({ verdict }) => verdict.kind === kind);
    return !!this.snapshot.trust &&
      (joined?.needs ?? panelFor(this.bench, decision, { kind })).length > 1;
  }

  /** What was imported from this file. Of several imports of one file, the latest. */
  importedFrom(file: string): Subject | undefined {
    this.imports ??= new Map(
      allSubjects(this.snapshot).filter((one) => attributesOfSubject(one).imported_from)
        .sort(latestFirst).reverse()
        .map((one) => [attributesOfSubject(one).imported_from!.file, one]),
    );
    return this.imports.get(file);
  }

  neighboursOf(decision: Decision): Neighbours {
    return (this.finder ??= neighbourFinder(this.snapshot))(decision);
  }
}

/** The repository's top, which only a page opened from disk can tell. */
export function repositoryFolder(): string | undefined {
  if (location.protocol !== "file:") return undefined;
  const folder = location.pathname.replace("/.decisions/local/", "/").replace(/\/[^/]*$/, "");
  // A browser leaves a "%" in a folder's name as it is.
  return decodeURIComponent(folder.replace(/%(?![0-9A-F]{2})/g, "%25"));
}

/** The start of a link from the page to a file of the repository. */
export function pathToTop(): string {
  return /\/\.decisions\/local\/[^/]*$/.test(location.pathname) ? "../../" : "./";
}
