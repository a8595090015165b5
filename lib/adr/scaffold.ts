// Drafts a long record: what the ledger knows is filled in, and the rest is marked as a gap.

import type { Decision } from "../model/decision.ts";
import { markdownText } from "../views/shared/escape.ts";
import {
  ATTESTATION,
  type Category,
  DACI_ROLES,
  GAP,
  isRequired,
  type Rigor,
  type SectionKey,
  SECTIONS,
} from "./long_record.ts";
import { aliasOrId, decisionStatus } from "./standing.ts";
import { bullets, frontMatterBlock, paragraphs } from "./writing.ts";

export interface RecordHeader {
  /** "ADR-0007" */
  id: string;
  category: Category;
  rigor: Rigor;
  today: string;
}

const gap = (what: string): string => `${GAP}: ${what}`;
const known = (text: string | undefined, what: string): string =>
  text ? markdownText(text) : gap(what);

export function scaffold(decision: Decision, header: RecordHeader): string {
  const sections = SECTIONS.filter(([, rule]) => isRequired(rule, header.rigor))
    .flatMap(([key, { heading }]) => [`## ${heading}`, ...BODIES[key](decision, header.rigor)]);
  const title = `# ${header.id}: ${markdownText(decision.record.summary)}`;
  return paragraphs([frontMatterBlock(frontMatter(decision, header)), title, ...sections]);
}

function frontMatter(decision: Decision, { id, category, rigor, today }: RecordHeader): object {
  const { record, attributes, verdict } = decision;
  // Only a person's sign-off makes a new document Accepted.
  const signed = decision.signoff === "acknowledged" && decisionStatus(decision) === "accepted";
  const owner = attributes.owner ?? attributes.daci?.driver;
  const assistance = attributes.ai_assistance;
  const wanted = (what: string) => rigor === "R1" ? [gap(what)] : [];
  return {
    id,
    ledger_id: decision.id,
    decision_type: category,
    status: signed ? "Accepted" : "Proposed",
    created: today,
    decision_date: signed ? attributes.decided_on ?? verdict!.ts.slice(0, 10) : null,
    review_date: attributes.review_on ?? null,
    last_updated: today,
    summary: record.summary,
    owners: [owner ?? gap("the person or team that owns it")],
    service: attributes.affects?.[0] ?? gap("the service, system or domain most affected"),
    ...attributes.tags && { tags: attributes.tags },
    classification: { rigor, reversibility: record.reversible ? "reversible" : "irreversible" },
    ...(attributes.daci || rigor !== "R1") && { governance: governance(decision) },
    ai_assistance: {
      used: assistance?.used ?? gap("true or false"),
      roles: assistance?.roles ?? [],
      external_data_shared: assistance?.external_data_shared ?? null,
      citations_verified: assistance?.citations_verified ?? null,
      human_decider: assistance?.human_decider ?? (signed ? verdict!.by : null),
      reviewers: assistance?.reviewers ?? [],
    },
    revisit_triggers: attributes.triggers ?? wanted("an event that would reopen this"),
    links: {
      related_changes: [],
      supersedes: decision.predecessors.map(aliasOrId),
      superseded_by: decision.supersededBy.map(aliasOrId),
      spec: [],
      contracts: [],
      diagrams: [],
      decisions: [],
    },
  };
}

function governance({ attributes }: Decision): Record<string, string | string[] | null> {
  const daci = { decider: attributes.decided_by, ...attributes.daci };
  return Object.fromEntries(
    DACI_ROLES.map((
      role,
    ) => [role, daci[role] ?? (role === "driver" || role === "decider" ? null : [])]),
  );
}

function option(number: number, name: string, summary: string, outcome: string): string[] {
  return [
    `### Alternative ${number} — ${name}`,
    bullets([
      `**Summary:** ${summary}`,
      `**Eligibility:** ${gap("Eligible, Not eligible, or Eligible-with-accepted-risk-exception")}`,
      `**Constraint compliance:** ${gap("passes or fails, for each hard requirement by its ID")}`,
      `**Pros:** ${gap("what it does well, by driver")}`,
      `**Cons:** ${gap("what it costs")}`,
      outcome,
    ]),
  ];
}

