// Turns what records say about each other into links.

import { addTo } from "../../base/groups.ts";
import type { Mention, SourceRecord } from "../source_record.ts";
import { type Index, indexOf, pointsSomewhere, resolve } from "./references.ts";

export interface TopicLinks<Target> {
  dependsOn: Target[];
  parent?: Target;
  /** Whether all that the record names was found. */
  complete: boolean;
}

/** What each record that becomes a topic depends on, and is a part of. */
export function linkTopics<Found extends SourceRecord>(
  records: Found[],
): Map<Found, TopicLinks<Found>> {
  const index = indexOf(records);
  return new Map(
    records.filter((record) => !isDecided(record)).map((record) => {
      let complete = true;
      const find = (mention: Mention, what: string): Found[] => {
        const targets = resolve(mention, record, index).targets as Found[];
        if (targets.length > 0) return targets;
        complete = false;
        // Site generators use `parent` for a menu's name.
        if (mention !== record.parent || pointsSomewhere(mention.text)) {
          report(record, mention.line, `${what} is not one record of this folder; not linked`);
        }
        return [];
      };
      const dependsOn = (record.dependsOn ?? []).flatMap((mention) =>
        find(mention, "a dependency")
      );
      const parent = record.parent && find(record.parent, "its parent")[0];
      return [record, { dependsOn, parent, complete }];
    }),
  );
}

/** The successors of each record that has any. What cannot be settled is added to its findings. */
export function linkRecords(records: SourceRecord[]): Map<SourceRecord, SourceRecord[]> {
  const index = indexOf(records);
  for (const record of records) settleClaim(record, index);
  const claimants = claimantsOf(records, index);
  const successors = new Map<SourceRecord, SourceRecord[]>();
  for (const record of records) {
    const claimed = claimants.get(record) ?? [];
    const found = isEnded(record)
      ? successorsOf(record, claimed, index)
      : claimed.map(({ by }) => by);
    if (found.length > 0) successors.set(record, [...new Set(found)]);
    else if (record.status === "superseded") {
      const line = record.successors[0]?.line ?? record.line ?? 1;
      report(
        record,
        line,
        "superseded, but its successor is not one record of this folder; not linked",
      );
    }
    if (isDecided(record) && record.dependsOn?.length) {
      const message = "only a topic has dependencies in the ledger; kept as text in the briefing";
      report(record, record.dependsOn[0].line, message);
    }
  }
  return successors;
}

/** A record's word that it supersedes another. */
interface Claim {
  by: SourceRecord;
  casual?: boolean;
}

/** The claims on each record, but for those that its own status denies. */
function claimantsOf(records: SourceRecord[], index: Index): Map<SourceRecord, Claim[]> {
  const claims = new Map<SourceRecord, Claim[]>();
  for (const by of records) {
    for (const mention of by.predecessors) {
      const { casual, line, text } = mention;
      const { targets } = resolve(mention, by, index);
      if (targets.length === 0 && !casual && pointsSomewhere(text)) {
        report(by, line, "what it supersedes is not one record of this folder; not linked");
      }
      for (const old of targets) {
        const isSilent = old.status === "unknown" && isDecided(old);
        if (isEnded(old) || (isSilent && !casual && isDecided(by))) {
          addTo(claims, old, { by, casual });
        } else if (!casual) {
          report(
            by,
            line,
            `says that it supersedes ${old.file}, which says it is ${old.status}; not linked`,
          );
        }
      }
    }
  }
  return claims;
}

/** What both sides agree on; else the record's plain word; else the other side's; else a guess. */
function successorsOf(record: SourceRecord, claims: Claim[], index: Index): SourceRecord[] {
  // The prose may speak of other records' successors, so it yields to a successor that is stated.
  const direct = record.successors.filter(({ casual, text }) => !casual && pointsSomewhere(text));
  const named = (direct.length > 0 ? direct : record.successors)
    .map((mention) => ({ ...mention, ...resolve(mention, record, index) }))
    .filter(({ targets }) => targets.length > 0);
  const stated = named.filter(({ implied, casual }) => !implied && !casual);
  const firm = claims.filter(({ casual }) => !casual).map(({ by }) => by);
  const agreed = named.find(({ targets }) => claims.some(({ by }) => targets.includes(by)));
  const sure = stated.find(({ sure }) => sure);
  const chosen = (agreed && (stated.includes(agreed) || !sure) ? agreed : sure)?.targets ??
    (firm.length > 0 ? firm : named[0]?.targets ?? claims.map(({ by }) => by));
  const other = stated.find(({ targets }) => !targets.some((target) => chosen.includes(target)));
  if (other) {
    const message = `also names ${other.targets[0].file} as its successor; linked to ${
      chosen[0].file
    }`;
    report(record, other.line, message);
  } else if (firm.length > 0 && !firm.some((by) => chosen.includes(by))) {
    const message = `${firm[0].file} also says that it supersedes this; linked to ${
      chosen[0].file
    }`;
    report(record, sure!.line, message);
  }
  return chosen;
}

function settleClaim(record: SourceRecord, index: Index): void {
  const claim = record.claimedSuccessor;
  if (!claim || !isDecided(record)) return;
  if (resolve(claim, record, index).targets.length > 0) {
    record.successors.unshift(claim);
    if (!isEnded(record)) record.status = "superseded";
  } else if (!isEnded(record)) {
    report(record, claim.line, '"superseded by" names no record; the status is kept');
  }
}

/** Whether the record becomes a decision in the ledger. The others become topics. */
export function isDecided({ status, unclear }: SourceRecord): boolean {
  return !unclear && status !== "proposed" && status !== "deferred" && status !== "rejected";
}

function isEnded({ status }: SourceRecord): boolean {
  return status === "superseded" || status === "deprecated";
}

function report(record: SourceRecord, line: number, message: string): void {
  if (record.findings.some((finding) => finding.message === message)) return;
  record.findings.push({ file: record.file, line, message });
}
