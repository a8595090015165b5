// Reads a long record's hard requirements, its options, and how it judges one against the other.

import { type Block, plain, type Section, sectionsOf } from "../document.ts";
import { GAP } from "../long_record.ts";
import { CHOSEN_MARK } from "../read/passages.ts";
import { saysNothing } from "../vocabulary.ts";

export interface Requirement {
  /** "C-1" */
  id: string;
  line: number;
  negotiable?: boolean;
  /** Every option meets it, which the record says once. */
  tableStakes: boolean;
}

export interface Judgement {
  requirement: string;
  verdict: "passes" | "fails" | "exception";
  line: number;
}

export interface Option {
  /** "Alternative 1", or its place in the list. It never quotes the unscreened document. */
  label: string;
  line: number;
  baseline: boolean;
  chosen: boolean;
  /** Whether anything is written about it. */
  real: boolean;
  judgements: Judgement[];
}

const OPTION_NUMBER = /\b(?:alternative|option|alt)[ -]?(\d+|[A-Z])\b/i;
const REQUIREMENT = /\bC-(\d{1,3})\b(?:\s*(?:\.{2,3}|…|–|to|through)\s*C-(\d{1,3})\b)?/g;
const ALL_REQUIREMENTS = /\b(all|every|each|both)( \w+){0,3} (constraints?|requirements?)\b/i;
const ALL_OPTIONS = /\b(all|every|each|both)( \w+){0,2} (alternatives?|options?)\b|table.stakes/i;
const BASELINE = /do.nothing|keep (the )?current|status quo|baseline/i;
const VERDICT =
  /(?<fails>❌|✗|✘|\b(?:fail|violat|breach|break)\w*|\b(?:not|n't) (?:meet|met|satisf|pass|compl)\w*)|(?<exception>⚠|\bexceptions?\b|\bwaive[drs]?\b|accepted.risk)|✅|✓|✔|\b(?:pass|meet|met\b|satisf|compl(?:y|ies|iant))\w*/gi;
/** "C-1: yes", where a mark or a verb would be. */
const ANSWER = /(?<=^|\bC-\d{1,3}\W{1,4})(?:(?<fails>no)(?=$|\s*[,.;(—–])|yes\b|ok\b)/gi;
/** An exception to a requirement ends its phrase or goes on like this. "Exception handling" does not. */
const AFTER_EXCEPTION =
  /^exception(s?\W+(to|for|C-\d+|((is|are|was|were|has been) )?(granted|needed|required|requested|accepted|approved|recorded))\b|\s*($|[^\w\s-]|- )| (from|on|until|by|because|since|as|and|under|applies)\b)/i;
const THROWN =
  /\b(throw|rais|catch|caught|handl|unhandled|uncaught|runtime|log)\w*\s+([\w`]+\s+){0,2}$/i;
const NEGATED = /(\b(no|not|never|without|nor)|n't)\s+([\w-]+\s+){0,2}$/i;

export function readRequirements(blocks: Block[]): Requirement[] {
  const requirements = new Map<string, Requirement>();
  let current: Requirement | undefined;
  for (const block of blocks) {
    const number = /^(?:ID:?\s*)?C-(\d+)\b/.exec(block.text)?.[1];
    if (number !== undefined) {
      const id = `C-${Number(number)}`;
      current = requirements.get(id) ?? { id, line: block.line, tableStakes: false };
      requirements.set(id, current);
    }
    if (!current) continue;
    const cell = block.cells[block.header.findIndex((name) => /^negotiable/i.test(name))];
    const answer = /(?<!-)negotiable\W+(yes|no)\b/i.exec(cell ? `negotiable ${cell}` : block.text);
    if (answer) current.negotiable ??= answer[1].toLowerCase() === "yes";
    current.tableStakes ||= /table.stakes/i.test(block.text);
  }
  return [...requirements.values()];
}

export function readOptions(section: Section, decision: Block[], ids: string[]): Option[] {
  const parts = sectionsOf({ blocks: section.blocks, lines: [] }).filter(({ heading }) =>
    heading.depth === section.heading.depth + 1 &&
    (OPTION_NUMBER.test(heading.text) || !/compliance|matrix|evaluation|compar/i.test(heading.text))
  );
  const owned = new Set(parts.flatMap(({ heading, blocks }) => [heading, ...blocks]));
  const forAll = section.blocks.filter((block) => !owned.has(block) && ALL_OPTIONS.test(block.text))
    .flatMap((block) => judgementsIn(block, ids));
  const picked = optionNumber(decision.find(({ kind }) => kind === "paragraph")?.text ?? "");
  const marked = parts.filter(({ heading, blocks }) =>
    CHOSEN_MARK.test(heading.text) || blocks.some(({ text }) => /^why chosen\b/i.test(text))
  );
  return parts.map((part, at) => {
    const { heading, blocks } = part;
    const number = optionNumber(heading.text);
    const names = (cell: string): boolean =>
      number !== undefined && optionNumber(cell) !== undefined
        ? optionNumber(cell) === number
        : cell !== "" && heading.text.toLowerCase().includes(cell.toLowerCase());
    return {
      label: number === undefined ? `option ${at + 1} of the list` : `Alternative ${number}`,
      line: heading.line,
      baseline: number === "0" || BASELINE.test(heading.text),
      chosen: marked.length > 0 ? marked.includes(part) : number !== undefined && number === picked,
      real: !heading.text.includes(GAP) && blocks.some(({ text }) => isWritten(text)),
      judgements: [
        ...forAll,
        ...section.blocks.flatMap((block) => matrixJudgements(block, names)),
        ...blocks.filter((block) => block.cells !== block.header)
          .flatMap((block) => judgementsIn(block, ids)),
      ],
    };
  });
}

function optionNumber(text: string): string | undefined {
  return OPTION_NUMBER.exec(text)?.[1].toUpperCase();
}

function isWritten(text: string): boolean {
  return !saysNothing(text) && !/\bTODO\b/.test(text);
}

function requirementIds([, first, last = first]: RegExpMatchArray): string[] {
  const length = Number(last) - Number(first) + 1;
  return Array.from({ length }, (_, step) => `C-${Number(first) + step}`);
}

/** The cells about one option, whichever way round the table is. */
function matrixJudgements(row: Block, names: (cell: string) => boolean): Judgement[] {
  if (row.cells === row.header) return [];
  return row.cells.flatMap((cell, at) => {
    const [across, down] = [plain(row.header[at]), plain(row.cells[0])];
    const about = names(down) ? across : names(across) ? down : "";
    const [id] = [...about.matchAll(REQUIREMENT)].flatMap(requirementIds);
    if (at === 0 || id === undefined || cell === "" || /\b(TODO|TBD)\b|^\?$/.test(cell)) return [];
    const verdict = /^no\b(?! exception)/i.test(cell) ? "fails" : strongest(verdictsIn(cell));
    return verdict ? [{ requirement: id, verdict, line: row.line }] : [];
  });
}

/** Reads "Fails C-2 but passes C-1, C-3" as well as "C-2: fails". */
export function judgementsIn(block: Block, ids: string[]): Judgement[] {
  if (block.kind === "code") return [];
  const { line } = block;
  // A sentence's remark in brackets, "Fails C-2 (it breaks retries)", judges nothing itself.
  const text = plain(block.text).replace(/\((?![^)]*(C-\d|exception))[^)]*\)/g, "");
  return text.split(/[.;] | but /).filter(isWritten).flatMap((clause) => {
    const verdicts = verdictsIn(clause);
    const named = [...clause.matchAll(REQUIREMENT)];
    const general = ALL_REQUIREMENTS.test(clause) && verdicts.length > 0 && named.length === 0;
    return [
      ...general ? ids.map((id): Judgement => ({ requirement: id, verdict: "passes", line })) : [],
      ...named.flatMap((match, at) => {
        const after = verdicts.filter(({ index }) => index > match.index);
        const own = after.filter(({ index }) => index < (named[at + 1]?.index ?? Infinity));
        const before = verdicts.filter(({ index }) => index < match.index).slice(-1);
        const verdictLeads = verdicts[0]?.index < named[0].index;
        const found = verdictLeads
          ? [...before, ...at === named.length - 1 ? own.filter(isException) : []]
          : [...after.slice(0, 1), ...own];
        const verdict = strongest(found);
        return verdict
          ? requirementIds(match).map((id) => ({ requirement: id, verdict, line }))
          : [];
      }),
    ];
  });
}

type Found = { index: number; verdict: Judgement["verdict"] };

function isException({ verdict }: Found): boolean {
  return verdict === "exception";
}

function verdictsIn(text: string): Found[] {
  const isAboutCode = ({ 0: word, index }: RegExpExecArray): boolean =>
    /^exception/i.test(word) && !NEGATED.test(text.slice(0, index)) &&
    (!AFTER_EXCEPTION.test(text.slice(index)) || THROWN.test(text.slice(0, index)));
  const matches = [...text.matchAll(VERDICT), ...text.matchAll(ANSWER)];
  return matches.filter((match) => !isAboutCode(match)).sort((a, b) => a.index - b.index).map(
    ({ index, groups }) => {
      const stated = groups?.fails ? "fails" : groups?.exception ? "exception" : "passes";
      return { index, verdict: NEGATED.test(text.slice(0, index)) ? "passes" : stated };
    },
  );
}

/** "C-1: passes, as nothing breaks" passes, and "passes by exception" is an exception. */
function strongest(found: Found[]): Judgement["verdict"] | undefined {
  return found.some(isException) ? "exception" : found[0]?.verdict;
}
