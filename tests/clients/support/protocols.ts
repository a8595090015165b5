// How each vendor's API streams one step of the model: `{ text }`, or a tool's `{ name, input }`.
let count = 0;
const nextId = (prefix) => `${prefix}_${++count}`;

const named = (...events) =>
  events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
const unnamed = (...events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");

export const anthropic = {
  path: /\/v1\/messages$/,
  hasTools: (body) => body.tools?.length > 0,
  stream({ text, name, input }) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const message = { id: nextId("msg"), type: "message", role: "assistant", model: "mock" };
    const [content_block, delta] = name
      ? [
        { type: "tool_use", id: nextId("toolu"), name, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(input) },
      ]
      : [{ type: "text", text: "" }, { type: "text_delta", text }];
    return named(
      { type: "message_start", message: { ...message, content: [], usage } },
      { type: "content_block_start", index: 0, content_block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: name ? "tool_use" : "end_turn" }, usage },
      { type: "message_stop" },
    );
  },
};

export const responses = {
  path: /\/v1\/responses$/,
  hasTools: () => true,
  stream({ text, name, input, namespace }) {
    const response = { id: nextId("resp"), object: "response", model: "mock", created_at: 1 };
    const called = typeof input === "string"
      ? { type: "custom_tool_call", input }
      : { type: "function_call", arguments: JSON.stringify(input) };
    const content = [{ type: "output_text", text, annotations: [] }];
    const said = name
      ? { ...called, call_id: nextId("call"), namespace, name }
      : { type: "message", role: "assistant", content };
    const item = { id: nextId("item"), status: "completed", ...said };
    const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
    return named(
      { type: "response.created", response: { ...response, status: "in_progress", output: [] } },
      { type: "response.output_item.added", output_index: 0, item },
      { type: "response.output_item.done", output_index: 0, item },
      {
        type: "response.completed",
        response: { ...response, status: "completed", output: [item], usage },
      },
    );
  },
};

/** `tokens` is how much of the context the model says is used. */
function googleAnswer({ text, name, input, tokens = 1 }) {
  const parts = [name ? { functionCall: { name, args: input } } : { text }];
  return {
    candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }],
    usageMetadata: {
      promptTokenCount: tokens,
      candidatesTokenCount: 1,
      totalTokenCount: tokens + 1,
    },
  };
}

export const google = {
  path: /:streamGenerateContent$/,
  hasTools: (body) => body.tools?.length > 0,
  stream: (step) => unnamed(googleAnswer(step)),
  /** Gemini CLI asks for a summary in a request that is not streamed. It keeps the prompt. */
  unstreamed: (path) =>
    path.endsWith(":generateContent") &&
    googleAnswer({ text: "<state_snapshot>Do the work.</state_snapshot>" }),
};

export const chatCompletions = {
  path: /\/v1\/chat\/completions$/,
  hasTools: (body) => body.tools?.length > 0,
  stream({ text, name, input }) {
    const call = { name, arguments: JSON.stringify(input) };
    const said = name
      ? { tool_calls: [{ index: 0, id: nextId("call"), type: "function", function: call }] }
      : { content: text };
    const id = nextId("chat");
    const chunk = (delta, finish_reason) => ({
      id,
      object: "chat.completion.chunk",
      model: "mock",
      choices: [{ index: 0, delta, finish_reason }],
    });
    const finish = chunk({}, name ? "tool_calls" : "stop");
    return `${unnamed(chunk({ role: "assistant", ...said }, null), finish)}data: [DONE]\n\n`;
  },
};
