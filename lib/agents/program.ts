export const PROGRAM = "decisionctl";

/** Every spelling of the commands that agents may run unasked, and of those that they may not run. */
export interface Commands {
  agents: string[];
  people: string[];
}

/** Any other group has commands that set up, repair or rewrite, and is left to a runtime's prompt. */
const AGENTS_GROUPS = ["agents", "lookup", "backlog"];

export function commandsIn(table: { name: string; aliases?: string[]; group: string }[]): Commands {
  const inGroups = (groups: string[]): string[] =>
    table.filter(({ group }) => groups.includes(group))
      .flatMap(({ name, aliases = [] }) => [name, ...aliases]);
  return { agents: inGroups(AGENTS_GROUPS), people: inGroups(["people"]) };
}
