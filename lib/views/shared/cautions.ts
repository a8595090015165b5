// What a reader might otherwise take for signed, or for settled.
import { formatDay } from "../../base/text.ts";
import {
  type Decision,
  type Doubt,
  type GivenVerdict,
  isLive,
  type SetAside,
} from "../../model/decision.ts";
import { hasChecks } from "../../model/rules/checks.ts";
import { isEnforced, keepsChecks, whyChecksHold } from "../../model/rules/enforcement.ts";
import { shortId } from "../../model/lookup/references.ts";
import { chronologically } from "../../model/replay.ts";
import { panelText } from "../../model/signing/reviewers/panel.ts";
import { seenByAcks } from "../../model/verdicts/changed_since.ts";
import { carriedBriefing } from "../../model/verdicts/narrowing.ts";
import { upkeepChanges } from "../../model/rules/upkeep.ts";
import { RULING_KINDS } from "../../model/verdicts/table.ts";
import { whyIdle } from "../../model/rules/waivers.ts";
import { shellWord } from "./escape.ts";
import { valuesOf } from "./facts.ts";
import { ruleText } from "./labels.ts";

export interface Caution {
  heading: string;
  lines: string[];
}

function byAndOn({ by, ts }: { by: string; ts: string }): string {
  return `by ${by} on ${formatDay(Date.parse(ts))}`;
}

export function verdictLine(verdict: GivenVerdict): string {
  const words = [
    verdict.kind === "ack" ? verdict.note ?? [] : verdict.reason,
    verdict.kind === "amend" ? valuesOf(verdict.attributes) : [],
  ].flat().join("; ");
  return `${RULING_KINDS[verdict.kind].done} ${byAndOn(verdict)}${words && `: ${words}`}`;
}

function doubtCaution(doubt: Doubt): Caution {
  if (doubt.reason === "disputed") {
    return {
      heading: "Disputed: these verdicts did not see each other, so neither stands",
      lines: doubt.verdicts.map(verdictLine),
    };
  }
  const ends = doubt.ends.map((old) => `It now also replaces ${shortId(old.id)}: ${ruleText(old)}`);
  return {
    heading: `Changed since the verdict ${byAndOn(doubt.since)}, which no longer stands`,
    lines: ends.length > 0 ? ends : ["Its words, reach or links are not those that were signed."],
  };
}

function briefingCaution(decision: Decision): Caution | [] {
  const { laterBriefing, briefings, signoff } = decision;
  if (laterBriefing) {
    return { heading: "Later briefing, which nobody has signed", lines: [laterBriefing] };
  }
  const isUnknown = signoff === "acknowledged" && new Set(briefings).size > 1 &&
    seenByAcks(decision).length === 0;
  return !isUnknown ? [] : {
    heading: "The briefing was replaced",
    lines: ["The acknowledgement does not say which one it was given on. This is the latest."],
  };
}

function unverifiedCaution({ unverified }: Decision): Caution | [] {
  return unverified.length === 0 ? [] : {
    heading: "Unverified: without a valid signature, these count for nothing",
    lines: unverified.map(verdictLine),
  };
}

function claimsCaution({ claims }: Decision): Caution | [] {
  return claims.length === 0 ? [] : {
    heading: "Claimed on an unmerged branch: with no signature, these count for nothing",
    lines: claims.toSorted(chronologically).map(verdictLine),
  };
}

/** Such as "waits for bob". */
export function setAsideText({ why, signer, needs }: SetAside): string {
  if (why === "waiting") return `waits for ${panelText(needs)}`;
  return why === "overtaken"
    ? `another verdict came before that of ${panelText(needs)}`
    : `signed by ${signer}, who is not one of its reviewers`;
}

/** No key or button gives an amendment, and it counts only if it is the same. */
function howToAgree({ why, verdict }: SetAside): string | [] {
  if (why !== "waiting" || verdict.kind !== "amend") return [];
  const payload = shellWord(JSON.stringify(verdict.attributes));
  return `To agree: decisionctl amend ${shortId(verdict.on)} --payload ${payload} --reason TEXT`;
}

function setAsideCaution({ setAside }: Decision): Caution | [] {
  const shown = setAside.filter(({ why }) => why !== "overtaken");
  return shown.length === 0 ? [] : {
    heading: "Signed, but of no effect without its reviewers",
    lines: shown.flatMap((one) =>
      [`${verdictLine(one.verdict)} (${setAsideText(one)})`, howToAgree(one)].flat()
    ),
  };
}

function redactionCaution({ signatures, record, briefing, doubt }: Decision): Caution | [] {
  const verdicts = signatures.map(({ verdict }) => verdict);
  const isRedacted = verdicts.length > 0 && !doubt &&
    JSON.stringify([record, briefing, verdicts]).includes("[redacted: ");
  return !isRedacted ? [] : {
    heading: "Redacted",
    lines: ["A part of its text was removed. Its rule and reach are signed as they now read."],
  };
}

function idleCaution(decision: Decision, today?: string): Caution | [] {
  const why = whyIdle(decision, today);
  return !why ? [] : {
    heading: "This waiver lifts nothing",
    lines: [`Signed or not, it has no effect: ${why}.`],
  };
}

function checksCaution(decision: Decision): Caution | [] {
  if (decision.unmerged && isEnforced(decision) && hasChecks(decision.attributes)) {
    const where = `They hold on ${decision.elsewhere}, and here once that is merged.`;
    return { heading: "Its checks do not hold here yet", lines: [where] };
  }
  if (!keepsChecks(decision)) return [];
  return { heading: "Its checks still hold", lines: [whyChecksHold(decision)!] };
}

function upkeepCaution(decision: Decision): Caution | [] {
  if (!decision.upkeepRequest || !isLive(decision)) return [];
  return {
    heading: "An annotation waits: acknowledge to accept it, or keep the rule as it was signed",
    lines: upkeepChanges(decision.upkeepRequest),
  };
}

export function cautionsOf(decision: Decision, today?: string): Caution[] {
  return [
    idleCaution(decision, today),
    decision.doubt ? doubtCaution(decision.doubt) : [],
    checksCaution(decision),
    upkeepCaution(decision),
    unverifiedCaution(decision),
    claimsCaution(decision),
    setAsideCaution(decision),
    redactionCaution(decision),
    briefingCaution(decision),
  ].flat();
}

/** Whether what its briefing says that a signature commits to can still come about. */
export function commitsAnyone(decision: Decision, today?: string): boolean {
  return isLive(decision) && !whyIdle(decision, today) && !carriedBriefing(decision);
}

/** The briefing, unless it came after the acknowledgement: a caution has that one. */
export function mainBriefing({ briefing, laterBriefing }: Decision): string | undefined {
  return briefing === laterBriefing ? undefined : briefing;
}
