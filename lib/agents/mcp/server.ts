import { VERSION } from "../../../schema/version.ts";
import { runCli } from "../../cli/run.ts";
import type { OutputStream, Surroundings } from "../../cli/surroundings.ts";

import { encodeText } from "../../model/encoding.ts";
import {
  type CallToolResult,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  serveStdio,
} from "./sdk.ts";
import { type Given, type Invocation, TOOLS } from "./tools.ts";
import { LineTransport } from "./transport.ts";

interface Outcome {
  failed: boolean;
  result: string;
  advice: string;
}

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

/** Runs the tools' commands, for one client. */
class Connection {
  readonly #runs = new Map<unknown, string>();
  /** One call at a time: two records must not each start a run. */
  #last: Promise<unknown> = Promise.resolve();

  constructor(private readonly surroundings: Surroundings, private readonly shared: string[]) {}

  call(name: string, given: Given): Promise<CallToolResult> {
    const tool = TOOLS.find(({ definition }) => definition.name === name);
    if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, "unknown tool");
    const answer = this.#last.then(async () => {
      const needsRun = name === "record" && !given.run && given.agent;
      const run = needsRun ? await this.#runOf(given.agent) : undefined;
      const { failed, result, advice } = run?.failed
        ? run
        : await this.#run(tool.invocation({ ...given, ...run && { run: run.result } }));
      const content = [result, advice].filter(Boolean).map((text) => ({
        type: "text" as const,
        text,
      }));
      return { content, isError: failed };
    });
    this.#last = answer.catch(() => {});
    return answer;
  }

  async #runOf(agent: unknown): Promise<Outcome> {
    const known = this.#runs.get(agent);
    if (known) return { failed: false, result: known, advice: "" };
    const started = await this.#run({ words: ["start-run", `--agent=${agent}`] });
    if (!started.failed) this.#runs.set(agent, started.result);
    return started;
  }

  async #run({ words, stdin }: Invocation): Promise<Outcome> {
    const [stdout, stderr] = [collector(), collector()];
    const input = stdin ? [encodeText(stdin)] : [];
    const code = await runCli([...this.shared, ...words], {
      host: this.surroundings.host,
      cwd: this.surroundings.cwd,
      stdin: { isTerminal: false, setRaw() {}, read: () => Promise.resolve(input.pop() ?? null) },
      stdout,
      stderr,
      color: false,
    });
    return { failed: code !== 0, result: stdout.text.trim(), advice: stderr.text.trim() };
  }

  /** A client that cancels a call and leaves must not cut a write short. */
  async finish(): Promise<void> {
    await this.#last;
  }
}

/** Serves both eras of the protocol until the input ends. `shared` are options for every command. */
export async function serve(
  surroundings: Surroundings,
  shared: string[],
  onerror: (error: Error) => void,
): Promise<void> {
  const connection = new Connection(surroundings, shared);
  const transport = new LineTransport(surroundings.stdin, surroundings.stdout);
  const serving = serveStdio(() => {
    const info = { name: "decisionctl", version: VERSION };
    const server = new Server(info, { capabilities: { tools: {} } });
    server.setRequestHandler("tools/list", () => ({ tools: TOOLS.map((tool) => tool.definition) }));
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
