// The one command that signs a batch. The program starts no process, so the person's shell does.
import { NAMESPACE } from "../../model/signing/statement.ts";
import { shellWord } from "./escape.ts";

const KEY = 'git config --type=path --default "~/.ssh/id_ed25519" decisionctl.key';

/**
 * Reads a batch from standard input. The statement stays in a variable, since an agent could swap
 * a file while the person reaches for the key. `program` writes a command line of this program.
 */
export function signingCommand(program: (words: string[]) => string, flags: string[]): string {
  const steps = [
    `s=$(${program(["sign", "prepare", ...flags, "--batch", "-"])} )`,
    // With its input piped, ssh-keygen would ask for a passphrase in a window, which may not exist.
    `g=$(printf %s "$s" | SSH_ASKPASS_REQUIRE=never ssh-keygen -q -Y sign -n ${NAMESPACE} ` +
    `-f "$(${KEY})")`,
    `printf %s "$s$g" | ${program(["sign", "apply", ...flags, "-"])}`,
  ];
  return `sh -c ${shellWord(steps.join(" && "))}`;
}
