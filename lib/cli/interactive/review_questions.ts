// What the review at a terminal asks: a note, a rule's new words and scope, and the one confirmation.
import type { Narrowing } from "../../../schema/batch.ts";
import { LIMITS } from "../../../schema/constants.ts";
import { text } from "../../../schema/fields.ts";
import { strayScopes } from "../../ledger/record/scope_warnings.ts";
import type { Decision } from "../../model/decision.ts";
import { checked } from "../../model/lines/violations.ts";
import { readsAs, wordsAndScopeOf } from "../../model/verdicts/narrowing.ts";
import { strayNotice } from "../../views/agent/record_warnings.ts";
import { inline } from "../../views/shared/escape.ts";
import { readScope } from "../../views/shared/narrowing.ts";
import type { Call } from "../call.ts";
import { describeFailure } from "../reports/failure.ts";
import type { Keyboard } from "./keys.ts";

const EDITING = "Ctrl-U clears, Esc cancels";

const ENDINGS = { y: "record", b: "back", u: "undo", d: "discard", q: "quit" } as const;
export type Ending = typeof ENDINGS[keyof typeof ENDINGS];

export class Questions {
  constructor(private readonly call: Call, private readonly keyboard: Keyboard) {}

  /** Resolves to nothing after Escape, or once it has said why the note cannot be stored. */
  note(prompt: string, draft?: string): Promise<string | undefined> {
    return this.#screened(`${prompt} (Enter to finish, Esc to cancel)`, draft, "note", LIMITS.why);
  }

  /** Each line starts as the rule has it, or as `draft` does. */
  async narrowing(rule: Decision, draft?: Narrowing): Promise<Narrowing | undefined> {
    const old = wordsAndScopeOf(rule);
    const start = { ...old, ...draft };
    const prompt = `The rule, as you would sign it (${EDITING})`;
    const constraint = await this.#screened(prompt, start.constraint, "rule", LIMITS.constraint);
    const scope = constraint && await this.#scope(old.scope, start.scope.join(", "));
    if (!scope) return undefined;
    const narrowed = { constraint, scope };
    if (!readsAs(rule, rule, narrowed)) return narrowed;
    this.call.out.advise("No verdict was given: the words and the scope are as they were.");
  }

  /** Any key but y declines, so that a run of one key cannot agree. */
  async agrees(question: string): Promise<boolean> {
    this.call.out.print(`${inline(question)} [y] replace  [n] keep`);
    return (await this.keyboard.key()).toLowerCase() === "y";
  }

  /**
   * The only step that stores takes a whole line, so no stray word or run of keys can give it. What
   * was pressed before the list was shown does not count.
   */
  async ending(canRecord: boolean): Promise<Ending> {
    const lead = canRecord
      ? "Record these? Type y and Enter. Or type"
      : "Nothing can be recorded. Type";
    const prompt =
      `${lead} b to go back, u to undo a step,\nd to discard the draft, or q to keep it for later`;
    for (;;) {
      this.keyboard.dropKeysAhead();
      const answer = (await this.keyboard.line(prompt))?.toLowerCase();
      if (answer === undefined) return this.keyboard.hasQuit ? "quit" : "back";
      const [, ending] = Object.entries(ENDINGS).find(([key, name]) =>
        [key, key === "y" ? "yes" : name].includes(answer)
      ) ?? [];
      if (ending && (canRecord || ending !== "record")) {
        return ending;
      }
    }
  }

  /** The draft is a file, so a secret must not get as far as that. */
  async #screened(
    prompt: string,
    draft: string | undefined,
    noun: string,
    limit: number,
  ): Promise<string | undefined> {
    const line = await this.keyboard.line(prompt, draft);
    try {
      return line && checked(text(limit), line, `the ${noun}`);
    } catch (error) {
      this.call.out.advise(describeFailure(error).text);
    }
  }

  async #scope(old: string[], start: string): Promise<string[] | undefined> {
    const { out } = this.call;
    const prompt =
      `Where it applies: globs with commas between, or nothing for everywhere (${EDITING})`;
    const typed = await this.#screened(prompt, start, "scope", LIMITS.why);
    if (typed === undefined) return undefined;
    const { scope, lines, comparison, warnings, fault } = readScope(typed, old);
    if (fault) {
      out.advise(inline(fault));
      return this.#scope(old, typed);
    }
    for (const [meaning, glob] of lines) out.print(`${meaning}: ${inline(glob)}`);
    out.print(inline(comparison));
    out.warn([...warnings, ...strayScopes(this.call.ledger(), scope).map(strayNotice)]);
    return scope;
  }
}
