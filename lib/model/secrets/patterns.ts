// The shapes of credentials. Every pattern is linear: a repetition is bounded, or it stops where
// the next attempt would start, or nothing after it can fail.

/** Where a secret lies in a text. */
export interface Span {
  start: number;
  end: number;
}

/**
 * Regex source for something that every hit holds, to spare clean text the full patterns. A regex
 * engine is quick to find a `word` of four or more characters in exact case, and an `ending`, which
 * stops at one of `-_:=.@` and ignores case. One alternation of both kinds costs twice as much.
 */
export type Hint = { word: string; ending?: never } | { ending: string; word?: never };

export interface SecretPattern {
  name: string;
  hint: Hint;
  find(text: string): Iterable<Span>;
}

/** A pattern whose secret is the match of `regex`, if `accept` agrees. */
function shape(
  name: string,
  hint: Hint,
  regex: RegExp,
  accept: (match: RegExpMatchArray) => boolean = () => true,
): SecretPattern {
  return {
    name,
    hint,
    *find(text: string): Iterable<Span> {
      for (const match of text.matchAll(regex)) {
        if (accept(match)) yield { start: match.index, end: match.index + match[0].length };
      }
    },
  };
}

const hasDigit = (text: string): boolean => /\d/.test(text);
const isMixed = (text: string): boolean =>
  hasDigit(text) && /[a-z]/.test(text) && /[A-Z]/.test(text);

/** Tells a key from a hyphenated name, such as `sk-learn-adapter` or the run of `sk-worker`. */
function isSkKey(match: RegExpMatchArray): boolean {
  const body = match[1];
  if (/[A-Za-z0-9]{16}/.test(body) || (body.length >= 20 && isMixed(body))) return true;
  const before = match.input!.slice(Math.max(0, match.index! - 100), match.index);
  if (/run-\d{4}-\d\d-\d\d-[a-z0-9-]*$/.test(before)) return false;
  return body.split(/[-_]/).some((word) => word.length >= 12 && hasDigit(word));
}

/** A template, a variable or a mask where a value would stand. */
const PLACEHOLDER =
  /^(?:[$#]?\{|\$\(|\$[A-Za-z_]\w*$|\$env:|%\w+%|%s$|%\(|<|\[?redacted|(?:x{3,8}|\W*)$|your[_-])/i;

/** Names that say where a value is kept: constants, paths, members, calls and the ledger's IDs. */
const REFERENCES = [
  /^[A-Z]+(?:_[A-Z]+\d?)+$/,
  /^(?:~|\.{1,2})?(?:\/[a-z_.-]+)+\/?$/,
  /^(?:[A-Za-z_]{1,30}(?:\.|::|\?\.))+[A-Za-z_]{1,40}$/,
  /^[&*]?[A-Za-z_][A-Za-z_.:]{0,60}[([<](?!\w*[)\]>]\w)/,
  /^(?:[DT]-\d{4}-\d\d-\d\d-|T-[0-9a-f]{32}$|run-\d{4}-\d\d-\d\d|arn:|env:|[a-z]+:\/\/)/,
];

/** Words that describe a credential: its type, its state or how it is hashed. */
const DESCRIPTION = new RegExp(
  "^(?:null|nil|none|undefined|true|false|yes|no|empty|unset|string|str|text|bytes|await|new|" +
    "required|optional|hashed|encrypted|hidden|masked|omitted|removed|rotated|disabled|enabled|" +
    "bearer|argon2(?:id|i|d)?|bcrypt|scrypt|pbkdf2|oauth2?|base64(?:url)?|ed25519|uuidv?\\d|" +
    "(?:sha|aes|hmac|rsa|[hre]s|u?int)-?\\d{2,4}(?:-[a-z]{3})?|\\d{1,4}-[a-z]+|\\d{1,4}(?:min|ms))$",
  "i",
);

const FIELD_HINT = "(?:word|wd|phrase|secret|token|key|key_base)[\\\\\"'`*\\s]{0,44}[:=]";
const FIELD = "(?:(pass(?:word|wd|phrase)|pwd)|secret(?:[_-]?key(?:_base)?)?|token|" +
  "(?:api|access|private|account)[_ -]?key)";
const ASSIGNMENT = new RegExp(
  `${FIELD}(?:\\\\?["'\`]|\\*\\*)?([ \\t]{0,40}(?::=|=>|={1,3}|:(?!:))(?:\\*\\*(?= ))?[ \\t]{0,40})` +
    `(?:\\\\?(["'])|\`)?`,
  "gi",
);
const FIELD_NAME = new RegExp(`${FIELD}$`, "i");

/** How a value follows its field's name. Prose uses a colon, and settings use the others. */
type Binding = "quoted" | "equals" | "last word" | "prose";

function isLiteral(value: string, binding: Binding, isPassword: boolean): boolean {
  if (PLACEHOLDER.test(value) && !/^[^\p{ASCII}\p{P}]/u.test(value)) return false;
  if (DESCRIPTION.test(value) || REFERENCES.some((pattern) => pattern.test(value))) return false;
  if (isPassword && binding !== "prose") return true;
  if (/^\d+$/.test(value)) return value.length >= (isPassword ? 4 : 8);
  if (binding === "quoted" || binding === "equals") return value.length >= 6;
  // A numbered name, such as the design token color-primary-500.
  if (/^(?:[a-z]{1,12}-){2,6}\d{1,4}$/.test(value)) return false;
  if (binding === "last word" && value.length >= 16) return true;
  return (value.length >= 6 && hasDigit(value) && /[a-z]/i.test(value)) || /[a-z]{20}/i.test(value);
}

/** Whether a JSON member gives a literal to a field such as `password` or `api_key`. */
export function isSecretMember(key: string, value: string): boolean {
  const field = FIELD_NAME.exec(key);
  return field !== null && isLiteral(value.slice(0, JUDGED), "quoted", field[1] !== undefined);
}

/** A value is judged by this many characters, which keeps `token=token=…` linear. */
const JUDGED = 120;
const VALUES: Record<string, RegExp> = {
  '"': /^(?![\s,\]}])(?:[^"\\\r\n]|\\(?!"))*/,
  "'": /^(?![\s,\]}])[^'\r\n]*/,
  "": /^(?:[^\s"'`\\]|\\(?![nrt"]))*/,
};

