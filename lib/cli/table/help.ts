import { type CommandSpec, GLOBAL_OPTIONS, type Group, GROUPS, type OptionSpec } from "../spec.ts";

function columns(
  rows: [string, string][],
  width = Math.max(...rows.map(([left]) => left.length)),
): string[] {
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`);
}

export function optionRows(options: Record<string, OptionSpec>): [string, string][] {
  return Object.entries(options).map(([name, { value, many, help }]) => [
    `--${name}${value ? ` ${value}` : ""}`,
    many === "repeat" ? `${help} (repeatable)` : help,
  ]);
}

type Listed = CommandSpec & { group: Group };

const HEADING = [
  "decisionctl: an append-only ledger of decisions, for agents and their reviewers",
  "",
  "Usage: decisionctl COMMAND [OPTIONS]",
];

/** The short help, in the tutorial's order. It must fit on one screen. */
const DAILY = {
  "Set up": ["init", "list", "adopt"],
  "While an agent works": ["context", "record", "search"],
  "Review": ["status", "show", "ack", "reject", "review", "generate"],
  "Before a merge": ["check"],
};

/** For each section: its title, then a row for each of its commands. */
function sectionRows(sections: [title: string, commands: readonly Listed[]][]): string[][] {
  const width = Math.max(
    ...sections.flatMap(([, members]) => members.map(({ name }) => name.length)),
  );
  return sections.map(([title, members]) => [
    title,
    ...columns(members.map(({ name, summary }) => [name, summary]), width),
  ]);
}

export function dailyOverview(commands: readonly Listed[]): string {
  const named = (name: string): Listed => commands.find((command) => command.name === name)!;
  return [
    ...HEADING,
    "",
    ...sectionRows(Object.entries(DAILY).map(([title, names]) => [title, names.map(named)])).flat(),
    "",
    `More: \`decisionctl COMMAND --help\`, or \`--help --all\` for all ${commands.length} commands.`,
  ].join("\n");
}

export function overview(commands: readonly Listed[]): string {
  return [
    ...HEADING,
    ...sectionRows(
      Object.entries(GROUPS).map(([group, title]) => [
        title,
        commands.filter((command) => command.group === group),
      ]),
    ).flatMap((rows) => ["", ...rows]),
    "",
    "Options of every command",
    ...columns([...optionRows(GLOBAL_OPTIONS), ["--version", "Show the version"]]),
    "",
    "Exit codes: 0 done, 1 refused or violations, 2 usage, 3 lock timeout.",
    "Example: decisionctl init, then decisionctl record --help",
  ].join("\n");
}

export function commandHelp(command: CommandSpec): string {
  const { name, aliases, summary, usage, details, options, examples } = command;
  return [
    `${summary}.`,
    "",
    `Usage: decisionctl ${name} ${usage}`.trimEnd(),
    ...aliases ? [`Also: ${aliases.map((alias) => `decisionctl ${alias}`).join(", ")}`] : [],
    ...details ? ["", details] : [],
    "",
    "Options",
    ...columns(optionRows({ ...options, ...GLOBAL_OPTIONS })),
    "",
    examples.length > 1 ? "Examples" : "Example",
    ...examples.map((example) => `  ${exampleLine(example)}`),
  ].join("\n");
}

/** An example that pipes into the program already has its name. */
export function exampleLine(example: string): string {
  return example.includes("decisionctl ") ? example : `decisionctl ${example}`;
}
