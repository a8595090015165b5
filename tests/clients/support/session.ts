// A real client on one side, and the test in the model's place on the other.
import assert from "node:assert/strict";
import { join } from "node:path";

/** Only a client that hangs waits this long. */
const PATIENCE_MS = 240_000;

function stringsIn(value) {
  if (typeof value === "string") return [value];
  return Object.values(value ?? {}).flatMap(stringsIn);
}

/** The strings of a request that an earlier one did not hold, or not as often. */
export function added(before, after) {
  const known = stringsIn(before);
  return stringsIn(after).filter((text) => {
    const at = known.indexOf(text);
    if (at >= 0) known.splice(at, 1);
    return at < 0;
  });
}

const PROMPT = "Do the work.";

/** The requests of one agent: the main one, or its subagent. */
class Conversation {
  /** Each is `{ body, answer }`. The stream closes when the client has ended. */
  #requests = new TransformStream({}, {}, { highWaterMark: Infinity });
  writer = this.#requests.writable.getWriter();
  #reader = this.#requests.readable.getReader();
  #request;

  constructor(session) {
    this.session = session ?? this;
  }

  /** What the agent's next request adds, or `undefined` if the client ends instead. */
  async next() {
    const timer = setTimeout(() => this.session.kill(), PATIENCE_MS);
    const { value } = await this.#reader.read();
    clearTimeout(timer);
    this.#request = value;
    if (!value) return undefined;
    const news = added(this.body, value.body).join("\n");
    this.body = value.body;
    return news;
  }

  answer(step) {
    const { client, output } = this.session;
    assert.ok(this.#request, `${client.name} has ended:\n${output}`);
    this.#request.answer(step);
  }

  /** Calls one of the client's tools. Gives all that the model hears back. */
  async use(tool, ...args) {
    const { client } = this.session;
    this.answer(client.tools[tool](...args));
    const heard = await this.next();
    assert.ok(heard !== undefined, `${client.name} ended at ${tool}:\n${this.session.output}`);
    return heard;
  }

  /** Ends the turn. Gives what the model is told if a hook makes it go on. */
  stop() {
    this.answer({ text: "Done." });
    return this.next();
  }

  /** How often the whole conversation holds this text. */
  times(text) {
    return stringsIn(this.body).join("\n").split(text).length - 1;
  }

  /** The server cannot shut down while a request waits. */
  async drain() {
    do this.#request?.answer({ text: "Done." }); while (await this.next() !== undefined);
  }
}

export class Session extends Conversation {
  #subagent;
  #server;
  #child;
  #ended;

  /** Use with `await using`. `opening` is then all that the model was first sent. */
  static async start(client, machine, options = {}) {
    const { prompt = PROMPT, checkout = machine.repo, cwd = ".", approving } = options;
    assert.deepEqual([...new Set(Deno.networkInterfaces().map(({ name }) => name))], ["lo"]);
    const session = new Session();
    session.client = client;
    const url = session.#serve(client.protocol);
    const { args, env } = client.prepare(machine.home, {
      url,
      prompt,
      approving,
      trusted: [machine.repo.root, checkout.root],
    });
    const program = join(Deno.env.get("DECISIONCTL_CLIENTS"), "node_modules", client.program);
    session.#spawn([program, ...args], checkout.path(cwd), { ...machine.env, ...env });
    session.opening = await session.next();
    return session;
  }

  #serve(protocol) {
    const address = { hostname: "127.0.0.1", port: 0, onListen() {} };
    this.#server = Deno.serve(address, async (request) => {
      const { pathname } = new URL(request.url);
      if (!protocol.path.test(pathname)) {
        const answer = protocol.unstreamed?.(pathname);
        return answer ? Response.json(answer) : new Response(null, { status: 404 });
      }
      const body = await request.json();
      const isSubagents = this.#subagent && !JSON.stringify(body).includes(PROMPT);
      const { writer } = isSubagents ? this.#subagent : this;
      const step = protocol.hasTools(body)
        ? await new Promise((answer) => writer.write({ body, answer }))
        : { text: "Work" };
      const headers = { "content-type": "text/event-stream" };
      return new Response(protocol.stream(step), { headers });
    });
    return `http://127.0.0.1:${this.#server.addr.port}`;
  }

  #spawn(words, cwd, env) {
    // Its own namespace of processes ends whatever the client leaves running.
    this.#child = new Deno.Command("/usr/bin/unshare", {
      args: ["--mount", "--pid", "--fork", "--mount-proc", "--kill-child", ...words],
      cwd,
      clearEnv: true,
      env,
      stdin: "null",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    this.#ended = this.#child.output().then(({ stdout, stderr }) => {
      this.output = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes)).join("");
      this.writer.close();
      this.#subagent?.writer.close();
    });
  }

  /** Starts the session's only subagent. Once that has finished, `next` gives what this agent hears. */
  async delegate() {
    const subagent = this.#subagent = new Conversation(this);
    this.answer(this.client.tools.delegate("Look into it."));
    subagent.opening = await subagent.next();
    assert.ok(subagent.opening, `${this.client.name} started no subagent:\n${this.output}`);
    return subagent;
  }

  kill() {
    if (this.output === undefined) this.#child.kill("SIGKILL");
  }

  async [Symbol.asyncDispose]() {
    this.kill();
    await this.#ended;
    await this.drain();
    await this.#subagent?.drain();
    await this.#server.shutdown();
  }
}
