// Rewrites one ES module chunk as the body of a function, for the loader in bundle.ts.
import { type Identifier, type Literal, parse, type Program } from "acorn";
import { ancestor, simple } from "acorn-walk";
import { transform } from "esbuild";
import MagicString from "magic-string";

export interface Chunk {
  /** It sees `module` and `require`, and names other chunks by number. */
  body: string;
  /** The chunks that it imports, other than on demand. */
  imports: number[];
}

function syntaxOf(code: string, sourceType: "module" | "script"): Program {
  return parse(code, { ecmaVersion: "latest", sourceType });
}

export async function toChunk(source: string, numberOf: (name: string) => number): Promise<Chunk> {
  const code = new MagicString(source);
  const imports: number[] = [];
  const exported: string[] = [];
  simple(syntaxOf(source, "module"), {
    ImportDeclaration({ start, end, specifiers, source: from }): void {
      // Such an import is only there to fix the order of side effects, and we have none.
      if (specifiers.length === 0) return void code.remove(start, end);
      const number = numberOf(from.value as string);
      imports.push(number);
      code.update(from.start, from.end, `"#${number}"`);
    },
    ImportExpression({ start, end, source: from }): void {
      code.update(
        start,
        end,
        `Promise.resolve(require("#${numberOf((from as Literal).value as string)}"))`,
      );
    },
    // esbuild's own way to export would repeat half a kilobyte of helpers in every chunk.
    ExportNamedDeclaration({ start, end, specifiers }): void {
      const nameOf = (name: Identifier | Literal): string => (name as Identifier).name;
      exported.push(...specifiers.map((one) => `${nameOf(one.exported)}:${nameOf(one.local)}`));
      code.remove(start, end);
    },
  });
  const { code: body } = await transform(`${code}\nmodule.exports={${exported}};`, {
    format: "cjs",
    target: "es2022",
    minify: true,
    // Even a look at `process` makes Deno load its Node layer, which takes longer than we do.
    define: { process: "undefined" },
  });
  return { body: body.replace(/\brequire\("#(\d+)"\)/g, "require($1)"), imports };
}

/** Has the chunk call `ran("name")`, and each of its functions `ran("name:offset")`. */
export function traced(body: string, name: string): string {
  const code = new MagicString(body);
  simple(syntaxOf(body, "script"), {
    Function({ start, body: inner }): void {
      const call = `ran("${name}:${start}")`;
      if (inner.type === "BlockStatement") code.appendLeft(inner.start + 1, `${call};`);
      else code.prependRight(inner.start, `(${call},`).appendLeft(inner.end, ")");
    },
  });
  return `ran("${name}");${code}`;
}

/**
 * Puts the wanted functions, by offset, in parentheses, which V8 takes as a sign to compile them at once. Deno's code cache
 * holds only what was compiled before the program ran, and loading from it is several times cheaper.
 */
export function compiledAhead(body: string, isWanted: (offset: number) => boolean): string {
  const code = new MagicString(body);
  const hoisted: [number, number][] = [];
  ancestor(syntaxOf(body, "script"), {
    Function({ type, id, start, end }, _, ancestors): void {
      if (!isWanted(start)) return;
      const parent = ancestors.at(-2) as { type: string; method?: boolean; kind?: string };
      const isMethod = parent.type === "MethodDefinition" ||
        (parent.type === "Property" && (parent.method || parent.kind !== "init"));
      if (type !== "FunctionDeclaration" && !isMethod) {
        code.prependRight(start, "(").appendLeft(end, ")");
      } else if (parent.type === "Program") {
        code.prependRight(start, `var ${id!.name}=(`).appendLeft(end, ");");
        hoisted.push([start, end]);
      }
    },
  });
  // A declaration can be called from above, so its variable has to be set first.
  const declarations = hoisted.map(([start, end]) => code.slice(start, end)).join("");
  for (const [start, end] of hoisted) code.update(start, end, ";", { overwrite: true });
  return declarations + code;
}
