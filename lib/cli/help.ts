import { type CommandSpec, GLOBAL_OPTIONS, GROUPS, type OptionSpec } from "./spec.ts";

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

export function overview(commands: readonly CommandSpec[]): string {
  const width = Math.max(...commands.map(({ name }) => name.length));
  const sections = Object.entries(GROUPS).flatMap(([group, title]) => {
    const members = commands.filter((command) => command.group === group);
    const rows = members.map(({ name, summary }): [string, string] => [name, summary]);
    return rows.length > 0 ? ["", title, ...columns(rows, width)] : [];
  });
  return [
    "decisionctl: an append-only ledger of decisions, for agents and the people who review them",
    "",
    "Usage: decisionctl COMMAND [OPTIONS]",
    ...sections,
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

/** An example that pipes into the program names it itself. */
export function exampleLine(example: string): string {
  return example.includes("decisionctl ") ? example : `decisionctl ${example}`;
}
