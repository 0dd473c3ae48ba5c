import { describe, expect, test } from "vitest";
import { Ecore, equals, validate } from "../../../src/core.js";
import { brief, failureOf, workspaceWith } from "../../support/workspace.js";
import { LIBRARY } from "./sample.js";

const parse = (text: string): any => workspaceWith().parse(text, { name: "a.emf" });
const find = (declarations: string, path: string) => parse(`package p; ${declarations}`).find(`//${path}`);
const member = (text: string) => find(`class A { ${text} }`, "A/x");

describe("packages", () => {
  test.each([
    ["package a.b;", { name: "a.b", nsURI: "a.b", nsPrefix: "" }],
    ['@namespace(uri="urn:a", prefix="x") package a;', { nsURI: "urn:a", nsPrefix: "x", eAnnotations: [] }],
    ["@NameSpace(URI=urn.a) package ~class;", { name: "class", nsURI: "urn.a", nsPrefix: "" }],
  ])("%s", (text, expected) => {
    expect(parse(text).root).toMatchObject(expected);
  });
});

describe("members", () => {
  test.each([
    ["", 0, 1],
    ["[?]", 0, 1],
    ["[]", 0, -1],
    ["[*]", 0, -1],
    ["[+]", 1, -1],
    ["[3]", 3, 3],
    ["[2..5]", 2, 5],
    ["[2..*]", 2, -1],
    ["[0..?]", 0, -2],
  ])("the multiplicity '%s'", (text, lowerBound, upperBound) => {
    expect(member(`attr int${text} x;`)).toMatchObject({ lowerBound, upperBound });
  });

  test.each([
    ["readonly volatile transient attr int x;", { changeable: false, volatile: true, transient: true }],
    ["unsettable derived id attr int x;", { unsettable: true, derived: true, iD: true }],
    ["!unique !ordered !readonly attr int x;", { unique: false, ordered: false, changeable: true }],
    ["!resolve val A x;", { resolveProxies: false, containment: true }],
    ["ref A x;", { resolveProxies: true, containment: false }],
    ["attr int x = -5;", { defaultValueLiteral: "-5" }],
    ["attr boolean x = true;", { defaultValueLiteral: "true" }],
    ["attr char x = '\"';", { defaultValueLiteral: '"' }],
    ['attr String x = "a\\nb";', { defaultValueLiteral: "a\\nb" }],
    ["op void x();", { eType: null }],
  ])("%s", (text, expected) => {
    expect(member(text)).toMatchObject(expected);
  });

  test("overloaded operations each keep their own types", () => {
    const { eOperations } = find("class A { op int f(String a); op long f(Date a) throws A; }", "A");
    const types = eOperations.map((one) =>
      [one.eType, one.eParameters[0].eType, ...one.eExceptions].map(({ name }) => name),
    );
    expect(types).toEqual([
      ["EInt", "EString"],
      ["ELong", "EDate", "A"],
    ]);
  });

  test("an opposite may be declared later, and is set only where it is named", () => {
    const model = parse("package p; class A { ref B#a b; } class B { ref A a; }");
    expect(model.find("//A/b").eOpposite).toBe(model.find("//B/a"));
    expect(model.find("//B/a").eOpposite).toBeNull();
  });
});

describe("classifiers", () => {
  test("literals count on from the last number", () => {
    expect(find("enum E { a; b = 5; c; }", "E").eLiterals.map(({ value }) => value)).toEqual([0, 5, 6]);
  });

  test("a map entry has an attribute for a data type and a reference for a class", () => {
    const entry = find("class A {} mapentry M : String -> A[*];", "M");
    expect(entry.instanceClassName).toBe("java.util.Map$Entry");
    expect(entry.eAttributes.map(({ name }) => name)).toEqual(["key"]);
    expect(entry.eReferences).toMatchObject([{ name: "value", upperBound: -1, containment: false }]);
  });

  test.each([
    ["transient datatype A : a.B$C;", { serializable: false, instanceClassName: "a.B$C" }],
    ['datatype A : "a.B<c.D>";', { instanceClassName: "a.B", instanceTypeName: "a.B<c.D>" }],
    ['datatype A : "";', { instanceClassName: null }],
    [
      "interface A : a.B<? extends C, D> {}",
      { interface: true, abstract: false, instanceTypeName: "a.B<? extends C, D>" },
    ],
  ])("%s", (text, expected) => {
    expect(find(text, "A")).toMatchObject(expected);
  });

  test("generic types are kept only where a plain link says less", () => {
    const xml = parse("package p; class A<T> { ref A<? super T> x; ref A y; }").toText({ format: "xml" });
    expect(xml).toContain('name="y" eType="#//A"');
    expect(xml).toMatch(
      /<eGenericType eClassifier="#\/\/A">\s*<eTypeArguments>\s*<eLowerBound eTypeParameter="#\/\/A\/T"/,
    );
  });
});

