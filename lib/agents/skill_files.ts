import skill from "./templates/skill/SKILL.md" with { type: "text" };

/** The skill's files, by their paths within its folder. */
export const SKILL_FILES: Record<string, string> = {
  "SKILL.md": skill,
};
