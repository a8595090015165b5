// A hook that fails or hangs can stop an agent's tools, so this always answers, and exits with 0.
import { LIMITS } from "../../../schema/constants.ts";
import { answerTo, type Hook } from "../../agents/hook/answer.ts";
import { readEvent } from "../../agents/hook/event.ts";
import { answerToOversized, OVERSIZED, OversizedEvent } from "../../agents/hook/oversized.ts";
import type { Warn } from "../../agents/hook/respond.ts";
import { findWorkplaces } from "../../agents/hook/workplace.ts";
import { commandsIn } from "../../agents/program.ts";
import { RUNTIME_NAMES, runtimeNamed } from "../../agents/runtimes/mod.ts";
import type { Answer } from "../../agents/runtimes/spec.ts";
import { decodeLossily, joinBytes } from "../../base/encoding.ts";
import { parseJson } from "../../base/json.ts";
import { hasLedger } from "../../store/ledger.ts";
import type { Call } from "../call.ts";
import { describeFailure } from "../reports/failure.ts";
import { personsCommand } from "../table/people_only.ts";
import type { InputStream } from "../surroundings.ts";

const PATIENCE_MILLISECONDS = 2_000;
/** Each one parses all that has come so far. */
const EARLY_TRIES = 16;

/** Reads on, so that the runtime's write does not fail, and keeps none of it. */
async function drain(stdin: InputStream, read: Uint8Array[], end: number): Promise<OversizedEvent> {
  const event = new OversizedEvent();
  for (const chunk of read.splice(0)) event.add(chunk);
  for (let left, chunk; (left = end - performance.now()) > 0 && (chunk = await stdin.read(left));) {
    event.add(chunk);
  }
  return event;
}

/** The JSON on standard input, as soon as it is whole: a runtime may leave the pipe open. */
async function readInput(stdin: InputStream): Promise<unknown> {
  const end = performance.now() + PATIENCE_MILLISECONDS;
  const chunks: Uint8Array[] = [];
  // Cursor on Windows sends two byte order marks, which count as white space here.
  const parsed = (): unknown => parseJson(decodeLossily(joinBytes(chunks)).trimStart());
  let tries = EARLY_TRIES;
  for (let size = 0, chunk; (chunk = await stdin.read(Math.max(0, end - performance.now())));) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > LIMITS.eventBytes) return await drain(stdin, chunks, end);
    const mayBeWhole = tries > 0 && decodeLossily(chunk).trimEnd().endsWith("}");
    const value = mayBeWhole ? (tries--, parsed()) : undefined;
    if (value !== undefined) return value;
  }
  return tries === 0 ? parsed() : undefined;
}

function hookOf(call: Call, input: unknown, warn: Warn): Hook {
  return {
    wiredFor: call.args[0],
    settings: call.has("user") ? "user" : "project",
    scans: call.has("scan-candidates"),
    input,
    commands: () => commandsIn(call.program.commands()),
    personsCommand: (args) => personsCommand(call.program.commands(), args),
    warn,
  };
}

export async function run(call: Call): Promise<void> {
  const warn = (error: unknown): void => call.out.advise(describeFailure(error).text);
  const runtime = runtimeNamed(call.args[0]);
  if (!runtime) return warn(call.misuse(`name one of: ${RUNTIME_NAMES.join(", ")}`));
  let event = readEvent(runtime, undefined, "/");
  let answer: Answer = {};
  try {
    const input = await readInput(call.surroundings.stdin);
    if (input === undefined) throw call.misuse("standard input did not hold a JSON event");
    const { host, cwd } = call.surroundings;
    const isOversized = input instanceof OversizedEvent;
    event = isOversized ? input.event(runtime, cwd) : readEvent(runtime, input, cwd);
    if (event.moment) {
      const workplaces = findWorkplaces(host, { cwd, root: call.option("root") }, event);
      if (!isOversized) answer = await answerTo(workplaces, event, hookOf(call, input, warn));
      else if (workplaces.some(({ place }) => hasLedger(place))) answer = answerToOversized(event);
      if (isOversized) call.out.advise(`warning: ${OVERSIZED}`);
    }
  } catch (error) {
    warn(error);
  }
  const reply = event.runtime.reply(event, answer);
  if (reply) call.out.print(JSON.stringify(reply));
}
