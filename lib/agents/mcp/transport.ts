// The SDK's stdio transport needs Node's streams and Buffer, which the bundle and Deno 1 lack.
import {
  deserializeMessage,
  type JSONRPCMessage,
  serializeMessage,
  type Transport,
} from "./sdk.ts";

export interface Streams {
  /** `read` gives `null` at the end. */
  stdin: { read(): Promise<Uint8Array | null> };
  stdout: { write(text: string): void };
}

export class LineTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onerror?: (error: Error) => void;
  onclose?: () => void;
  /** The IDs of requests that still wait for their answer. */
  readonly #open = new Set<unknown>();
  #whenAnswered?: () => void;

  constructor(private readonly streams: Streams) {}

  start(): Promise<void> {
    return Promise.resolve();
  }

  send(message: JSONRPCMessage): Promise<void> {
    this.streams.stdout.write(serializeMessage(message));
    if (!("method" in message)) this.#settle(message.id);
    return Promise.resolve();
  }

  close(): Promise<void> {
    return Promise.resolve(this.onclose?.());
  }

  /** Resolves once the input has ended and every request in it has its answer. */
  async pump(): Promise<void> {
    const decoder = new TextDecoder();
    let unfinished = "";
    for (let chunk; (chunk = await this.streams.stdin.read());) {
      const lines = decoder.decode(chunk, { stream: true }).split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop()!;
      for (const line of lines) this.#receive(line);
    }
    this.#receive(unfinished);
    if (this.#open.size > 0) await new Promise<void>((resolve) => this.#whenAnswered = resolve);
  }

  #settle(id: unknown): void {
    this.#open.delete(id);
    if (this.#open.size === 0) this.#whenAnswered?.();
  }

  #receive(line: string): void {
    if (line.trim() === "") return;
    let message: JSONRPCMessage;
    try {
      message = deserializeMessage(line);
    } catch {
      // The parser's own message would quote the line.
      return this.onerror?.(new Error("passed over a line that is not a JSON-RPC message"));
    }
    if ("method" in message) {
      // A subscription has no answer until the server closes, and a cancelled request has none.
      if ("id" in message && message.method !== "subscriptions/listen") this.#open.add(message.id);
      if (message.method === "notifications/cancelled") this.#settle(message.params?.requestId);
    }
    this.onmessage?.(message);
  }
}