function options({ record }: Decision, rigor: Rigor): string[] {
  const rejected = `**Why rejected:** ${gap("the requirement or driver that it loses on")}`;
  const others = (record.alternatives ?? []).filter((text) => text.trim() !== "").map(markdownText);
  if (others.length === 0 && rigor !== "R1") others.push(gap("a second real option"));
  const chosen = `**Why chosen:** ${known(record.why, "the drivers that it wins on")}`;
  return [
    ...option(0, "Do nothing", gap("what happens if nothing changes"), rejected),
    ...option(1, `${markdownText(record.summary)} (chosen)`, gap("how it works"), chosen),
    ...others.flatMap((name, at) => option(at + 2, name, gap("how it works"), rejected)),
  ];
}

function evidence({ history, record }: Decision): string[] {
  const notes = history.flatMap((entry) => {
    if (entry.kind !== "evidence") return [];
    const origin = [entry.stance, entry.observed_on ?? entry.ts.slice(0, 10), entry.source ?? []]
      .flat();
    return `**FACT:** ${markdownText(entry.text)} (${markdownText(origin.join("; "))})`;
  });
  const assumed = record.type === "assumption" ? record.summary : undefined;
  return [bullets([
    ...notes.length > 0 ? notes : [`**FACT:** ${gap("what is known, and its source")}`],
    `**ASSUMPTION:** ${known(assumed, "what is taken on trust, and the impact if it is false")}`,
    `**TO CONFIRM:** ${gap("what is still open, and who will find out")}`,
  ])];
}

function decided({ record, attributes }: Decision): string[] {
  const decider = attributes.daci?.decider ?? attributes.decided_by;
  return [
    `Alternative 1: ${markdownText(record.summary)}`,
    bullets([
      ...record.constraint ? [`**Rule:** ${markdownText(record.constraint)}`] : [],
      `**Rationale:** ${known(record.why, "why it wins, tied to the drivers")}`,
      `**Assumptions and risks:** ${gap("the few that matter")}`,
      `**Decider:** ${known(decider, "who has the final say")}`,
    ]),
    `### ${ATTESTATION}`,
    gap("that the chosen option meets each hard requirement, or its exception to a negotiable one"),
  ];
}

function references({ id, record, attributes }: Decision): string[] {
  const places = [
    ...attributes.sources ?? [],
    ...attributes.links ?? [],
    ...(record.code_refs ?? []).map(({ file, line }) => line ? `${file}:${line}` : file),
  ];
  return [bullets([`Ledger record \`${id}\``, ...places.map(markdownText)])];
}

const BODIES: Record<SectionKey, (decision: Decision, rigor: Rigor) => string[]> = {
  context: ({ predecessors }) => [
    gap("the situation, and why a decision is needed now"),
    ...predecessors.map((old) =>
      `It supersedes ${markdownText(`${aliasOrId(old)}: ${old.record.summary}`)}`
    ),
  ],
  framing: () => [gap("the problem in objective terms, with its cause")],
  requirements: () => [
    `### C-1: ${
      gap("a pass-or-fail requirement; if there is none, write No constraints identified")
    }`,
    bullets([
      `**Source:** ${gap("regulatory, contractual, prior decision, AC or internal standard")}`,
      `**Verification:** ${gap("test, audit, code review, architect sign-off or demonstration")}`,
      `**Negotiable:** ${gap("yes or no")}`,
    ]),
  ],
  drivers: () => [`1. ${gap("what the options are ranked by, the most important first")}`],
  rights: (decision) => [bullets(
    Object.entries(governance(decision)).map(([role, people]) =>
      `**${role[0].toUpperCase()}${role.slice(1)}:** ${
        known([people ?? []].flat().join(", "), "who, or nobody")
      }`
    ),
  )],
  evidence,
  techniques: () => [gap("how the options were found and tested, such as inversion or a spike")],
  options,
  decision: decided,
  consequences: () => [
    "### Positive Outcomes",
    gap("what gets better"),
    "### Negative Outcomes",
    gap("what gets worse, second-order effects included"),
    "### Unresolved Questions",
    gap("what is open and who owns it, or none"),
  ],
  plan: () => [gap("the stages and their risks, with no file-level tasks")],
  rollback: () => [gap("when to stop, how to go back, and what cannot be recovered")],
  communication: () => [gap("who is told what, through which channel, and when")],
  verification: () => [gap("signals with a target and a date")],
  confidence: ({ attributes }) => [
    `${attributes.confidence === undefined ? "" : `Rated ${attributes.confidence}. `}${
      gap("Low, Medium or High, and the data or gaps behind that")
    }`,
  ],
  retrospective: () => [
    "TODO: On the review date, assess process, evidence, execution, outcome and luck separately.",
  ],
  examples: () => [],
  references,
};
