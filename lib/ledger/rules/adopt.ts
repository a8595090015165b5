import { resolveOwnDecision } from "../../model/rules/inherited.ts";
import type { BindingChanges } from "../../../schema/attributes.ts";
import { LIMITS } from "../../../schema/constants.ts";
import { attributesChangedBy } from "../../../schema/attribute_table.ts";
import { attempt, refusal } from "../../base/errors.ts";
import { shorten } from "../../base/text.ts";
import { COMMITMENT_HEADING } from "../../model/record/briefings.ts";
import { type Decision, isLive } from "../../model/decision.ts";
import { shortId } from "../../model/lookup/references.ts";
import { type Ledger, pathIn, visible } from "../../store/ledger.ts";
import { readState } from "../../store/read_state.ts";
import { markdownText } from "../../views/shared/escape.ts";
import { splitApart } from "../../views/shared/markdown.ts";
import { fit, recordFieldsOf, type Source as Adr } from "../../adr/convert.ts";
import { unknownFields } from "../../model/lines/violations.ts";
import { standingRules } from "../../model/lookup/selections.ts";
import { scopeFault } from "../../model/rules/scopes.ts";
import { wordingOf } from "../../model/written/rule.ts";
import type { Source } from "../../model/written/sources.ts";
import { requireObject, resolveLinks } from "../record/payload.ts";
import { draftOf, type Recorded, storeDraft, withWatched } from "../record/mod.ts";
import { type Receipt, receiptFor } from "../record/warnings.ts";
import type { Recorder } from "../record/runs.ts";
import { adrOf, adrWords } from "../written/adr_words.ts";
import { fieldsFromWritten, FILE_AND_LINE, writtenRuleAt } from "../written/origin.ts";
import { readSources } from "../written/read.ts";
import { endedNotice } from "./lifecycle.ts";

export interface Adoption extends Omit<BindingChanges, "also_supersedes"> {
  /** What the source asks of agents, in one line. By default, the source's own words. */
  constraint?: string;
  why?: string;
  owner?: string;
  triggers?: string[];
  review_on?: string;
  /** A rule that this one replaces, such as the one from an ADR that has been superseded. */
  supersedes?: string;
}

const OWN_FIELDS = ["constraint", "why", "owner", "triggers", "review_on", "supersedes"];

function requireSource(source: Decision): void {
  if (isLive(source) && source.role !== "waiver") return;
  const state = isLive(source) ? `${shortId(source.id)} is a waiver` : endedNotice(source);
  throw refusal(
    `${state}, so no rule can be adopted from it`,
    "Nothing was written. Name a current decision, or make a rule with `decisionctl record`.",
  );
}

/** Quotes what was decided, so that the reviewer can compare the rule with it. */
function briefingFor({ id, record, attributes, briefing = "" }: Decision, adr?: Adr): string {
  const decided = splitApart(adr ? recordFieldsOf(adr).briefing : briefing, "What's decided")
    .section.trim();
  const name = markdownText(attributes.alias ?? shortId(id));
  return [
    "## What's decided",
    `A rule is adopted from ${name}, which says:`,
    decided ? shorten(decided, LIMITS.briefing / 2) : markdownText(record.summary),
    "## Why",
    record.why?.trim() ? markdownText(record.why) : "That decision gives no short reason.",
    `## ${COMMITMENT_HEADING}`,
    `Agreeing that the rule says what ${name} decided.`,
  ].join("\n\n");
}