function bindingOf(operator: string, quote: string, after: string): Binding {
  if (quote) return "quoted";
  if (/^(?:=|\s+:?=\s+)$/.test(operator)) return "equals";
  return operator.includes(":") && /^[ \t]*(?:$|[\r\n])/.test(after) ? "last word" : "prose";
}

function* findAssignments(text: string): Iterable<Span> {
  let covered = 0;
  for (const match of text.matchAll(ASSIGNMENT)) {
    if (match.index < covered) continue;
    const [whole, password, operator, quote = ""] = match;
    const start = match.index + whole.length;
    const head = text.slice(start, start + JUDGED);
    const written = VALUES[quote].exec(head)?.[0] ?? "";
    // What follows a separator is the next setting, and closing punctuation is the sentence's.
    const value = quote ? written : written.replace(/(?<=.)[;&,].*|[.:?)\]}]{1,4}$/, "");
    const binding = bindingOf(operator, quote, head.slice(value.length));
    if (!isLiteral(value, binding, password !== undefined)) continue;
    covered = start + VALUES[quote].exec(text.slice(start, start + 0x40000))![0].length;
    yield { start, end: covered };
  }
}

export const ASSIGNMENT_NAME = "secret-assignment";

/** The most specific first, since the first hit gives the name. */
export const SECRET_PATTERNS: readonly SecretPattern[] = [
  shape(
    "private-key",
    { word: "PRIVATE KEY" },
    /-----BEGIN[ A-Z0-9]{0,40}PRIVATE KEY(?: BLOCK)?-----(?:(?:(?!-----)[^])*?-----END[ A-Z0-9]{0,60}-----|(?:(?:\s|\\[nr]){0,8}[A-Za-z0-9+/=]{16,}){0,500})/g,
  ),
  shape(
    "aws-access-key",
    { word: "AKIA|ASIA|ABIA|ACCA" },
    /(?:AKIA|(?<![A-Z])(?:ASIA|ABIA|ACCA))[A-Z0-9]{16,}/g,
  ),
  shape(
    "github-token",
    { ending: "gh[pousr]_|github_" },
    /ghs_\d{1,20}_[\w-]{8,}(?:\.[\w-]+){0,2}|gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}/g,
  ),
  shape(
    "gitlab-token",
    { ending: "gl[a-z]{2,5}-" },
    /(?<![A-Za-z0-9])gl(?:pat|dt|rt|rtr|cbt|ptt|oas|ft|imt|agent|wt|soat|ffct)-[\w-]{20,}(?:\.\w+){0,2}/g,
  ),
  shape(
    "slack-token",
    { ending: "xox[a-z]-|xapp-|xwfp-" },
    /(?:xoxe\.)?(?:xox[abcdeoprs]|xapp|xwfp)-([A-Za-z0-9-]{10,})/g,
    (match) => /\d|[A-Za-z]{10}/.test(match[1].replace(/^(?:[a-z]{1,15}-)+[a-z]{1,15}$/, "")),
  ),
  shape(
    "slack-webhook",
    { ending: "hooks\\.slack\\." },
    /hooks\.slack\.com\/(?:services|workflows|triggers)\/[A-Za-z0-9/]{20,}/g,
  ),
  shape("sk-api-key", { ending: "sk-" }, /(?<![A-Za-z0-9])sk-([\w-]{12,})/g, isSkKey),
  shape(
    "stripe-key",
    { ending: "[sr]k_|whsec_" },
    /(?<![A-Za-z0-9])(?:[sr]k_(?:live|test)_[A-Za-z0-9]{10,}|whsec_[A-Za-z0-9+/=]{20,})/g,
  ),
  shape(
    "google-credential",
    { word: "AIza|ya29|AQ\\.." },
    /AIza[\w-]{30,}|(?<![A-Za-z0-9])(?:ya29\.[\w.-]{20,}|AQ\.[\w-]{40,})/g,
  ),
  shape("npm-token", { ending: "npm_" }, /npm_[A-Za-z0-9]{30,}/g),
  shape(
    "jwt",
    { word: "eyJ." },
    /eyJ[\w-]{5,}(\.[\w-]{2,}\.[\w-]*)?/g,
    (match) => match[1] !== undefined,
  ),
  shape(
    "connection-string",
    { ending: "@" },
    /(?<=:\/\/)[^\s:/"[]{0,200}:([^\s/"]+|(?!\d+[/?#])[^\s@"]{1,128})(?=@[\w[$<{/])/g,
    (match) => !PLACEHOLDER.test(match[1]),
  ),
  shape(
    "authorization-header",
    { word: "arer |ARER |Basic " },
    /(?<=\b(?:[Bb]earer|BEARER) )[\w.~+/=-]{20,}|(?<=[Aa]uthorization["']?: ["']?Basic )[\w+/=]{12,}/g,
    (match) => isMixed(match[0]) || /[A-Za-z0-9]{20}|=$/.test(match[0]),
  ),
  { name: ASSIGNMENT_NAME, hint: { ending: FIELD_HINT }, find: findAssignments },
];
