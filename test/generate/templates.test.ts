import { describe, expect, test } from "vitest";
import { failureOf } from "../support/workspace.js";
import { faults, run } from "./support.js";

describe("printing", () => {
  const cases = [
    ["nothing is escaped", "<%= root.name %> <%- root.books[0].title %>", "A&B List<T>"],
    ["an unset feature is nothing", "[<%= root.motto %>]", "[]"],
    ["zero and false are something", "<%= root.books[0].pages %> <%= false %>", "0 false"],
    ["a control line leaves nothing", "a\n  <% if (true) { %>  \nb\n\t<% } %>\nc\n", "a\nb\nc\n"],
    ["so do several tags, and a comment", "<% if (true) { %> <%# why %><% } %>\na\n", "a\n"],
    ["so does a tag of several lines", "a\n<%\nconst b = 1; // one\n%>\n<%= b %>\n", "a\n1\n"],
    ["so does the last line", "a\n<% %>", "a\n"],
    ["blank lines stay", "<% %>\n\na\n\n<% %>\n\n", "\na\n\n\n"],
    ["a tag within a line leaves the line", " <% if (true) { %>a<% } %> \nb", " a \nb"],
    ["a line that prints nothing stays", "a\n<%= null %>\nb", "a\n\nb"],
    ["a control tag beside an output tag leaves the line", "<% %><%= 1 %>\n<%= 2 %><% %>\n", "1\n2\n"],
    ["EJS's own trimming works", "<%= 1 -%>\n2 <%_ ; _%> \n3", "123"],
    ["so do its escapes", '<%% a %%> \\n "b"', '<% a %> \\n "b"'],
    ["an expression may end in a semicolon or a comment", "<%= 1; %><%= 2 // two %>", "12"],
    [
      "the model and its metamodel are at hand",
      '<%= model.allOf("Book").length %> <%= metamodel.nsURI %>',
      "2 urn:shop",
    ],
  ];

  test.each(cases)("%s", async (_, template, text) => {
    expect(await run({ "a.ejs": template })).toEqual({ a: text });
  });

  test.each(cases)("with a BOM and CRLF, %s", async (_, template, text) => {
    expect(await run({ "a.ejs": `\ufeff${template.replaceAll("\n", "\r\n")}` })).toEqual({ a: text });
  });

  test("the model's text is never read as a template", async () => {
    expect(await run({ "a.ejs": "<% root.name = '<' + '%= 1 %' + '> $&' %><%= root.name %>" })).toEqual({
      a: "<%= 1 %> $&",
    });
  });
});

describe("files", () => {
  test("each template file gives one, unless it is an include or prints only white space", async () => {
    const files = {
      "a.txt.ejs": "a",
      "sub dir/b.ejs": "b",
      ".env.ejs": "c",
      "_c.ejs": "d",
      "_d/e.ejs": "e",
      "f.ejs": " \n",
      "g.txt": "g",
    };
    expect(await run(files)).toEqual({ "a.txt": "a", "sub dir/b": "b", ".env": "c" });
  });

  test("file() takes the text that its function returns, unless that prints some", async () => {
    const template = "<% file('b', () => include('_b')); file('c', () => { %>c<% return 'd' }) %>";
    expect(await run({ "a.ejs": template, "_b.ejs": "b" })).toEqual({ b: "b", c: "c" });
  });

  test.each([
    ["<% file('b', async () => {}) %>", "1:4 The function of file() cannot be async."],
    [
      "<% include('_b', { c: 1 }) %>",
      "1:3 The text of this include would be lost. To print it, start the tag with <%=.",
    ],
    ["<% import b from 'b' %>", "Import it in helpers.mjs."],
    ["<% require('b') %>", "Import it in helpers.mjs."],
  ])("%s is answered", async (template, fault) => {
    expect(await faults({ "a.ejs": template, "_b.ejs": "b" })).toEqual([expect.stringContaining(fault)]);
  });

  test("file() nests, and may be empty", async () => {
    const template = "1<% file('./x//y', () => { %>2<% file('x\\\\z', () => {}) %>3<% }) %>4";
    expect(await run({ "a.ejs": template })).toEqual({ a: "14", "x/y": "23", "x/z": "" });
  });

  test.each([
    ["../up", "leads out of the output folder"],
    ["x/../../up", "leads out of the output folder"],
    ["/root", "leads out of the output folder"],
    ["C:/root", "leads out of the output folder"],
    ["", "names no file"],
    ["x/", "names no file"],
    ["x\ny", "holds a control character"],
    ["ü".repeat(128), "has a name of more than 255 bytes"],
    [".mdd-generated.json", "is that of the generator's own record"],
    ["dir/taken", "is given twice"],
    ["dir/Taken", "differs only in case from 'dir/taken'"],
    ["dir", "needs one name for both a file and a folder"],
    ["dir/taken/x", "needs one name for both a file and a folder"],
  ])("the path %j %s", async (path, reason) => {
    const [fault] = await faults({
      "a.ejs": `<% file("dir/taken", () => {}) %>\n<% file(${JSON.stringify(path)}, () => {}) %>`,
    });
    expect(fault).toMatch(/^t\/a.ejs:2:4 The path/);
    expect(fault).toContain(reason);
  });
});

