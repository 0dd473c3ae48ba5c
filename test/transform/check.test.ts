import { expect, test } from "vitest";
import { validateFiles } from "../../src/core.js";
import { workspaceWith } from "../support/workspace.js";
import { FILES, HEADER, LIST, REFINING, ZOO } from "./support.js";

const RULE = "rule R { from a : Zoo!Animal to i : List!Item (text <- a.name.debug()) }";

async function check(text: string) {
  const workspace = workspaceWith({ "zoo.emf": ZOO, "list.emf": LIST, "t.atl": text });
  const [{ diagnostics }] = await validateFiles(workspace, ["t.atl"]);
  return diagnostics.map(({ severity, code, at }) => `${severity} ${code} ${at?.column}`);
}

test.each([
  `${HEADER} ${RULE}`,
  `${REFINING} rule R { from a : Zoo!Animal in IN to drop }`,
  `${HEADER} helper def : fails : Integer = OclUndefined.size();`,
  `${HEADER} lazy rule R { from d : Zoo!Diet to i : List!Item (text <- d.toString()) }`,
  "query q = Zoo!Bird.allInstances()->collect(b | b.name);",
  "library l; helper context Zoo!Bird def : label : String = self.name;",
])("without an input, nothing is wrong with: %s", async (text) => {
  expect(await check(text)).toEqual([]);
});

test.each([
  [`${HEADER} rule R { from a §Zoo!Animal }`, "error syntax"],
  [`${HEADER} rule R { from a : Zoo!Animal to i : §List!Itme }`, "error unknown-class"],
  [`${HEADER} rule R { from a : Zoo!Animal to i : List!Item (§txet <- '') }`, "error unknown-feature"],
  [`${HEADER} rule R { from a : Zoo!Animal (a.§isBig()) to i : List!Item }`, "error unknown-helper"],
  [`${HEADER} rule R() { do { if (true) {} else if (thisModule.§S()) {} } }`, "error unknown-helper"],
  [`${HEADER} rule R() { do { thisModule.§count <- 1; } }`, "error unknown-helper"],
  [`${HEADER} rule R extends §S { from a : Zoo!Animal }`, "error unknown-rule"],
  ["module t; create OUT : Zoo from IN : §Other;", "error unknown-metamodel"],
  ["query q = §Other!Bird.allInstances();", "error unknown-metamodel"],
  ['query q = §"#native"!"java::util::Date".newInstance();', "warning unsupported"],
  ["library l; helper def : twice : Integer = 2 * thisModule.§once;", "warning unknown-helper"],
])("%s", async (text, found) => {
  expect(await check(text.replace("§", ""))).toEqual([`${found} ${text.indexOf("§") + 1}`]);
});

test("each file gets its own metamodel, though both call it by one name", async () => {
  const query = (feature: string) => `-- @path Zoo=zoo.emf\nquery q = Zoo!Zoo.allInstances()->first().${feature};`;
  const workspace = workspaceWith({
    "a/zoo.emf": ZOO,
    "a/q.atl": query("name"),
    "b/zoo.emf": ZOO.replace("attr String name;", "attr String title;"),
    "b/q.atl": query("title"),
  });
  expect(await validateFiles(workspace, ["a/q.atl", "b/q.atl"])).toMatchObject([{ valid: true }, { valid: true }]);
});

test("the ATL in a folder is not checked", async () => {
  const reports = await validateFiles(workspaceWith({ ...FILES, "t.atl": "module" }), ["."]);
  expect(reports.map(({ file }) => file)).toEqual(["berlin.xmi", "list.emf", "zoo.emf"]);
});
