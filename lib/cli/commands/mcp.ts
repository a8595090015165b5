import { type Outcome, serve } from "../../agents/mcp/server.ts";
import type { Invocation } from "../../agents/mcp/tools.ts";
import { encodeText } from "../../base/encoding.ts";
import { LEDGER } from "../../model/layout.ts";
import { hasLedger, locate, openPlace, pathIn } from "../../store/ledger.ts";
import type { Call } from "../call.ts";
import type { OutputStream } from "../surroundings.ts";

const OUT_OF_REACH = "error: this server may not use that worktree\n" +
  "Nothing was done. Run the same command with `decisionctl` in a shell there.";

function collector(): OutputStream & { text: string } {
  return {
    text: "",
    isTerminal: false,
    columns: () => 100,
    write(text): void {
      this.text += text;
    },
  };
}

/** Where a call's command runs, or `undefined` if the agent's worktree is out of reach. */
function folderFor(call: Call, root: string | undefined): string | undefined {
  const { host, cwd } = call.surroundings;
  if (root === undefined || call.has("root")) return cwd;
  const top = call.path(root);
  if (top === locate(host, { cwd })) return cwd;
  return host.files.allowed("read", pathIn({ host, root: top }, LEDGER)) ? top : undefined;
}

/** Runs a command as the command line would, and keeps what it prints. */
async function execute(call: Call, { words, stdin, root }: Invocation): Promise<Outcome> {
  const cwd = folderFor(call, root);
  if (cwd === undefined) return { failed: true, result: "", advice: OUT_OF_REACH };
  const shared = ["root", "lock-timeout"]
    .flatMap((name) => call.has(name) ? [`--${name}`, call.required(name)] : []);
  const [stdout, stderr] = [collector(), collector()];
  const input = stdin ? [encodeText(stdin)] : [];
  const code = await call.program.run([...shared, ...words], {
    host: call.surroundings.host,
    cwd,
    stdin: { isTerminal: false, setRaw() {}, read: () => Promise.resolve(input.pop() ?? null) },
    stdout,
    stderr,
    color: false,
  });
  return { failed: code !== 0, result: stdout.text.trim(), advice: stderr.text.trim() };
}

export async function run(call: Call): Promise<void> {
  if (call.surroundings.stdin.isTerminal) {
    call.out.advise("Serving MCP on standard input and output; end it with Ctrl-D.");
  }
  await serve(
    call.surroundings,
    (invocation) => execute(call, invocation),
    ({ message }) => call.out.advise(`note: ${message}`),
    !call.has("user") || hasLedger(openPlace(call.openOptions())),
  );
}
