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

/** A program to sh, and a string and a comment to JavaScript. */
function shellHeader(script: string): string {
  if (script.includes("*/")) throw new Error("the script would end its comment; quote the slash");
  return `#!/bin/sh\n":" /*\n${script}*/;\n`;
}

/** The start of the one script. */
export function scriptHeader(): string {
  return shellHeader(`deno=deno program=$0\n${shellScript("run.sh")}`);
}

/** The npm package's command. On Windows npm runs it as its first line says, and Yarn always with Node. */
export function npmCommand(): string {
  const header = Deno.build.os === "windows"
    ? "#!/usr/bin/env node\n"
    : shellHeader(shellScript("npm.sh") + shellScript("run.sh"));
  return `${header}import("../tools/launcher/node.js");\n`;
}