describe("names of types", () => {
  const NESTED =
    "class Date {} class Top {} package a { class Top {} package b { class Deep {} } class User { op %s x(); } }";
  test.each([
    ["Top", "//a/Top"],
    ["b.Deep", "//a/b/Deep"],
    ["a.b.Deep", "//a/b/Deep"],
    ["~Date", "//Date"],
  ])("%s is %s", (name, path) => {
    const model = parse(`package p; ${NESTED.replace("%s", name)}`);
    expect(model.find("//a/User/x").eType).toBe(model.find(path));
  });

  test.each([
    ["Date", Ecore.EDate],
    ["Integer", Ecore.EIntegerObject],
    ["EBigDecimal", Ecore.EBigDecimal],
    ["ecore.EByteArray", Ecore.EByteArray],
  ])("%s is Ecore's", (name, type) => {
    expect(find(NESTED.replace("%s", name), "a/User/x").eType).toBe(type);
  });
});

describe("annotations", () => {
  const annotationsOf = (element) =>
    element.eAnnotations.map(({ source, details }) => [source, ...details.map(({ key, value }) => `${key}=${value}`)]);

  test("labels stand for sources, whatever their case", () => {
    const text =
      '@genmodel(a="say \\"hi\\"", "b c"=d.e) @EmfaticAnnotationMap(mine="urn:m") @Mine @"urn:x"() class A {}';
    expect(annotationsOf(find(text, "A"))).toEqual([
      ["http://www.eclipse.org/emf/2002/GenModel", 'a=say "hi"', "b c=d.e"],
      ["http://www.eclipse.org/emf/2004/EmfaticAnnotationMap", "mine=urn:m"],
      ["urn:m"],
      ["urn:x"],
    ]);
  });

  test("literals and parameters take them on either side", () => {
    expect(annotationsOf(find("enum E { @a x = 1 @b; }", "E/x"))).toEqual([["a"], ["b"]]);
    expect(annotationsOf(member("op void x(@a int y @b);").eParameters[0])).toEqual([["a"], ["b"]]);
  });
});

describe("imports", () => {
  const OTHER = '@namespace(uri="urn:other", prefix="o") package other; class B {}';

  test.each([
    ['import "sub/other.emf";', "other.B", "sub/other.emf#//B"],
    ['import "urn:other";', "other.B", "urn:other#//B"],
    ['import o = "sub/other.emf";', "o.B", "sub/other.emf#//B"],
  ])("%s", async (statement, type, link) => {
    const workspace = workspaceWith({
      "a.emf": `package p; ${statement} class A extends ${type} {}`,
      "sub/other.emf": OTHER,
    });
    const model: any = await workspace.load("a.emf");
    expect(model.find("//A").eSuperTypes[0].name).toBe("B");
    expect(model.toText({ format: "xml" })).toContain(`eSuperTypes="${link}"`);
  });

  test("two files may import each other", async () => {
    const workspace = workspaceWith({
      "a.emf": 'package a; import "b.emf"; class A { ref b.B#a b; }',
      "b.emf": 'package b; import "a.emf"; class B { ref a.A#b a; }',
    });
    const [a, b]: any[] = [await workspace.load("a.emf"), await workspace.load("b.emf")];
    expect(a.find("//A/b").eOpposite).toBe(b.find("//B/a"));
    expect([...validate(a), ...validate(b)]).toEqual([]);
  });

  test("a type in a missing file stays a link, which fails validation", () => {
    const model = parse('package p;\nimport "gone.ecore";\nclass A { ref some.sub.B#back b; }');
    expect(brief(model.diagnostics)).toEqual(["2:8 missing-import"]);
    expect(model.toText({ format: "xml" })).toMatch(
      /eType="ecore:EClass gone.ecore#\/\/sub\/B"\s+eOpposite="gone.ecore#\/\/sub\/B\/back"/,
    );
    expect(brief(validate(model))).toEqual(["3:15 unresolved-link", "3:26 unresolved-link"]);
  });
});

