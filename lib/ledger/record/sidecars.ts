import { resolveOwnDecision } from "../../model/rules/inherited.ts";
import { STAND_IN } from "../../../schema/constants.ts";
import { advisorReviewSchema, briefingSchema } from "../../../schema/sidecars.ts";
import { refusal, withDetails } from "../../base/errors.ts";
import { formatTime } from "../../base/text.ts";
import { missingHeadings } from "../../model/record/briefings.ts";
import { checked } from "../../model/lines/violations.ts";
import type { Ledger } from "../../store/ledger.ts";
import { changeState } from "../../store/read_state.ts";
import { toLines } from "../../store/write/writer.ts";
import { sidecarPath } from "./sidecar_path.ts";

/**
 * Gives a decision a briefing, in place of any earlier briefing. Returns the decision's full ID.
 */
export async function addBriefing(
  ledger: Ledger,
  reference: string,
  text: string,
): Promise<string> {
  checked(briefingSchema, { id: STAND_IN.decision, briefing: text }, "the briefing");
  return await changeState(ledger, "add-briefing", {}, (writer, { snapshot }) => {
    const { id, record } = resolveOwnDecision(snapshot, reference);
    const missing = missingHeadings(text, record.tier);
    if (missing.length > 0) {
      throw refusal(
        withDetails(`a Tier ${record.tier} briefing needs these headings too`, missing),
        "Nothing was written. Put each heading on a line of its own; `--text -` reads standard input.",
      );
    }
    writer.append(sidecarPath(ledger, "briefings", [id]), [{ id, briefing: text }]);
    return id;
  });
}

/** Adds an advisor's opinion, which orders the queue and changes nothing else. Returns the full ID. */
export async function addAdvisorReview(
  ledger: Ledger,
  reference: string,
  { verdict, note }: { verdict: string; note: string },
): Promise<string> {
  const draft = { id: STAND_IN.decision, verdict, note, ts: STAND_IN.ts };
  toLines([checked(advisorReviewSchema, draft, "the advisor review")]);
  return await changeState(ledger, "add-advisor-review", {}, (writer, { snapshot }) => {
    const { id } = resolveOwnDecision(snapshot, reference);
    const review = { ...draft, id, ts: formatTime(ledger.host.now()) };
    writer.append(sidecarPath(ledger, "advisor_reviews", [id]), [review]);
    return id;
  });
}
