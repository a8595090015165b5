import skill from "./templates/skill/SKILL.md" with { type: "text" };
import adopting from "./templates/skill/references/adopting.md" with { type: "text" };
import answering from "./templates/skill/references/answering.md" with { type: "text" };
import backfill from "./templates/skill/references/backfill.md" with { type: "text" };
import exceptions from "./templates/skill/references/exceptions.md" with { type: "text" };
import longRecords from "./templates/skill/references/long-records.md" with { type: "text" };
import forPeople from "./templates/skill/references/recording-for-people.md" with { type: "text" };
import revisiting from "./templates/skill/references/revisiting.md" with { type: "text" };
import roadmap from "./templates/skill/references/roadmap.md" with { type: "text" };
import triage from "./templates/skill/references/triage.md" with { type: "text" };

/** The skill's files, by their paths within its folder. */
export const SKILL_FILES: Record<string, string> = {
  "SKILL.md": skill,
  "references/answering.md": answering,
  "references/long-records.md": longRecords,
  "references/recording-for-people.md": forPeople,
  "references/exceptions.md": exceptions,
  "references/adopting.md": adopting,
  "references/revisiting.md": revisiting,
  "references/backfill.md": backfill,
  "references/roadmap.md": roadmap,
  "references/triage.md": triage,
};
