// Node's parseArgs as a package: the built-in one would add a third to every start.
import { parseArgs } from "@pkgjs/parseargs";
import { type LedgerError, usageError } from "../model/errors.ts";
import { didYouMean, mention } from "../model/violations.ts";
import { type CommandSpec, GLOBAL_OPTIONS, type OptionSpec } from "./spec.ts";

export interface Arguments {
  positionals: string[];
  /** A switch that was given has an empty list. */
  options: Map<string, string[]>;
}

type Token =
  | { kind: "option"; name: string; value?: string; inlineValue?: boolean }
  | { kind: "positional"; value: string }
  | { kind: "option-terminator" };

/** No argument can hold this character, so it can mark text that only looks like an option. */
const TEXT = "\0";

function markText(word: string): string {
  if (word === "-h") return "--help";
  const isOption = word === "--" || /^--[a-z][\w-]*(?:=|$)/i.test(word);
  return word.startsWith("-") && !isOption ? TEXT + word : word;
}

function tokenize(words: string[], known: Record<string, OptionSpec>): Token[] {
  const options = Object.fromEntries(
    Object.entries(known).map(([name, { value, many }]) => [
      name,
      { type: value && many !== "rest" ? "string" : "boolean" },
    ]),
  );
  return parseArgs({ args: words.map(markText), options, strict: false, tokens: true }).tokens;
}

export function misuse(command: CommandSpec, cause: string): LedgerError {
  return usageError(
    cause,
    `Usage: decisionctl ${command.name} ${command.usage}`.trimEnd() +
      `\nSee \`decisionctl ${command.name} --help\`.`,
  );
}

export function parseArguments(command: CommandSpec, words: string[]): Arguments {
  const known = { ...command.options, ...GLOBAL_OPTIONS };
  const parsed: Arguments = { positionals: [], options: new Map() };
  const flags = Object.keys(known).map((name) => `--${name}`);
  const faults: string[] = [];
  let collecting = parsed.positionals;
  for (const token of tokenize(words, known)) {
    if (token.kind === "positional") {
      collecting.push(token.value.replace(TEXT, ""));
      continue;
    }
    collecting = parsed.positionals;
    if (token.kind !== "option") continue;
    const { name, value, inlineValue } = token;
    if (!Object.hasOwn(known, name)) {
      faults.push(`unknown option${mention(`--${name}`)}${didYouMean(`--${name}`, flags)}`);
      continue;
    }
    const spec = known[name];
    const values = parsed.options.get(name) ?? [];
    const swallowedOption = !inlineValue && flags.includes(value ?? "");
    if (!spec.value && value !== undefined) faults.push(`--${name} takes no value`);
    if (spec.value && spec.many !== "rest" && (value === undefined || swallowedOption)) {
      faults.push(`--${name} needs a value`);
    }
    if (values.length > 0 && !spec.many) faults.push(`--${name} was given twice`);
    if (value !== undefined) values.push(value.replace(TEXT, ""));
    parsed.options.set(name, values);
    if (spec.many === "rest") collecting = values;
  }
  if (parsed.positionals.length > (command.maxArguments ?? 0)) {
    faults.push("too many arguments; put quotes around text that has spaces");
  }
  if (faults.length === 0 || command.lenient || parsed.options.has("help")) return parsed;
  throw misuse(command, faults[0]);
}
