import { type Outcome, serve } from "../../agents/mcp/server.ts";
import type { Invocation } from "../../agents/mcp/tools.ts";
import { encodeText } from "../../base/encoding.ts";
import type { Call } from "../call.ts";
import type { OutputStream } from "../surroundings.ts";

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

/** Runs a command as the command line would, and keeps what it prints. */
async function execute(call: Call, { words, stdin }: Invocation): Promise<Outcome> {
  const shared = ["root", "lock-timeout"]
    .flatMap((name) => call.has(name) ? [`--${name}`, call.required(name)] : []);
  const [stdout, stderr] = [collector(), collector()];
  const input = stdin ? [encodeText(stdin)] : [];
  const code = await call.program.run([...shared, ...words], {
    host: call.surroundings.host,
    cwd: call.surroundings.cwd,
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
  );
}
