// The verdicts of a review at a terminal that are not recorded yet.
import { type ReviewDraft, reviewDraftSchema } from "../../../schema/review_draft.ts";
import { encodeText } from "../../base/encoding.ts";
import { parseJson } from "../../base/json.ts";
import { LOCAL } from "../../model/layout.ts";
import { pathIn, type Place } from "../ledger.ts";
import { replaceLocal } from "./folder.ts";

export const REVIEW_DRAFT = `${LOCAL}/person/review.json`;

/** `undefined` if there is a file and it is no draft. */
export function readReviewDraft(place: Place): ReviewDraft | undefined {
  const text = place.host.files.readText(pathIn(place, REVIEW_DRAFT));
  if (text === undefined) return { v: 1, entries: [], notes: {} };
  return reviewDraftSchema.safeParse(parseJson(text)).data;
}

export function saveReviewDraft(place: Place, draft: ReviewDraft): void {
  replaceLocal(place, REVIEW_DRAFT, encodeText(`${JSON.stringify(draft)}\n`));
}
