export const PROGRAM = "decisionctl";

/** Every spelling of the commands that agents may run unasked, and of those that they may not run. */
export interface Commands {
  agents: string[];
  /** These are for agents too, unless a further word makes them a person's. No prefix may allow them. */
  shared: string[];
  people: string[];
}

const AGENTS_GROUPS = ["agents", "lookup", "backlog"];
/** The other commands of their group set up, repair or rewrite, and are left to a runtime's prompt. */
const ROUTINE_UPKEEP = ["check", "validate"];
export const SHARED_COMMANDS = ["generate", "import-segment"];

export function commandsIn(table: { name: string; aliases?: string[]; group: string }[]): Commands {
  const inGroups = (groups: string[]): string[] =>
    table.filter(({ group }) => groups.includes(group))
      .flatMap(({ name, aliases = [] }) => [name, ...aliases]);
  return {
    agents: [...inGroups(AGENTS_GROUPS), ...ROUTINE_UPKEEP],
    shared: SHARED_COMMANDS,
    people: inGroups(["people"]),
  };
}
