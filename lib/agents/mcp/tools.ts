// The MCP tools. Each is one command line, so it checks, screens and prints as that command does.
import {
  ATTRIBUTE_ROWS,
  type AttributeRow,
  flagOf,
  isList,
} from "../../../schema/attribute_table.ts";
import { DECISION_TYPES } from "../../../schema/constants.ts";
import { STANCES } from "../../../schema/events.ts";
import { isObject } from "../../base/json.ts";
import { CHECK_KINDS } from "../../check_kinds/mod.ts";
import type { Tool } from "./sdk.ts";

/** Arguments as a client sent them. The command checks them. */
export type Given = Record<string, unknown>;

export interface Invocation {
  words: string[];
  stdin?: string;
  /** The agent's worktree, where that is not the one in which the server started. */
  root?: string;
}

export interface LedgerTool {
  definition: Tool;
  invocation(given: Given): Invocation;
}

function text(description?: string): { type: string; description?: string } {
  return { type: "string", description };
}

function texts(
  description?: string,
): { type: string; items: { type: string }; description?: string } {
  return { type: "array", items: { type: "string" }, description };
}

function attributeField(row: AttributeRow): { type: string; description?: string } {
  const description = row.mcp || undefined;
  if (isList(row)) return texts(description);
  const isSwitch = row.type === "boolean" || row.type === "true";
  return { type: isSwitch ? "boolean" : "string", description };
}

const ATTRIBUTE_FIELDS = Object.fromEntries(
  ATTRIBUTE_ROWS.filter(([, row]) => row.mcp !== undefined).map((
    [name, row],
  ) => [name, attributeField(row)]),
);

/** To save tokens, `adopt` takes the examples without listing them. */
const ADOPTED_LISTS = [...CHECK_KINDS, "bad_examples", "good_examples"];

/** With `=`, no value can pass for another option. */
function flags(options: Given): string[] {
  return Object.entries(options).flatMap(([name, value]) =>
    [value ?? []].flat().map((item) => `--${name}=${item}`)
  );
}

/** A client may send a switch as text. In doubt nothing is stored, since a record is for ever. */
function dryRun(value: unknown): string[] {
  return String(value ?? false) === "false" ? [] : ["--dry-run"];
}

function operand(value: unknown): string[] {
  return value === undefined ? [] : ["--", String(value)];
}

const READS = { readOnlyHint: true, openWorldHint: false };
const APPENDS = { destructiveHint: false, openWorldHint: false };

