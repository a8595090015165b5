// Our modules as one program. There no two variables share a name with a top-level one, so a name
// says what it refers to.
import { type AnyNode, parse } from "acorn";
import { build, type Plugin } from "esbuild";

export interface Statement {
  /** The module that it came from. */
  path: string;
  node: AnyNode;
  text: string;
}

export interface OneScope {
  statements: Statement[];
  exported: Set<string>;
}

const ONLY_OUR_CODE: Plugin = {
  name: "only our code",
  setup({ onResolve }): void {
    onResolve({ filter: /./ }, ({ kind, path, with: { type } }) => {
      const isOurs = path.startsWith(".") && /\.[jt]s$/.test(path) && !type;
      if (isOurs && kind !== "dynamic-import") return undefined;
      return { external: true };
    });
  },
};

export async function inOneScope(folder: string, modules: string[]): Promise<OneScope> {
  const contents = modules.map((path, at) => `export * as module${at} from "./${path}";`).join("");
  const { outputFiles: [{ text: code }] } = await build({
    stdin: { contents, resolveDir: folder },
    absWorkingDir: folder,
    bundle: true,
    format: "esm",
    treeShaking: false,
    write: false,
    logLevel: "silent",
    plugins: [ONLY_OUR_CODE],
  });
  // esbuild starts each module with its path in a comment, and lists its exports in a call.
  const starts = [...code.matchAll(/^\/\/ (\S+)$/gm)];
  const scope: OneScope = { statements: [], exported: new Set() };
  for (const node of parse(code, { ecmaVersion: "latest", sourceType: "module" }).body) {
    const path = starts.findLast(({ index }) => index < node.start)?.[1];
    const text = code.slice(node.start, node.end);
    if (/^__export\(/.test(text)) {
      for (const [, name] of text.matchAll(/=> ([\w$]+)/g)) scope.exported.add(name);
    } else if (path && modules.includes(path) && !/^(?:import|export)\b[^(.]/.test(text)) {
      scope.statements.push({ path, node, text });
    }
  }
  return scope;
}
