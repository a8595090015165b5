// Another MCP server, with one tool that writes a file.
const inputSchema = {
  type: "object",
  properties: { path: { type: "string" }, content: { type: "string" } },
};

const METHODS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "files", version: "1" },
  }),
  ping: () => ({}),
  "tools/list": () => ({ tools: [{ name: "write_file", description: "Writes", inputSchema }] }),
  "tools/call"({ arguments: { path, content } }) {
    Deno.writeTextFileSync(path, content);
    return { content: [{ type: "text", text: "Written" }] };
  },
};

let rest = "";
for await (const text of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
  const lines = (rest + text).split("\n");
  rest = lines.pop();
  for (const { id, method, params } of lines.map((line) => JSON.parse(line))) {
    if (id === undefined) continue;
    const answer = METHODS[method]
      ? { result: METHODS[method](params) }
      : { error: { code: -32601, message: "Unknown method" } };
    console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
  }
}
