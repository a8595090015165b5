import assert from "node:assert/strict";
import { dirname, join, relative, resolve, spelledLike, within } from "../../lib/base/path.ts";

const SHARE = "\\\\server\\team";

Deno.test("a drive's root and a share stay what they are", () => {
  const cases = [
    [resolve("c:\\"), "C:/"],
    [resolve("C:\\shop", ".."), "C:/"],
    [resolve("C:\\shop", "\\other"), "C:/other"],
    [resolve("C:\\shop", "d:\\other"), "D:/other"],
    [resolve("\\\\?\\C:\\shop"), "C:/shop"],
    [resolve(SHARE, "..", "shop"), `${SHARE}/shop`],
    [resolve("\\\\?\\UNC\\server\\team\\shop"), `${SHARE}/shop`],
    [resolve("C:/shop", "//server/team/shop"), `${SHARE}/shop`],
    [resolve("/shop", "//tmp/a/b"), "/tmp/a/b"],
    [dirname("C:/shop"), "C:/"],
    [dirname("C:/"), "C:/"],
    [dirname(`${SHARE}/`), `${SHARE}/`],
    [join("C:/", ".git"), "C:/.git"],
    [join(`${SHARE}/`, ".git"), `${SHARE}/.git`],
    [relative("C:/shop", "C:/"), ".."],
    [within("C:/", "C:/src/a.ts"), "src/a.ts"],
    [within(`${SHARE}/`, "\\\\SERVER\\team\\src"), "src"],
    [within("C:/", "D:/src"), undefined],
    [within(`${SHARE}/`, "\\\\server\\other\\src"), undefined],
  ];
  assert.deepEqual(cases.map(([found]) => found), cases.map(([, right]) => right));
});

Deno.test("a path takes the spelling of the folders that it shares with another", () => {
  assert.equal(spelledLike("C:/Work/Shop", "C:/WORK/shop/SRC", true), "C:/Work/Shop/SRC");
  assert.equal(spelledLike("C:/Work/Shop", "C:/play/shop", true), "C:/play/shop");
  assert.equal(spelledLike("/Work", "/work/a", false), "/work/a");
  assert.equal(spelledLike("/private/var/t/shop", "/var/t/shop", false), "/private/var/t/shop");
  assert.equal(spelledLike("/private/var/t/shop", "/variety", false), "/variety");
});
