import { serve } from "../../agents/mcp/server.ts";
import type { Call } from "../call.ts";

export async function run(call: Call): Promise<void> {
  const shared = ["root", "lock-timeout"]
    .flatMap((name) => call.has(name) ? [`--${name}`, call.required(name)] : []);
  if (call.surroundings.stdin.isTerminal) {
    call.out.advise("Serving MCP on standard input and output; end it with Ctrl-D.");
  }
  await serve(call.surroundings, shared, ({ message }) => call.out.advise(`note: ${message}`));
}
