// The scripts that start Deno with a grant made for the folder and the command line.
import { CONFIG } from "../lib/model/layout.ts";
import { AGENTS_COMMANDS, AT_THE_TOP, OTHER_FLAGS } from "../lib/store/files/grant.ts";

function shellScript(name: string): string {
  const words: Record<string, string> = {
    CONFIG,
    READ: AT_THE_TOP.read.join(" "),
    WRITE: AT_THE_TOP.write.join(" "),
    AGENTS_COMMANDS: AGENTS_COMMANDS.join(" | "),
    OTHER_FLAGS: OTHER_FLAGS.join(" "),
  };
  return Deno.readTextFileSync(new URL(`launcher/${name}`, import.meta.url))
    .replace(/^ *#.*\r?\n|\r/gm, "").replace(/\{\{(\w+)\}\}/g, (_, word) => words[word]);
}

/** The start of the one script: a program to sh, and a string and a comment to Deno. */
export function scriptHeader(): string {
  return `#!/bin/sh\n":" /*\ndeno=deno program=$0\n${shellScript("run.sh")}*/;\n`;
}

/** The npm package's command. On Windows, npm runs it with the program that its first line names. */
export function npmCommand(): string {
  return Deno.build.os === "windows"
    ? '#!/usr/bin/env node\nimport("../tools/launcher/node.js");\n'
    : `#!/bin/sh\n${shellScript("npm.sh")}${shellScript("run.sh")}`;
}