describe("problems", () => {
  test.each([
    ["clas A {}", "2:1 syntax", "Did you mean 'class'?"],
    ["class A { atr int x; }", "2:11 syntax", "Did you mean 'attr'?"],
    ["class A { attr String id; }", "2:23 syntax", "Write ~id."],
    ["class A { attr int x }", "2:21 syntax", "Expected ';' after 'x'."],
    ["class A { attr double x = -1.5; }", "2:28 syntax", 'Write "-1.5".'],
    ["class A { attr String x = 'abc'; }", "2:27 syntax", 'Write "abc".'],
    ["class A { attr A x = red; }", "2:22 syntax", "double quotes"],
    ["class A { attr int x;", "2:22 syntax", "Expected '}', but the file ends."],
    ["enum E { a, b }", "2:11 syntax", "Expected ';'"],
    ['@doc(text="open) class A {}', "2:11 syntax", "never closed"],
    ["class A { attr int x;\nclass B {}\nclass C {}", "3:1 syntax", "Expected '}', but found 'class'."],
    ["class A { attr x : int; }", "2:18 syntax", "The type comes before the name"],
    ["class A { attr int x[*]; }", "2:21 syntax", "The multiplicity comes after the type"],
    ["enum E {\nid; }", "3:1 syntax", "Write ~id."],
    ["/* open", "2:1 syntax", "never closed"],
    ["class A { attr Strng x; }", "2:16 unknown-type", "Did you mean 'String'?"],
    ["class A { ref B x; } package q { class B {} }", "2:15 unknown-type", "Did you mean 'q.B'?"],
    ["class A { ref A#nxt x; ref A next; }", "2:17 unknown-feature", "Did you mean 'next'?"],
    ["class A { attr A x; }", "2:16 wrong-type", "Write 'ref'"],
    ["class A extends String {}", "2:17 wrong-type", "extends only classes"],
    ["class A {} enum A {}", "2:17 duplicate-name", "on line 2"],
    ["class A<T> { op <T> void f(); }", "2:18 duplicate-name", "'T'"],
    ["class A { attr int[2147483648] x; }", "2:20 invalid-value", "too large"],
    [`class A { ref ${"A<".repeat(100_000)}`, "2:214 too-deep", "100 deep"],
  ])("case %#", async (text, place, words) => {
    const problems = await failureOf(() => parse(`package p;\n${text}`));
    expect(brief(problems)).toEqual([place]);
    expect(`${problems[0].message} ${problems[0].hint}`).toContain(words);
  });

  test("a keyword after a missing ';' is not taken for a name", async () => {
    const problems = await failureOf(() => parse("package p; class A { attr int a attr int b; }"));
    expect(problems.map(({ message, hint }) => [message, hint])).toEqual([
      ["Expected ';', but found 'attr'.", undefined],
    ]);
  });

  test("all syntax errors are reported", async () => {
    const text = "package p;\nclass A {\n  attr int a\n  attr b;\n  ref A c;\n}\nclass {}\nenum E { x = -1; }";
    expect(brief(await failureOf(() => parse(text)))).toEqual([
      "3:13 syntax",
      "4:9 syntax",
      "7:7 syntax",
      "8:14 syntax",
    ]);
  });

  test("what is ignored gets a warning", () => {
    const model = parse('@namespace(url="a")\npackage p;\n@a(k="1", k="2")\nclass A { id ref A[*..2] x; }');
    expect(brief(model.diagnostics)).toEqual([
      "1:12 unknown-key",
      "3:11 duplicate-key",
      "4:11 useless-modifier",
      "4:23 useless-bound",
    ]);
  });

  test("validation points at the value at fault", () => {
    const model = parse('package p;\nclass A {\n  attr int[3..2] x = "many";\n}');
    expect(brief(validate(model))).toEqual(["3:11 invalid-bounds", "3:22 invalid-default"]);
  });
});

test.each(["\r\n", "\r"])("a byte-order mark, %j and tabs change nothing, not even a long string", async (lineEnd) => {
  const text = LIBRARY.replace("Books, and", "Books,\nand");
  const saved = `\ufeff${text.replaceAll("\n", lineEnd).replaceAll("  ", "\t")}`;
  expect(equals((await workspaceWith({ "a.emf": saved }).load("a.emf")).root, parse(text).root)).toBe(true);
});
