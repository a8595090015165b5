// What a person and an agent said to each other, without tool calls, tool output or reasoning.
// No runtime promises its format, so this takes the shapes that it knows and passes over the rest.
import { isObject, parseJson } from "../../../base/json.ts";

const SPEAKERS = ["user", "assistant", "gemini", "model", "agent_message", "user_message"];
const TEXT_BLOCKS = [undefined, "text", "input_text", "output_text"];
/** Where runtimes keep the messages, or the one message, of a line. */
const WRAPPERS = ["messages", "message", "payload", "item"];

/** Runtimes put instruction files, reminders and shell output in a person's turn, inside such tags. */
const INJECTED =
  /(?<=^|>)<(?!user_query>)([a-z]+[-_][a-z_-]+|INSTRUCTIONS)(?: [^<>]*)?>[^]*?<\/\1>/gm;

function textsOf(content: unknown): string[] {
  if (typeof content === "string") return [content];
  if (!Array.isArray(content)) return [];
  return content.flatMap((block) => {
    const isText = isObject(block) && TEXT_BLOCKS.includes(block.type as string) && !block.thought;
    return isText && typeof block.text === "string" ? [block.text] : [];
  });
}

function turnsOf(entry: unknown, depth = 0): string[] {
  if (depth > 4) return [];
  if (Array.isArray(entry)) return entry.flatMap((inner) => turnsOf(inner, depth + 1));
  if (!isObject(entry) || entry.isMeta || entry.isCompactSummary) return [];
  const speaker = entry.role ?? entry.type;
  if (!SPEAKERS.includes(speaker as string)) {
    return entry.role ? [] : WRAPPERS.flatMap((key) => turnsOf(entry[key], depth + 1));
  }
  const body = isObject(entry.message) ? entry.message.content : entry.message;
  const texts = textsOf(entry.content ?? entry.parts ?? entry.text ?? body);
  if (speaker !== "user" && speaker !== "user_message") return texts;
  return texts.map((text) => text.replace(INJECTED, "\n\n").replace(/<\/?user_query>/g, "\n\n"));
}

/** The turns of a JSON or JSON Lines transcript. Any other text is one turn. */
export function spokenTexts(input: string): string[] {
  const whole = /[\]}]/.test(input.trimEnd().slice(-1)) ? parseJson(input) : undefined;
  if (typeof whole === "object") return turnsOf(whole);
  const lines = input.split("\n").map((line) => line.trim()).filter(Boolean);
  // A transcript that is still being written, or was cut by `tail`, has a broken line at an end.
  const entries = lines.map((line) => line.startsWith("{") && parseJson(line)).filter(isObject);
  const isTranscript = entries.length >= lines.length / 2 &&
    entries.some((entry) => "type" in entry || "role" in entry);
  return isTranscript ? turnsOf(entries) : [input];
}
