import longRecords from "./templates/skill/references/long-records.md" with { type: "text" };
import skill from "./templates/skill/SKILL.md" with { type: "text" };

/** The skill's files, by their paths within its folder. */
export const SKILL_FILES: Record<string, string> = {
  "SKILL.md": skill,
  "references/long-records.md": longRecords,
};