const TOOLS: LedgerTool[] = [
  {
    definition: {
      name: "record",
      description: "Record a choice among alternatives, a deviation from a plan, " +
        "an assumption, a blocker or a changed rule. Returns its ID, also with a " +
        "warning. Never include a secret.",
      annotations: APPENDS,
      inputSchema: {
        type: "object",
        required: ["agent", "type", "tier", "summary"],
        properties: {
          agent: text("Your role"),
          run: text("If you were given one"),
          type: { type: "string", enum: [...DECISION_TYPES] },
          tier: {
            type: "integer",
            description: "1: a person signs off (irreversible, deviation, security, blocker). " +
              "2: has a hidden cost. 3: routine",
          },
          reversible: { type: "boolean", description: "Default true" },
          summary: text("At most 120 characters"),
          why: text(),
          alternatives: texts(),
          constraint: text(
            "One line. Required at Tier 1 or if irreversible",
          ),
          code_refs: {
            type: "array",
            items: {
              type: "object",
              required: ["file"],
              properties: { file: text(), line: { type: "integer" } },
            },
          },
          briefing: text(
            "Tiers 1 and 2: ## What's decided, ## Why and, at Tier 1, " +
              "## Acking commits you to",
          ),
          supersedes: text("The ID that this replaces or undoes"),
          ...ATTRIBUTE_FIELDS,
          dry_run: { type: "boolean", description: "Try a check first" },
        },
      },
    },
    invocation: ({ agent, run, dry_run, ...payload }) => ({
      words: ["record", ...flags({ agent, run, payload: "-" }), ...dryRun(dry_run)],
      stdin: JSON.stringify({ reversible: true, ...payload }),
    }),
  },
  {
    definition: {
      name: "context",
      description: "Call before you work: the rules that bind you, rejections to undo, answers.",
      annotations: READS,
      inputSchema: {
        type: "object",
        properties: {
          paths: texts("What you will change"),
          max_tokens: { type: "integer" },
        },
      },
    },
    // A client cuts a long result without a word, where the command says what it left out.
    invocation: ({ paths, max_tokens = 8000 }) => ({
      words: ["context", ...flags({ paths, "max-tokens": max_tokens })],
    }),
  },
  {
    definition: {
      name: "search",
      description: "Find decisions and open or ruled-out topics.",
      annotations: READS,
      inputSchema: {
        type: "object",
        required: ["query"],
        properties: { query: text(), limit: { type: "integer" } },
      },
    },
    invocation: ({ query, limit }) => ({
      words: ["search", ...flags({ limit }), ...operand(query)],
    }),
  },
  {
    definition: {
      name: "show",
      description: "A decision or topic: state, reasons, history.",
      annotations: READS,
      inputSchema: { type: "object", required: ["id"], properties: { id: text() } },
    },
    invocation: ({ id }) => ({ words: ["show", ...operand(id)] }),
  },
  {
    definition: {
      name: "evidence",
      description: "Add a fact about a decision. It changes no rule.",
      annotations: APPENDS,
      inputSchema: {
        type: "object",
        required: ["id", "stance", "text"],
        properties: {
          id: text(),
          stance: { type: "string", enum: [...STANCES] },
          text: text(),
          source: text(),
          agent: text(),
        },
      },
    },
    invocation: ({ id, stance, text = "", source, agent }) => ({
      words: [
        "evidence",
        ...STANCES.filter((known) => known === stance).map((known) => `--${known}=-`),
        ...flags({ source, agent }),
        ...operand(id),
      ],
      stdin: String(text),
    }),
  },
  {
    definition: {
      name: "waive",
      description: "Ask for an exception to a rule, which binds until a person agrees.",
      annotations: APPENDS,
      inputSchema: {
        type: "object",
        required: ["id", "agent", "scope", "reason"],
        properties: {
          id: text(),
          agent: text(),
          scope: texts("Globs to exempt"),
          reason: text(),
          until: text("YYYY-MM-DD"),
        },
      },
    },
    invocation: ({ id, agent, scope, reason = "", until }) => ({
      words: ["waive", ...flags({ agent, scope, until, reason: "-" }), ...operand(id)],
      stdin: String(reason),
    }),
  },
  {
    definition: {
      name: "adopt",
      description: "Make a rule for a person to sign. Fields as in record.",
      annotations: APPENDS,
      inputSchema: {
        type: "object",
        required: ["id", "agent"],
        properties: {
          id: text("ID, ADR number or FILE:LINE"),
          agent: text(),
          constraint: text(),
          scope: texts(),
          ...Object.fromEntries(CHECK_KINDS.map((kind) => [kind, texts()])),
          dry_run: { type: "boolean" },
        },
      },
    },
    invocation: ({ id, agent, constraint, scope, dry_run, ...given }) => ({
      words: [
        "adopt",
        ...flags({ agent, constraint, scope }),
        ...ADOPTED_LISTS.flatMap((name) => flags({ [flagOf(name)]: given[name] })),
        ...dryRun(dry_run),
        ...operand(id),
      ],
    }),
  },
];

/** Some models fill every optional field, with null or an empty value for none. */
function withoutBlanks(given: Given, required: readonly string[] = []): Given {
  const isBlank = (value: unknown): boolean =>
    value === null || value === "" || (Array.isArray(value) && value.length === 0);
  const cleaned = (value: unknown): unknown =>
    Array.isArray(value)
      ? value.filter((item) => !isBlank(item)).map(cleaned)
      : isObject(value)
      ? withoutBlanks(value)
      : value;
  return Object.fromEntries(
    Object.entries(given).map(([name, value]) => [name, cleaned(value)] as const)
      .filter(([name, value]) => !isBlank(value) || (required.includes(name) && value !== null)),
  );
}

/** A client keeps one server for all its agents, wherever they go, so each call can say where. */
function inAnyWorktree({ definition, invocation }: LedgerTool): LedgerTool {
  const { inputSchema } = definition;
  // The definitions are in every agent's context, so only `record` explains a field that others share.
  const root = text(definition.name === "record" ? "Your worktree's top, if you moved" : undefined);
  return {
    definition: {
      ...definition,
      inputSchema: { ...inputSchema, properties: { ...inputSchema.properties, root } },
    },
    invocation(sent): Invocation {
      const { root, ...given } = withoutBlanks(sent, inputSchema.required);
      return { ...invocation(given), root: root ? String(root) : undefined };
    },
  };
}

export const MCP_TOOLS = TOOLS.map(inAnyWorktree);
