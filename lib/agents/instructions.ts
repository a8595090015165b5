// The texts that `init` installs for agents.
import { differsOnlyInFormat } from "../base/formatting.ts";
import { refusal } from "../base/errors.ts";
import { appended, planEdit, type PlannedEdit } from "../ledger/setup/edits.ts";
import { SECTION_BEGIN as BEGIN, SECTION_END as END, SKILL } from "../model/layout.ts";
import type { Place } from "../store/ledger.ts";
import { SKILL_FILES } from "./skill_files.ts";
import section from "./templates/agents_section.md" with { type: "text" };

export const AGENTS_FILE = "AGENTS.md";

export interface InstructionPlan {
  edits: PlannedEdit[];
  /** Files whose text is not this version's, and which were left as they are. */
  outdated: string[];
}

/** AGENTS.md with this version's section, in place of any earlier section. */
function withSection(text: string | undefined): string {
  const block = `${BEGIN}\n\n${section}\n${END}`;
  const begin = text?.indexOf(BEGIN) ?? -1;
  if (text === undefined || begin < 0) return appended(text, `${block}\n`);
  const end = text.indexOf(END, begin);
  if (end < 0) {
    throw refusal(
      `${AGENTS_FILE} has the line ${BEGIN} but no ${END}`,
      "Nothing was changed. Put the missing line where the section ends, and run init again.",
    );
  }
  return text.slice(0, begin) + block + text.slice(end + END.length);
}

/** Text that is already there may hold a team's own changes, so only `update` replaces it. */
export function planInstructions(place: Place, update: boolean): InstructionPlan {
  const plan: InstructionPlan = { edits: [], outdated: [] };
  function install(path: string, render: (text?: string) => string, marker = ""): void {
    plan.edits.push(...planEdit(place, path, (text) => {
      const current = render(text);
      if (text !== undefined && differsOnlyInFormat(text, current)) return text;
      if (update || !text?.includes(marker)) return current;
      plan.outdated.push(path);
      return text;
    }));
  }
  install(AGENTS_FILE, withSection, BEGIN);
  for (const [name, text] of Object.entries(SKILL_FILES)) install(`${SKILL}/${name}`, () => text);
  return plan;
}
