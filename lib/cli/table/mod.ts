// The command table: one file for each group of the help.
import type { Command } from "../call.ts";
import type { Group } from "../spec.ts";
import { ADR_COMMANDS } from "./adr.ts";
import { AGENT_COMMANDS } from "./agents.ts";
import { BACKLOG_COMMANDS } from "./backlog.ts";
import { LEDGER_COMMANDS } from "./ledger.ts";
import { LOOKUP_COMMANDS } from "./lookup.ts";
import { PEOPLE_COMMANDS } from "./people.ts";
import { WIRING_COMMANDS } from "./wiring.ts";

/** In the order of the search, which builds only the groups that it reaches. */
const COMMANDS: Record<Group, () => Command[]> = {
  wiring: () => WIRING_COMMANDS,
  agents: () => AGENT_COMMANDS,
  lookup: () => LOOKUP_COMMANDS,
  people: () => PEOPLE_COMMANDS,
  ledger: () => LEDGER_COMMANDS,
  backlog: () => BACKLOG_COMMANDS,
  adr: () => ADR_COMMANDS,
};

export function allCommands(): (Command & { group: Group })[] {
  return (Object.keys(COMMANDS) as Group[])
    .flatMap((group) => COMMANDS[group]().map((command) => ({ ...command, group })));
}

/** The command that `words` start with, and how many of them are its name. */
export function findCommand([first, second]: string[]): [Command, number] | undefined {
  for (const commands of Object.values(COMMANDS)) {
    // "generate ack" is in an earlier group than "generate".
    for (const [name, length] of [[`${first} ${second}`, 2], [first, 1]] as const) {
      const command = commands().find((one) => one.name === name || one.aliases?.includes(name));
      if (command) return [command, length];
    }
  }
}
