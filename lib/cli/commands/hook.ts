// A hook that fails or hangs can stop an agent's tools, so this always answers, and exits with 0.
import { LIMITS } from "../../../schema/constants.ts";
import { isApproved } from "../../agents/hook/approval.ts";
import { type HookEvent, readEvent } from "../../agents/hook/event.ts";
import { refusalOf } from "../../agents/hook/guard.ts";
import { respond, type Warn } from "../../agents/hook/respond.ts";
import { findWorkplace } from "../../agents/hook/workplace.ts";
import { commandsIn } from "../../agents/program.ts";
import { RUNTIME_NAMES, runtimeNamed } from "../../agents/runtimes/mod.ts";
import type { Answer } from "../../agents/runtimes/spec.ts";
import { decodeLossily, joinBytes } from "../../base/encoding.ts";
import { attempt } from "../../base/errors.ts";
import { parseJson } from "../../base/json.ts";
import { noteHookCall } from "../../store/hook_calls.ts";
import { hasLedger } from "../../store/ledger.ts";
import { nameIndex } from "../arguments.ts";
import type { Call } from "../call.ts";
import { describeFailure } from "../failure.ts";
import type { InputStream } from "../surroundings.ts";

const PATIENCE_MILLISECONDS = 2_000;

/** The JSON on standard input, as soon as it is whole: a runtime may leave the pipe open. */
async function readInput(stdin: InputStream): Promise<unknown> {
  const end = performance.now() + PATIENCE_MILLISECONDS;
  const chunks: Uint8Array[] = [];
  for (let size = 0, chunk; (chunk = await stdin.read(Math.max(0, end - performance.now())));) {
    chunks.push(chunk);
    size += chunk.length;
    const mayBeWhole = decodeLossily(chunk).trimEnd().endsWith("}");
    // Cursor on Windows sends two byte order marks, which count as white space here.
    const value = mayBeWhole ? parseJson(decodeLossily(joinBytes(chunks)).trimStart()) : undefined;
    if (value !== undefined || size > LIMITS.inputBytes) return value;
  }
}

async function answerTo(
  call: Call,
  event: HookEvent,
  warn: Warn,
): Promise<Answer> {
  const { host, cwd } = call.surroundings;
  const workplace = findWorkplace(host, { cwd, root: call.option("root") }, event);
  if (!hasLedger(workplace.place)) return {};
  attempt(() => noteHookCall(workplace.home, event.runtime.name, event.moment === "start"));
  const refusal = event.moment === "before_tool" && refusalOf(workplace, event, nameIndex);
  if (refusal) return { refusal };
  if (event.moment === "permission") {
    return {
      approved: isApproved(event, commandsIn(call.program.commands()), workplace.command()),
    };
  }
  // A runtime may run another's hooks as well as its own, and one answer is enough.
  if (event.runtime.name !== call.args[0] && workplace.command()) return {};
  if (call.has("scan-candidates") && (event.moment === "stop" || event.moment === "reply")) {
    await import("../../agents/hook/scan.ts")
      .then(({ scanFinishedTurn }) => scanFinishedTurn(workplace.home, event)).catch(warn);
  }
  const tooEarly = event.moment === "before_tool" && !event.runtime.takesContextBeforeTool;
  if (event.moment === "reply" || tooEarly) return {};
  return { text: respond(workplace, event, warn) };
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
    event = readEvent(runtime, input, call.surroundings.cwd);
    if (event.moment) answer = await answerTo(call, event, warn);
  } catch (error) {
    warn(error);
  }
  const reply = event.runtime.reply(event, answer);
  if (reply) call.out.print(JSON.stringify(reply));
}
