import { describe, expect, test } from "vitest";
import { MddError } from "../../src/core.js";
import { faults, run } from "./support.js";

const print = async (code, ...rest) => (await run({ "a.ejs": `[<%= ${code} %>]` }, {}, ...rest)).a.slice(1, -1);

test.each([
  ["XMLHttpRequest2", "xmlHttpRequest2 XmlHttpRequest2 xml_http_request2 xml-http-request2 XML_HTTP_REQUEST2"],
  ["  fox & geese!", "foxGeese FoxGeese fox_geese fox-geese FOX_GEESE"],
  ["MAX_SIZE", "maxSize MaxSize max_size max-size MAX_SIZE"],
  ["größeÜber", "größeÜber GrößeÜber größe_über größe-über GRÖSSE_ÜBER"],
  ["将棋 3d", "将棋3D 将棋3D 将棋_3_d 将棋-3-d 将棋_3_D"],
  [null, "    "],
])("the cases of %j", async (text, expected) => {
  const cases = "[camelCase, pascalCase, snakeCase, kebabCase, constantCase]";
  expect(await print(`${cases}.map((to) => to(${JSON.stringify(text)})).join(" ")`)).toBe(expected);
});

test.each([
  ['upperFirst("aB c") + lowerFirst("AB C")', "AB caB C"],
  ['indent("a\\n\\nb\\n")', "  a\n\n  b\n"],
  ['indent("a\\n\\nb", " * ")', " * a\n *\n * b"],
  ['indent("", 4)', ""],
  ['ocl("books.pages->sum()")', "9"],
  ["root.books.map((book) => ocl('pages > 0', book))", "false,true"],
  ["[root, root.books[0]].map((one) => ocl('oclIsKindOf(Book)', one))", "false,true"],
  ["ocl('Book.allInstances()->select(title = wanted)', root, { wanted: 'Emma' })[0].pages", "9"],
  ["[1, 'a'].map((x) => ocl('x + x', root, { x }))", "2,aa"],
  ["diagram(metamodel, { format: 'mermaid' }).includes('class Book')", "true"],
  ["ocl('self.toUpper()', 'abc')", "ABC"],
])("%s", async (code, text) => {
  expect(await print(code)).toBe(text);
});

test("OCL may use the definitions of the project's constraints", async () => {
  const more = { "shop.ocl": "context Shop def: size : Integer = books->size()" };
  expect(await print("ocl('size')", more, { constraints: ["shop.ocl"] })).toBe("2");
});

test.each([
  ['\n<%= ocl("books->select(b | b.pgaes > 1)") %>', /^t\/a.ejs:2:30 .*Did you mean 'pages'/],
  ["<%= ocl(`books\n  ->frist()`) %>", /^t\/a.ejs:2:5 .*Did you mean 'first'/],
  ['\n<%= ocl("bo" + "oks.titel") %>', /^t\/a.ejs:2:5 .*Did you mean 'title'/],
  ['<%= ocl("books->at(7)") %>', /^t\/a.ejs:1:\d+ .*7/],
  ['<%= ocl("title", root.bok) %>', /^t\/a.ejs:1:5 ocl\(\) was given undefined for 'self'/],
  ["<%= camelCase(root.nmae) %>", /^t\/a.ejs:1:5 This helper was given undefined/],
])("the fault in %j is placed", async (template, fault) => {
  expect(await faults({ "a.ejs": template })).toEqual([expect.stringMatching(fault)]);
});

describe("a domain's helpers", () => {
  const diagnostics = [{ severity: "error", code: "mine", message: "No." }] as const;
  const refuse = () => {
    throw new MddError(diagnostics, "usage");
  };
  const domains = [{ folder: "file:///domain/", templateHelpers: async () => ({ answer: 42, refuse }) }];

  test("are names in each template", async () => {
    expect(await print("answer", {}, { domains })).toBe("42");
  });

  test("keep their own errors", async () => {
    await expect(print("refuse()", {}, { domains })).rejects.toMatchObject({ diagnostics, kind: "usage" });
  });
});
