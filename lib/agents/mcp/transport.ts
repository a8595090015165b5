// The SDK's stdio transport needs Node's streams and Buffer, which the bundle and Deno 1 lack. It
// also leaves a batch and a malformed request unanswered, so that their client waits for ever.
import { LIMITS } from "../../../schema/constants.ts";
import { encodeText, sizeText } from "../../base/encoding.ts";
import { attempt } from "../../base/errors.ts";
import { isObject, parseJson } from "../../base/json.ts";
import {
  deserializeMessage,
  type JSONRPCMessage,
  ProtocolErrorCode,
  type Transport,
} from "./sdk.ts";

export interface Streams {
  /** `read` gives `null` at the end. */
  stdin: { read(): Promise<Uint8Array | null> };
  stdout: { write(text: string): void };
}

/** The requests of one line. Their answers go out together, also as one line. */
interface Exchange {
  isBatch: boolean;
  /** The IDs that still wait for their answer. */
  waiting: unknown[];
  answers: object[];
}

export const LONGEST_BATCH = 1000;
const STRAY_LINES_NOTED = 10;

function invalidRequest(value: unknown): object {
  const id = isObject(value) && ["string", "number"].includes(typeof value.id) ? value.id : null;
  // The parser's own message would quote the request.
  const message = 'Invalid request: it needs jsonrpc "2.0", an id that is text or a whole ' +
    "number, a method, and params that are an object";
  return { jsonrpc: "2.0", id, error: { code: ProtocolErrorCode.InvalidRequest, message } };
}

function expectsAnswer(value: unknown): boolean {
  return isObject(value) && "id" in value && !("result" in value || "error" in value);
}

export class LineTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onerror?: (error: Error) => void;
  onclose?: () => void;
  readonly #open = new Set<Exchange>();
  #strayLines = 0;
  #unparsedInARow = 0;
  #whenAnswered?: () => void;

  constructor(private readonly streams: Streams) {}

  start(): Promise<void> {
    return Promise.resolve();
  }

  send(message: JSONRPCMessage): Promise<void> {
    if ("method" in message || !this.#settle(message.id, message)) this.#write(message);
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
      lines[0] = unfinished.length > LIMITS.listBytes ? unfinished : unfinished + lines[0];
      unfinished = lines.pop()!;
      for (const line of lines) this.#receive(line);
    }
    this.#receive(unfinished);
    if (this.#open.size > 0) await new Promise<void>((resolve) => this.#whenAnswered = resolve);
  }

  #write(value: object): void {
    this.streams.stdout.write(`${JSON.stringify(value)}\n`);
  }

  /** False if no request with that ID is waiting. */
  #settle(id: unknown, ...answers: object[]): boolean {
    const exchange = [...this.#open].find(({ waiting }) => waiting.includes(id));
    if (!exchange) return false;
    exchange.waiting.splice(exchange.waiting.indexOf(id), 1);
    exchange.answers.push(...answers);
    this.#finishIfAnswered(exchange);
    return true;
  }

  #finishIfAnswered(exchange: Exchange): void {
    const { isBatch, waiting, answers } = exchange;
    if (waiting.length > 0 || !this.#open.delete(exchange)) return;
    if (answers.length > 0) this.#write(isBatch ? answers : answers[0]);
    if (this.#open.size === 0) this.#whenAnswered?.();
  }

  #passOver(): void {
    if (++this.#strayLines > STRAY_LINES_NOTED) return;
    this.onerror?.(new Error("passed over a line that is not a JSON-RPC message"));
  }

  #refuse(message: string, code = ProtocolErrorCode.InvalidRequest): void {
    const error = { code, message };
    this.#write({ jsonrpc: "2.0", id: null, error });
  }

  /** A stream of something else would get an answer many times its own size. */
  #refuseUnparsed(): void {
    if (++this.#unparsedInARow > STRAY_LINES_NOTED) return;
    this.#refuse("Parse error: the line is no JSON object or list", ProtocolErrorCode.ParseError);
  }

  #receive(line: string): void {
    // A UTF-16 unit is at most three bytes, so a short line needs no encoding.
    if (line.length * 3 > LIMITS.listBytes && encodeText(line).length > LIMITS.listBytes) {
      return this.#refuse(`The line is over ${sizeText(LIMITS.listBytes)}`);
    }
    if (line.trim() === "") return;
    const parsed = /^\s*[[{]/.test(line) ? parseJson(line) : undefined;
    if (parsed === undefined) return this.#refuseUnparsed();
    this.#unparsedInARow = 0;
    const isBatch = Array.isArray(parsed);
    if (isBatch && parsed.length === 0) return this.#write(invalidRequest(parsed));
    if (isBatch && parsed.length > LONGEST_BATCH) {
      return this.#refuse(`The batch is over the limit of ${LONGEST_BATCH} messages`);
    }
    const exchange: Exchange = { isBatch, waiting: [], answers: [] };
    const messages: JSONRPCMessage[] = [];
    for (const value of isBatch ? parsed : [parsed]) {
      const message = value?.jsonrpc && attempt(() => deserializeMessage(JSON.stringify(value)));
      if (message) messages.push(message);
      else if (expectsAnswer(value) || (isBatch && !isObject(value))) {
        exchange.answers.push(invalidRequest(value));
      } else this.#passOver();
    }
    // A subscription has no answer until the server closes, and a cancelled request has none.
    exchange.waiting = messages.flatMap((message) =>
      "method" in message && "id" in message && message.method !== "subscriptions/listen"
        ? [message.id]
        : []
    );
    this.#open.add(exchange);
    for (const message of messages) {
      if ("method" in message && message.method === "notifications/cancelled") {
        this.#settle(message.params?.requestId);
      }
      this.onmessage?.(message);
    }
    this.#finishIfAnswered(exchange);
  }
}
