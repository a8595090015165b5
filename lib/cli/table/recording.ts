import { AUTHOR_OPTIONS, type CommandSpec, type OptionSpec, PAYLOAD_OPTIONS } from "../spec.ts";
import { BINDING_OPTIONS, DESCRIPTIVE_OPTIONS, FIELD_OPTIONS, RECORD_OPTIONS } from "./fields.ts";

const AGENT: OptionSpec = { value: "NAME", help: "The agent or role" };
const RECORDER = { run: { value: "RUN", help: "A run ID from start-run" }, agent: AGENT };
const ID: OptionSpec = { value: "ID", help: "The decision" };

export const RECORDING_COMMANDS: CommandSpec[] = [
  {
    name: "start-run",
    group: "agents",
    summary: "Start a run and print its ID",
    usage: "--agent NAME",
    details: "A run is one file of decisions. Give each isolated worker its own.",
    options: { agent: AGENT },
    examples: ["start-run --agent api-agent"],
    load: () => import("../commands/start_run.ts"),
  },
  {
    name: "record",
    group: "agents",
    summary: "Record a decision and print its ID",
    usage: "--run RUN --agent NAME (--payload JSON|- | --payload-file FILE | FLAGS)",
    details:
      "A payload needs type, tier, reversible and summary. Its other fields are the flags\n" +
      "below, with _ for -; the lists are alternatives, code_refs, triggers, tags and sources.\n" +
      "It may also hold links, category, daci and ai_assistance. Flags add to a payload.",
    options: { ...RECORDER, ...PAYLOAD_OPTIONS, ...FIELD_OPTIONS },
    examples: [
      'record --run "$RUN" --agent api-agent --type choice --tier 1 --summary "Store money as ' +
      'integer cents" --constraint "Never use floats for money" --scope "src/billing/**"',
      `record --run "$RUN" --agent api-agent --payload '{"type":"assumption","tier":3,` +
      `"reversible":true,"summary":"Invoices have one currency"}'`,
    ],
    load: () => import("../commands/record.ts"),
  },
  {
    name: "add-briefing",
    group: "agents",
    summary: "Give a decision a briefing for its reviewer",
    usage: "--id ID --text MARKDOWN|-",
    details: 'It needs the headings "## What\'s decided" and "## Why", and for Tier 1 also\n' +
      '"## Acking commits you to". The latest briefing wins; the earlier ones are kept.',
    options: {
      id: ID,
      text: { value: "MARKDOWN|-", help: "The briefing; - reads standard input" },
    },
    examples: ["add-briefing --id 3f2a9c1e --text - < briefing.md"],
    load: () => import("../commands/add_briefing.ts"),
  },
  {
    name: "add-advisor-review",
    group: "agents",
    summary: "Add an advisor's opinion, which only orders the queue",
    usage: "--id ID --verdict sound|needs_attention --note TEXT|-",
    options: {
      id: ID,
      verdict: { value: "sound|needs_attention", help: "The opinion" },
      note: { value: "TEXT|-", help: "The reason for it" },
    },
    examples: ['add-advisor-review --id 3f2a9c1e --verdict sound --note "Matches the spec"'],
    load: () => import("../commands/add_advisor_review.ts"),
  },
  {
    name: "resolve-blocker",
    group: "agents",
    summary: "Turn a person's answer to a blocker into a rule",
    usage: "ID --run RUN --agent NAME --constraint TEXT",
    details:
      "It records a Tier 1 successor whose briefing cites the blocker and the ruling, and\n" +
      "runs the digest. The new rule binds at once and waits for its own sign-off.",
    maxArguments: 1,
    options: {
      ...RECORDER,
      constraint: { value: "TEXT", help: "The ruling as a one-line rule" },
      summary: { ...RECORD_OPTIONS.summary, help: "By default the constraint" },
      type: { value: "choice|deviation", help: "By default choice" },
      scope: { ...BINDING_OPTIONS.scope, help: "By default the blocker's own" },
    },
    examples: [
      'resolve-blocker 3f2a9c1e --run "$RUN" --agent lead --constraint "Keep logs for 30 days"',
    ],
    load: () => import("../commands/resolve_blocker.ts"),
  },
  {
    name: "annotate",
    group: "agents",
    summary: "Set a decision's owner, triggers, tags or other attributes",
    usage: "ID (--payload JSON|- | --payload-file FILE | FLAGS)",
    details:
      "The latest value wins, a list replaces the old list, and null in a payload clears one.\n" +
      "It cannot change what binds: see amend.",
    maxArguments: 1,
    options: { ...PAYLOAD_OPTIONS, ...DESCRIPTIVE_OPTIONS, ...AUTHOR_OPTIONS },
    examples: ['annotate 3f2a9c1e --owner billing --trigger "A second currency is added"'],
    load: () => import("../commands/annotate.ts"),
  },
];