describe("includes", () => {
  test("one sees the values that it is given, and names others from its own place", async () => {
    const files = {
      "a.ejs": "(<%- include('_x/b', { n: 1 }) %>)",
      "_x/b.ejs": "<%= n %><%- include('../_c.ejs') %>",
      "_c.ejs": "<%= n %><%= root.name %>",
    };
    expect(await run(files)).toEqual({ a: "(11A&B)" });
  });

  test.each([
    ["x\n\ny\n", "{\n  x\n\n  y\n}"],
    ["x", "{\n  x\n}"],
    ["", "{\n}"],
  ])("on a line of its own, %j takes that line's place and indentation", async (included, text) => {
    expect(await run({ "a.ejs": "{\n  <%- include('_b') %>\n}", "_b.ejs": included })).toEqual({ a: text });
  });
});

describe("faults", () => {
  test.each([
    ["\n<%= root.nmae %>", "2:5 Class 'Shop' has no feature 'nmae'. Did you mean 'name'?"],
    ["<%- root.books[1]?.titel %>", "1:5 Class 'Book' has no feature 'titel'. Did you mean 'title'?"],
    ["<%= root.books.title %>", "1:5 'root.books.title' is undefined. It is read from a list."],
    ["<%= [][0] %>", "1:5 '[][0]' is undefined."],
    ["<%= { a: 1 } %>", "1:5 '{ a: 1 }' is an object that has no text."],
    ["<%= Promise.resolve(1) %>", "1:5 'Promise.resolve(1)' is a promise."],
    ["<%= root.books.map((b) => b.titel) %>", "1:5 'root.books.map((b) => b.titel)' is a list with an item"],
    ["<% if (1) { %>\n<% } %>\n<% else { %>\n<% } %>", "3:4 Unexpected token 'else'. Write <% } else { %>"],
    ["<%= root.eClass %>", "1:5 'root.eClass' is a function."],
    ["a\n<% for (const b of root.boks) { %>\n<% } %>", "2:25 root.boks is not iterable. Did you mean 'books'?"],
    ["<%\nconst a = 1;\n  roto.name;\n%>", "3:3 roto is not defined. Did you mean 'root'?"],
    ["\n\n<% throw new Error('No books.') %>", "3:10 No books."],
    ["a\n  <% if (true) {\n<% } %>", "2:3 This tag is not closed."],
    ["<%= %>", "1:4 This tag prints nothing."],
    ["a\n<%\nlet a;\n  let b c;\n%>\nb", "4:3 Unexpected identifier"],
    ["a\n<%= 'b %>", "2:5 Invalid or unexpected token."],
    ["<% f(1,\n2) %>\n<% if (true { %>\n<% } %>", "3:4 Unexpected token '{'."],
    ["a\n<%= root.name + %>\nb", "2:17 Unexpected token ')'."],
    ["<% if (true) { %>\na\n", "2:2 The template's brackets do not match."],
    ["a\n<% } %>\n", "2:8 The template's brackets do not match."],
    ["<% file('b', () => { %>\n<% if (1) %>\n<% } %>\n<% }) %>", "3:4 The template's brackets do not match."],
    ["<%= JSON.stringify(root.nmae) %>", "1:5 'JSON.stringify(root.nmae)' is undefined. Did you mean 'name'?"],
    ["<% file('b') %>", "1:4 file() takes a path and a function."],
    ["<%- include('b') %>", "1:5 The template has no file 'b.ejs'. Did you mean 'a'?"],
    ["<%- include('a') %>", "1:5 Includes nest more than 500 deep."],
  ])("%j", async (template, fault) => {
    expect(await faults({ "a.ejs": template })).toEqual([expect.stringContaining(`t/a.ejs:${fault}`)]);
  });

  test("one in an include has that file's line", async () => {
    const found = await faults({ "a.ejs": "<%- include('_b') %>", "_b.ejs": "\n\n<% root.motto.trim() %>" });
    expect(found).toEqual([expect.stringMatching(/^t\/_b.ejs:3:\d+ Cannot read properties of null.*not set is null/)]);
  });

  test("endless recursion is one too", async () => {
    expect(await faults({ "a.ejs": "\n<% const f = () => f(); f() %>" })).toEqual([
      expect.stringMatching(/^t\/a.ejs:2:\d+ Maximum call stack/),
    ]);
  });

  test("each file's is reported", async () => {
    expect(await faults({ "a.ejs": "<%= root.a %>", "b.ejs": "fine", "c.ejs": "<%= root.c %>" })).toHaveLength(2);
  });

  test("a folder of includes alone is no template", async () => {
    expect(await failureOf(() => run({ "_a.ejs": "a" }))).toMatchObject([{ code: "empty-template" }]);
  });
});

