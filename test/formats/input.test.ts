import { describe, expect, test } from "vitest";
import { MAX_DEPTH } from "../../src/formats/limits.js";
import { treeWorkspace, treeXml } from "../support/tree.js";
import { brief, failureOf, textOf } from "../support/workspace.js";

const document = (encoding, value = "é€") => `<?xml version="1.0" encoding="${encoding}"?>\n${treeXml(`s="${value}"`)}`;
const latin1 = (text) => Buffer.from(text, "latin1");

async function load(content, name = "a.xmi") {
  const { workspace } = await treeWorkspace({ [name]: content });
  return { workspace, model: (await workspace.load(name)) as any };
}

describe("encodings", () => {
  test.each([
    ["UTF-8 with a mark", `\ufeff${document("UTF-8")}`],
    ["UTF-16", Buffer.from(`\ufeff${document("UTF-16")}`, "utf16le")],
    ["UTF-16, big-endian, without a mark", Buffer.from(document("UTF-16"), "utf16le").swap16()],
    ["Latin-1", latin1(document("ISO-8859-1", "é&#x20ac;"))],
    ["Windows-1252 under Java's name", latin1(document("Cp1252", "é\x80"))],
    ["Latin-9", latin1(document("ISO-8859-15", "é\xa4"))],
    ["ASCII, edited as UTF-8", document("ASCII")],
    ["an empty line first", `\n${document("UTF-8")}`],
  ])("%s is read, saved and read again", async (_, content) => {
    const { workspace, model } = await load(content);
    expect(model.root.s).toBe("é€");
    model.root.s += "ж😀";
    await model.save("b.xmi");
    expect(((await workspace.load("b.xmi")) as any).root.s).toBe("é€ж😀");
  });

  test("a comment that the encoding cannot hold turns the file into UTF-8", async () => {
    const { workspace, model } = await load(`${document("ASCII")}<!-- é -->`);
    await model.save();
    expect(textOf(workspace, "a.xmi")).toMatch(/encoding="UTF-8".*<!-- é -->/s);
  });

  test("a wrong declaration is an error at the first damaged character", async () => {
    expect(brief(await failureOf(() => load(latin1(document("UTF-8", "é")))))).toEqual([
      expect.stringMatching(/^2:\d+ encoding/),
    ]);
  });
});

test("XMI 1 is named as what it is", async () => {
  const [problem] = await failureOf(() => load("<XMI xmi.version = '1.2'><XMI.header/></XMI>"));
  expect(problem.message).toBe("mdd does not read XMI 1.");
});

describe("DOCTYPE", () => {
  const withDoctype = (subset, value) =>
    `<!DOCTYPE t:Node SYSTEM "unread.dtd" [${subset}]>\n${treeXml(`s="${value}"`)}`;
  const tenfold = Array.from({ length: 9 }, (_, at) => `<!ENTITY e${at + 1} "${`&e${at};`.repeat(10)}">`).join("");

  test("its entities and attribute defaults apply, and it is saved again", async () => {
    const { model } = await load(
      withDoctype('<!ENTITY a "x&#65;"><!ENTITY b "&a;&amp;"><!ATTLIST t:Node n CDATA "7">', "&b;"),
    );
    expect([model.root.s, model.root.n]).toEqual(["xA&", 7]);
    expect(model.toText()).toContain('<!DOCTYPE t:Node SYSTEM "unread.dtd" [');
  });

  test.each([
    ['<!ENTITY e SYSTEM "tree.emf">', "&e;", "external-entity"],
    ['<!ENTITY % e PUBLIC "a" "tree.emf">', "", "external-entity"],
    [`<!ENTITY e0 "x">${tenfold}`, "&e9;", "entity-expansion"],
    [`<!ENTITY e0 "x">${tenfold}`, "&e6;".repeat(20), "entity-expansion"],
    ['<!ENTITY e "&e;">', "&e;", "entity-expansion"],
  ])("case %# is refused", async (subset, value, code) => {
    expect((await failureOf(() => load(withDoctype(subset, value))))[0].code).toBe(code);
  });
});

describe("refusals", () => {
  test.each([
    ["a.xmi", "", "empty"],
    ["a.xcore", "package a", "Export Model"],
    ["a.xtext", "grammar a", "MWE2"],
    ["a.atl", "module a;", "mdd transform MODEL --with a.atl"],
    ["a.mydsl", "entity A {}", "Xtext"],
    ["a.archimate", "PK\x03\x04", "zip"],
    ["a.xmi", treeXml("", "<one>".repeat(MAX_DEPTH)), "200,000 levels"],
    ["a.json", "[".repeat(1_000_000), "200,000 levels"],
  ])("case %#: %s", async (name, content, words) => {
    const { message, hint, at } = (await failureOf(() => load(content, name))).at(-1) as any;
    expect(`${message} ${hint}`).toContain(words);
    expect(at.file).toBe(name);
  });

  test("a file past the size limit is not even read", async () => {
    const { workspace } = await treeWorkspace();
    workspace.host.stat = () => ({ isFolder: false, size: 2_000_000_001 });
    expect((await failureOf(() => workspace.load("huge.xmi")))[0].code).toBe("too-large");
  });

  test("reading stops when nearly everything is wrong", async () => {
    const problems = await failureOf(() => load(treeXml("", "<kdis/>".repeat(5000))));
    expect([problems.length, problems.at(-1)?.code]).toEqual([1001, "too-many-errors"]);
  });
});
