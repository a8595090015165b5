// The build refuses code that would act otherwise in the bundle than from source.
import assert from "node:assert/strict";
import { stop } from "esbuild";
import { surprisesIn } from "../../tools/bundle/surprises.ts";
import { Repo } from "../support/repo.ts";

const OTHER = `
  export const names: string[] = [];
  export const settings = { level: 1 };
  export const LIMITS = { items: 3 };
  export function register(name) { return names.push(name); }
  export function raise() { settings.level++; }
  export function now() { return Date.now(); }
  export function double(list) { const out = []; list.forEach((n) => out.push(n * 2)); return out; }
  function counter() { let count = 0; return () => ++count; }
  export const next = counter();
  export class Tally { count = 0; bump() { return ++this.count; } }
  export const tally = new Tally();`;

const REFUSED = {
  "export let count = 0; export function bump() { count++; }": /exported variable changes/,
  "let a = 0; export { a as b }; export const f = () => [a] = [1];": /exported variable changes/,
  "export var a; export function f() { for (a of [1]); }": /exported variable changes/,
  "register('a');": /may only declare/,
  "for (const name of ['a']) register(name);": /may only declare/,
  'import "./other.ts";': /never evaluated/,
  "const unused = register('a');": /changes names/,
  "export const all = ['a'].map(register);": /changes names/,
  "export const all = ['a'].map((name) => names.push(name));": /changes names/,
  "export class A { static { settings.level = 2; } }": /changes settings/,
  "export const patched = Array.prototype.last = () => 1;": /changes Array/,
  "export const merged = Object.assign(settings, { level: 2 });": /changes settings/,
  "export const level = settings.level;": /uses settings, which changes/,
  "export const id = next();": /uses next, which changes/,
  "export const id = tally.bump();": /uses tally, which changes/,
  "export const started = now();": /uses Date/,
  "export const started = new Date();": /uses Date/,
  "export const folder = (() => Deno.cwd())();": /uses Deno/,
  "export const loaded = await import('./other.ts');": /waits/,
  "export const where = () => import.meta.url;": /import\.meta/,
  "export const home = () => process.env.HOME;": /process/,
  "export const load = (name) => import(name);": /literal path/,
};

const KEPT = [
  "export const limits = double([LIMITS.items]), epoch = new Date(0);",
  "let cache; export const cached = () => cache ??= now() + settings.level;",
  "export const table = { add: () => register('a'), get level() { return settings.level; } };",
  "export class Clock { started = now(); constructor() { raise(); } }",
  "export const own = new Tally();",
];

Deno.test("the build names code that lazy loading would change, and passes the rest", async () => {
  using folder = await Repo.create({ init: false });
  folder.write("other.ts", OTHER);
  const imports = "double, LIMITS, names, next, now, raise, register, settings, tally, Tally";
  const findings = async (code) => {
    folder.write("tried.ts", `import { ${imports} } from "./other.ts";\n${code}`);
    return await surprisesIn(folder.root, ["other.ts", "tried.ts"]);
  };
  try {
    for (const [code, reason] of Object.entries(REFUSED)) {
      const found = (await findings(code)).filter((line) => line.startsWith("tried.ts: "));
      assert.match(`${found}`, reason, code);
    }
    for (const code of KEPT) assert.deepEqual(await findings(code), [], code);
  } finally {
    await stop();
  }
});
