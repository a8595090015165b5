// How a scope that a reviewer types is read, and compared with the old one.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { inScope } from "../../lib/base/globs.ts";
import { pathOnlyIn } from "../../lib/model/rules/scope_change.ts";
import { readScope } from "../../lib/views/shared/narrowing.ts";

Deno.test("quotes, semicolons and spaces in braces are read as they were meant", () => {
  for (
    const typed of [
      "a/**; b/**",
      '"a/**", "b/**"',
      "'a/**' 'b/**'",
      '"a/**, b/**"',
      '["a/**","b/**"]',
      "“a/**”;`b/**`;",
      '"a/**, b/**',
    ]
  ) assert.deepEqual(readScope(typed, []).scope, ["a/**", "b/**"], typed);
  assert.deepEqual(readScope('src/{a, b}/**, !"src/a/old"', []).scope, [
    "src/{a,b}/**",
    "!src/a/old",
  ]);
  assert.deepEqual(readScope("odd;name/**", ["odd;name/**"]).scope, ["odd;name/**"]);
});

Deno.test("a scope that would bind nothing cannot be signed", () => {
  for (const typed of ["src/{a", "../src", "src/a/**, !src/**", "!**"]) {
    assert.ok(readScope(typed, []).fault, typed);
  }
  for (const typed of ["", "!docs/**", "src/**, !src/a/**", "*.ts, !*.test.ts"]) {
    assert.equal(readScope(typed, []).fault, undefined, typed);
  }
});

Deno.test("a scope is called wider whenever a file would be newly bound", () => {
  const globs =
    "src/** src/a/** src/a src/{a,b}/** src/*/x.ts src/**/*.ts *.ts *.test.ts **/a/** lib/** src/a/x.ts";
  const glob = fc.constantFrom(...globs.split(" ").flatMap((one) => [one, one, `!${one}`]));
  const scope = fc.array(glob, { maxLength: 3 });
  const files = ["", "src/", "src/a/", "src/b/", "src/c/", "src/c/a/", "lib/", "lib/a/", "doc/a/"]
    .flatMap((folder) => ["x.ts", "y.ts", "y.test.ts", "z.md"].map((name) => folder + name));
  fc.assert(
    fc.property(scope, scope, (old, next) => {
      const isWider = files.some((file) => inScope(next, file) && !inScope(old, file));
      if (isWider) assert.ok(pathOnlyIn(next, old));
    }),
    { numRuns: 3000 },
  );
  for (const typed of ["src/a/**", "src/**/*.ts", "src/**, !src/a/**", "src/{a,b}/x.ts"]) {
    assert.match(readScope(typed, ["src/**"]).comparison, /^Narrower/, typed);
  }
});
