// Which files are a project's own source code, and that code without its comments.

export type Language = "javascript" | "python" | "go" | "rust" | "java";

export interface Source {
  path: string;
  language: Language;
  /** Without comments and docstrings. */
  code: string;
  /** The same, with every string emptied too. */
  bare: string;
}

const LANGUAGES: [RegExp, Language][] = [
  [/\.[cm]?[jt]sx?$/, "javascript"],
  [/\.py$/, "python"],
  [/\.go$/, "go"],
  [/\.rs$/, "rust"],
  [/\.java$/, "java"],
];

/** Tests, samples, build output and hidden folders say nothing of the design. */
const SIDE_FOLDER =
  /(?:^|\/)(?:\.[^/]+|_*(?:tests?|testing|testdata|testFixtures|e2e|fixtures?|mocks?|examples?|samples?|bench|benches|benchmarks?|fuzz|docs?|dist|target|generated|migrations)_*)\//;
/** Below these, a folder named `example` or `test` is part of a package's name. */
const JAVA_PACKAGE = /(?<=\bsrc\/main\/java\/).*\//;
const SIDE_FILE =
  /(?:\.(?:spec|stories|min|d|config)|[._](?:tests?|generated|gen|pb|pb2|pb2_grpc)|(?:^|\/)(?:test_[^/]*|tests?|testing|conftest|setup)|Tests?)\.\w+$/;
const GENERATED = /@generated|generated.{0,80}do not edit|auto-?generated/is;

export function isSideline(path: string): boolean {
  return SIDE_FOLDER.test(path.replace(JAVA_PACKAGE, "")) || SIDE_FILE.test(path);
}

export function languageOf(path: string): Language | undefined {
  return isSideline(path) ? undefined : LANGUAGES.find(([pattern]) => pattern.test(path))?.[1];
}

const SLASH_COMMENTS = String.raw`\/\/.*|\/\*[^]*?(?:\*\/|$)`;
const LONG_STRINGS = String.raw`"""[^]*?"""|'''[^]*?'''`;
const STRINGS = String.raw`"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\.)*'`;
const BACKTICKS = String.raw`\x60(?:[^\x60\\]|\\[^])*\x60`;

/** What is dropped, and then the strings. Matching both at once keeps one from starting in the other. */
const PROSE: Record<Language, RegExp> = {
  javascript: new RegExp(`${SLASH_COMMENTS}|(${STRINGS}|${BACKTICKS})`, "g"),
  python: new RegExp(`#.*|${LONG_STRINGS}|(${STRINGS})`, "g"),
  go: new RegExp(`${SLASH_COMMENTS}|\`[^\`]*\`|(${STRINGS})`, "g"),
  // A lone quote starts a lifetime, and a file's unit tests come last.
  rust: new RegExp(
    String.raw`${SLASH_COMMENTS}|#\[cfg\(test\)\]\s*mod \w+ \{[^]*|("(?:[^"\\]|\\[^])*"|'\\?.')`,
    "g",
  ),
  java: new RegExp(`${SLASH_COMMENTS}|${LONG_STRINGS}|(${STRINGS})`, "g"),
};

/** Nothing for a file that says that it is generated. */
export function readSource(path: string, language: Language, raw: string): Source | undefined {
  if (GENERATED.test(raw.slice(0, 400))) return undefined;
  const text = raw.replaceAll("\r\n", "\n");
  const code = text.replace(PROSE[language], "$1");
  return { path, language, code, bare: code.replace(PROSE[language], '""') };
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Whether `path` is `folder` or lies in it. The top is "". */
export function isUnder(folder: string, path: string): boolean {
  return folder === "" || path === folder || path.startsWith(`${folder}/`);
}

/** `path`, then each folder above it, and last "". */
export function upwardFrom(path: string): string[] {
  return path === "" ? [""] : [path, ...upwardFrom(folderOf(path))];
}

/** The first group of each match. */
export function captures(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), (match) => match[1]);
}
