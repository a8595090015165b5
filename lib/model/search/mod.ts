// Ranked search. One command asks one question, so a single pass costs less than any index.
import { shorten } from "../../base/text.ts";
import { isLive } from "../decision.ts";
import { isDecision, latestFirst, type Subject, titleOf } from "../subjects.ts";
import { FIELD_WEIGHTS, type FieldName, searchable, type Visit, visitFields } from "./fields.ts";
import { fold } from "./similarity.ts";
import { bestMatch, idsIn, prefilter, queryTerms, type Term } from "./terms.ts";

export interface SearchHit {
  subject: Subject;
  /** The text that matches best, and the words around the match. */
  field: FieldName;
  excerpt: string;
  /** False if it has only some of the query's words. */
  complete: boolean;
}

export interface SearchResult {
  /** Best first. */
  hits: SearchHit[];
  /** How many there are, whatever the limit. */
  total: number;
}

interface Candidate {
  subject: Subject;
  /** For each term, the weight of the fields that have it. */
  weights: number[];
}

interface Scored {
  candidate: Candidate;
  score: number;
}

export const DEFAULT_SEARCH_LIMIT = 20;
/** A match that lacks words is kept while it covers more than this share of what the best covers. */
const LEAST_COVERAGE = 0.45;
const EXCERPT = { before: 40, length: 160 };

function fieldReader(query: string): (subject: Subject, visit: Visit) => void {
  // Among thousands of random IDs, some start with "dead" or "2048".
  if (idsIn(query).length === 0) return visitFields;
  return (subject, visit) => {
    visit("id", subject.id);
    visitFields(subject, visit);
  };
}

function scan(subjects: Iterable<Subject>, query: string, terms: Term[]): Candidate[] {
  const read = fieldReader(query);
  const candidates: Candidate[] = [];
  let weights: number[] | undefined;
  const mayMatch = prefilter(terms);
  const visit: Visit = (field, whole) => {
    if (!mayMatch.test(whole)) return;
    const text = searchable(field, whole);
    const folded = fold(text);
    for (let index = 0; index < terms.length; index++) {
      const match = bestMatch(terms[index], text, folded);
      if (!match) continue;
      weights ??= terms.map(() => 0);
      const weight = FIELD_WEIGHTS[field] * match.strength;
      // The best field counts in full and the rest a little, so that a long entry gains no rank.
      weights[index] = Math.max(weights[index], weight) + Math.min(weights[index], weight) / 10;
    }
  };
  for (const subject of subjects) {
    weights = undefined;
    read(subject, visit);
    if (weights) candidates.push({ subject, weights });
  }
  return candidates;
}

function isComplete({ weights }: Candidate): boolean {
  return !weights.includes(0);
}

/** Those that have every word of the query, in the order given. */
export function withAllWords(subjects: Iterable<Subject>, query: string): Subject[] {
  return scan(subjects, query, queryTerms(query)).filter(isComplete).map(({ subject }) => subject);
}

/** Of equal matches, what stands now comes before what has ended. */
function standing(subject: Subject): number {
  if (isDecision(subject)) return isLive(subject) ? 1 : 0.7;
  return subject.status === "dismissed" || subject.status === "resolved" ? 0.5 : 0.9;
}

function scoreAll(candidates: Candidate[], query: string, terms: Term[], among: number): Scored[] {
  // A word that few entries have tells more.
  const rarity = terms.map((_, index) =>
    Math.log(1 + among / (1 + candidates.filter(({ weights }) => weights[index] > 0).length))
  );
  const phrase = terms.length > 1 && fold(query).trim();
  let widest = 0;
  const scored = candidates.map((candidate) => {
    let [coverage, score] = [0, 0];
    candidate.weights.forEach((weight, index) => {
      if (weight > 0) coverage += rarity[index];
      score += rarity[index] * Math.sqrt(weight);
    });
    widest = Math.max(widest, coverage);
    if (phrase && isComplete(candidate) && fold(titleOf(candidate.subject)).includes(phrase)) {
      score *= 1.25;
    }
    return { candidate, coverage, score: score * coverage * standing(candidate.subject) };
  });
  return scored.filter(({ coverage }) => coverage > widest * LEAST_COVERAGE);
}

/** Best first. Thousands may match, so only those that can be among the first are put in order. */
function topOf(scored: Scored[], limit: number): Candidate[] {
  const least = new Float64Array(scored.map(({ score }) => score)).sort().at(-limit) ?? 0;
  return scored.filter(({ score }) => score >= least)
    .sort((a, b) => b.score - a.score || latestFirst(a.candidate.subject, b.candidate.subject))
    .slice(0, limit).map(({ candidate }) => candidate);
}

/** Folding may change a text's length, so a place in the folded text has to be traced back. */
function unfoldedIndex(text: string, foldedIndex: number): number {
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (fold(text.slice(0, middle)).length < foldedIndex) low = middle + 1;
    else high = middle;
  }
  return low;
}

function excerptAt(text: string, foldedIndex: number): string {
  const at = unfoldedIndex(text, foldedIndex);
  const cut = at > EXCERPT.before && text.length > EXCERPT.length;
  const from = cut ? `…${text.slice(at - EXCERPT.before).replace(/^\S{0,20}\s/, "")}` : text;
  return shorten(from.replace(/\s+/g, " ").trim(), EXCERPT.length).toWellFormed();
}

function hitOf(candidate: Candidate, query: string, terms: Term[]): SearchHit {
  const { subject } = candidate;
  let best = { worth: 0, field: "title" as FieldName, excerpt: "" };
  fieldReader(query)(subject, (field, whole) => {
    const text = searchable(field, whole);
    const folded = fold(text);
    const matches = terms.flatMap((term) => bestMatch(term, text, folded) ?? []);
    const worth = matches.length && matches.length * FIELD_WEIGHTS.id + FIELD_WEIGHTS[field];
    if (worth > best.worth) best = { worth, field, excerpt: excerptAt(text, matches[0].at) };
  });
  return { subject, field: best.field, excerpt: best.excerpt, complete: isComplete(candidate) };
}

/** Searches `subjects`, such as `allSubjects(snapshot)`, for a few words or a plain question. */
export function search(
  subjects: readonly Subject[],
  query: string,
  limit = DEFAULT_SEARCH_LIMIT,
): SearchResult {
  const terms = queryTerms(query);
  const scored = scoreAll(scan(subjects, query, terms), query, terms, subjects.length);
  return {
    hits: topOf(scored, limit).map((candidate) => hitOf(candidate, query, terms)),
    total: scored.length,
  };
}
