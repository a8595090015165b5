// A rough reading of a shell line: which programs it runs, and which files it plainly writes. It
// expands nothing, so it catches an agent's honest slip and not an attempt to get round it.
import { basename, resolve } from "../../base/path.ts";

export interface ShellReading {
  /** The words of each simple command. */
  commands: string[][];
  /** Absolute paths. */
  written: string[];
}

const HEREDOC = /<<-?[ \t]*(["']?)(\w+)\1(.*)\n(?:[^]*?\n)??[ \t]*\2$/gm;
const TOKEN =
  /#.*|(\d*>[>|]?|[<;&|()`\n])|((?:[^\s"'\\<>;&|()`]+|\\.|"(?:[^"\\]+|\\[^])*"?|'[^']*'?)+)/g;
const QUOTING = /"((?:[^"\\]|\\[^])*)"|'([^']*)'|\\([^\w.])/g;

/** The words of a command line as a shell would pass them, with operators as objects. */
function tokenize(line: string): (string | { operator: string })[] {
  const code = line.replace(HEREDOC, "$3").replaceAll("\\\n", " ");
  return [...code.matchAll(TOKEN)].filter(([, operator, word]) => operator || word)
    .map(([, operator, word]) => operator ? { operator } : word.replace(QUOTING, "$1$2$3"));
}

function writtenOperands([program, ...args]: string[]): string[] {
  const operands = args.filter((word) => !word.startsWith("-"));
  switch (basename(program)) {
    case "rm":
    case "mv":
    case "tee":
    case "truncate":
      return operands;
    case "cp":
      return operands.slice(-1);
    case "sed":
    case "perl":
      // The first operand is the script.
      return args.some((word) => /^(?:-[a-zE]*i|--in-place)/.test(word)) ? operands.slice(1) : [];
    default:
      return [];
  }
}

export function readShell(line: string, start: string): ShellReading {
  const reading: ShellReading = { commands: [], written: [] };
  let [cwd, words, redirect] = [start, [] as string[], ""];
  function finish(): void {
    if (words.length === 0) return;
    const inline = /^(?:ba|z)?sh$/.test(basename(words[0])) && /^-\w*c$/.test(words[1] ?? "");
    const inner = inline ? readShell(words[2] ?? "", cwd) : {
      commands: [words],
      written: writtenOperands(words).map((path) => resolve(cwd, path)),
    };
    reading.commands.push(...inner.commands);
    reading.written.push(...inner.written);
    if (words[0] === "cd" && words[1]) cwd = resolve(cwd, words[1]);
    words = [];
  }
  for (const token of tokenize(line)) {
    if (typeof token !== "string") {
      redirect = /[<>]/.test(token.operator) ? token.operator : "";
      if (!redirect) finish();
      continue;
    }
    if (redirect.includes(">")) reading.written.push(resolve(cwd, token));
    if (!redirect) words.push(token);
    redirect = "";
  }
  finish();
  return reading;
}