/** An ADR may say that it affects teams and systems too, and those are no paths. */
function scopeOf(ledger: Ledger, { attributes: { scope, affects = [] } }: Decision): string[] {
  const isPath = (text: string): boolean =>
    !scopeFault([text]) &&
    (/^\S*[*{]\S*$|^\S+\/(?:\S*\.\w+)?$/.test(text) && !text.includes("://") ||
      !!attempt(() => visible(ledger.host, pathIn(ledger, text))));
  return scope ?? affects.map((text) => text.replaceAll("`", "")).filter(isPath);
}

function fieldsFromDecision(ledger: Ledger, source: Decision): Record<string, unknown> {
  requireSource(source);
  const { constraint, why, alternatives, reversible } = source.record;
  // With `detail`, the ADR's own file may quote what the rule forbids.
  const { owner, triggers, detail, imported_from: origin } = source.attributes;
  const [scope, adr] = [scopeOf(ledger, source), origin && adrOf(ledger, origin.file)];
  const words = adr && adrWords(adr);
  return {
    ...{ constraint, why, alternatives, reversible, owner, triggers, detail },
    scope: scope.length > 0 ? scope : undefined,
    briefing: briefingFor(source, adr),
    adopts: source.id,
    source_text: words ? { file: adr.path, words } : undefined,
  };
}

function requireWords(constraint: unknown, isGiven: boolean): void {
  if (isGiven || (typeof constraint === "string" && [...constraint].length <= LIMITS.constraint)) {
    return;
  }
  throw refusal(
    constraint
      ? `its words are over the limit of ${LIMITS.constraint} characters for a rule`
      : "that decision has no one-line rule, so --constraint is required",
    "Nothing was written. Say in one line what it asks of agents, with --constraint.",
  );
}

function requireNew(same: Decision | undefined): void {
  if (!same) return;
  throw refusal(
    `that rule has been adopted already, as ${shortId(same.id)}`,
    `Nothing was written. To change its scope or checks, add --supersedes ${shortId(same.id)}.`,
  );
}

function requireKnownFields(given: Record<string, unknown>): void {
  const known = [...OWN_FIELDS, ...attributesChangedBy("person")];
  const unknown = unknownFields(Object.keys(given).filter((name) => !known.includes(name)), known);
  if (unknown.length === 0) return;
  throw refusal(
    unknown.join("; "),
    "Nothing was written. `decisionctl adopt --help` lists the fields.",
  );
}

/** `reference` names a decision, or is FILE:LINE. */
type Drafter = (reference: string, adoption: Adoption) => Promise<Recorded>;

/** Gives a function that checks an adoption and stores nothing. All its calls share one reading. */
export async function adoptionDrafter(ledger: Ledger, recorder: Recorder): Promise<Drafter> {
  const { snapshot } = await readState(ledger, { delivered: true });
  let sources: Source[] | undefined;
  return async (reference, adoption) => {
    const given = requireObject(ledger, adoption, "the rule");
    requireKnownFields(given);
    const source = FILE_AND_LINE.test(reference)
      ? undefined
      : resolveOwnDecision(snapshot, reference);
    const inherited = source ? fieldsFromDecision(ledger, source) : fieldsFromWritten(
      writtenRuleAt(ledger, reference, sources ??= readSources(ledger, { cached: false })),
    );
    const predecessors: Decision[] = [];
    const rule = resolveLinks(given, (link) => {
      predecessors.push(resolveOwnDecision(snapshot, link));
      return predecessors.at(-1)!.id;
    });
    const constraint = rule.constraint ?? inherited.constraint;
    requireWords(constraint, rule.constraint !== undefined);
    const wording = wordingOf(String(constraint));
    requireNew(
      (source?.attached ?? standingRules(snapshot)).find((other) =>
        isLive(other) && wordingOf(other.record.constraint ?? "") === wording &&
        !predecessors.includes(other)
      ),
    );
    const summary = fit(String(constraint).replace(/\s+/g, " ").trim() || "-", LIMITS.summary);
    const fields = { ...inherited, ...rule, summary, constraint, type: "choice", tier: 1 };
    return await withWatched(ledger, draftOf(recorder, fields, predecessors));
  };
}

/** Makes a rule that binds at once and waits for sign-off. Its source stays as it is. */
export async function adopt(
  ledger: Ledger,
  reference: string,
  recorder: Recorder,
  adoption: Adoption = {},
): Promise<Receipt> {
  const draft = await (await adoptionDrafter(ledger, recorder))(reference, adoption);
  return await receiptFor(ledger, await storeDraft(ledger, recorder, draft));
}
