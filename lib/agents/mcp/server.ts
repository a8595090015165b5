import { VERSION } from "../../../schema/version.ts";
import {
  type CallToolResult,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  serveStdio,
} from "./sdk.ts";
import { type Given, type Invocation, MCP_TOOLS } from "./tools.ts";
import { LineTransport, type Streams } from "./transport.ts";

export interface Outcome {
  failed: boolean;
  result: string;
  advice: string;
}

/** Runs one command line. */
export type Execute = (invocation: Invocation) => Promise<Outcome>;

/** Runs the tools' commands, for one client. */
class Connection {
  /** One call at a time, so that each sees what the ones before it wrote. */
  #last: Promise<unknown> = Promise.resolve();

  constructor(private readonly execute: Execute) {}

  call(name: string, given: Given): Promise<CallToolResult> {
    const tool = MCP_TOOLS.find(({ definition }) => definition.name === name);
    if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, "unknown tool");
    const answer = this.#last.then(async () => {
      const { failed, result, advice } = await this.execute(tool.invocation(given));
      const content = [result, advice].filter(Boolean).map((text) => ({
        type: "text" as const,
        text,
      }));
      return { content, isError: failed };
    });
    this.#last = answer.catch(() => {});
    return answer;
  }

  /** A client that cancels a call and leaves must not cut a write short. */
  async finish(): Promise<void> {
    await this.#last;
  }
}

/** Serves both eras of the protocol until the input ends. */
export async function serve(
  streams: Streams,
  execute: Execute,
  onerror: (error: Error) => void,
  offersTools = true,
): Promise<void> {
  const connection = new Connection(execute);
  const transport = new LineTransport(streams);
  const serving = serveStdio(() => {
    const info = { name: "decisionctl", version: VERSION };
    const server = new Server(info, { capabilities: { tools: {} } });
    server.setRequestHandler(
      "tools/list",
      () => ({ tools: offersTools ? MCP_TOOLS.map((tool) => tool.definition) : [] }),
    );
    server.setRequestHandler(
      "tools/call",
      ({ params }) => connection.call(params.name, params.arguments ?? {}),
    );
    return server;
  }, { transport, onerror });
  await transport.pump();
  await connection.finish();
  await serving.close();
}