describe("template.json", () => {
  const settings = { package: { default: "p", pattern: "[a-z]+", description: "It is one word." }, note: {} };
  const files = {
    "template.json": JSON.stringify({ settings }),
    "a.ejs": "<%= settings.package %>/<%= settings.note %>",
  };

  test.each([
    [{}, "p/"],
    [{ package: undefined }, "p/"],
    [{ package: "q", note: "n" }, "q/n"],
  ])("the settings %j give %s", async (given, text) => {
    expect(await run(files, given)).toEqual({ a: text });
  });

  test("an unknown setting and a bad value are both reported", async () => {
    expect(await faults(files, { pakage: "q", package: "q r", constructor: "" })).toEqual([
      "The template has no setting 'pakage'. Did you mean 'package'?",
      "The setting 'package' cannot be 'q r'. It is one word.",
      "The template has no setting 'constructor'. It has 'package' and 'note'.",
    ]);
  });

  test.each([
    ['{ "setings": {} }', "1:3 There is no setting 'setings'. Did you mean 'settings'?"],
    ['{ "settings": { "a": {\n"defualt": "" } } }', "2:1 There is no setting 'defualt'. Did you mean 'default'?"],
    ['{ "settings": { "a": { "pattern": "(" } } }', "1:35 '(' is no regular expression."],
    ['{ "metamodels": "shop" }', "1:3 Expected a value of type array here."],
  ])("%s is refused", async (manifest, fault) => {
    expect(await faults({ "template.json": manifest, "a.ejs": "a" })).toEqual([`t/template.json:${fault}`]);
  });

  test.each(["Shop", "urn:shop"])("a metamodel may be named as %s", async (name) => {
    expect(await run({ "template.json": `{ "metamodels": ["other", "${name}"] }`, "a.ejs": "a" })).toEqual({ a: "a" });
  });

  const forLists = { "template.json": '{ "metamodels": ["other", "list"] }', "a.ejs": "<%= root.items %>" };

  test("a model of another metamodel is transformed first", async () => {
    const project = {
      "list.emf": '@namespace(uri="urn:list", prefix="list") package list; class List { attr String[*] items; }',
      "transformations/Shop2List.atl": `module Shop2List; create OUT : list from IN : shop;
        rule Shop2List { from s : shop!Shop to t : list!List (items <- s.books->collect(b | b.title)) }`,
    };
    expect(await run(forLists, {}, project)).toEqual({ a: "List<T>,Emma" });
  });

  test("or refused, if no transformation leads there", async () => {
    expect(await failureOf(() => run(forLists))).toMatchObject([
      { message: "The template 't' takes a model of 'other' or 'list', but this is one of 'shop'." },
    ]);
  });
});
