// What Eclipse's two engines do, where the other test files do not show it already.
import { describe, expect, test } from "vitest";
import { transform, validate } from "../../src/core.js";
import { failureOf, workspaceWith } from "../support/workspace.js";
import { BERLIN, FILES, HEADER, LIST, REFINING, run, runFile, sketch, TVM, ZOO } from "./support.js";

const ANIMAL = "rule Animal { from a : Zoo!Animal to i : List!Item (text <- a.name) }";
const zoo = (bindings: string, rest = "") =>
  `rule Zoo { from z : Zoo!Zoo to i : List!Item (text <- z.name, ${bindings}) ${rest} }`;
const ECORE = `xmlns:xmi="http://www.omg.org/XMI" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns:ecore="http://www.eclipse.org/emf/2002/Ecore"`;

describe("loading", () => {
  test("a metamodel that is given wins over the comments", async () => {
    const other = LIST.replace("urn:list", "urn:other");
    const text = `-- @path List=/p/list.emf\n-- @nsURI List=urn:list\n${HEADER}${ANIMAL}`;
    const { target } = await runFile(text, { "other.emf": other }, { metamodels: { List: "other.emf" } });
    expect(target.toText()).toContain('"urn:other"');
  });

  test.each([
    ["@path, through a project beside its own", "-- @path L=./mm/deep/x.emf", "work/mm/deep/x.emf"],
    ["@path, from far below the project", "-- @path L=/renamed/lib/x.emf", "work/app/lib/x.emf"],
    ["@path's file name", "-- @path L=/gone/x.emf", "elsewhere/far/x.emf"],
    ["@nsURI", "-- @nsURI L=urn:list", "elsewhere/far/x.emf"],
    ["its name, in a folder next to the file's", "", "work/app/a/b/c/metamodels/L.emf"],
    ["its name, anywhere", "", "elsewhere/far/l.emf"],
  ])("a metamodel is found by %s", async (_, comment, path) => {
    const atl = "work/app/a/b/c/d/t.atl";
    const text = `${comment}\nmodule t; create OUT : L from IN : Zoo; rule R { from z : Zoo!Zoo to i : L!Heading }`;
    const workspace = workspaceWith({ "zoo.emf": ZOO, "berlin.xmi": BERLIN, [path]: LIST, [atl]: text });
    const { target } = await transform(await workspace.load("berlin.xmi"), { with: atl });
    expect(target.root.eClass().name).toBe("Heading");
  });

  test("a metamodel of KM3 has several roots, no namespace, and primitives that are only named", async () => {
    const attribute = (name: string, type: string) =>
      `<eStructuralFeatures xsi:type="ecore:EAttribute" name="${name}" lowerBound="1" eType="/1/${type}"/>`;
    const types = ["Integer", "Boolean", "Double"].map(
      (name) => `<eClassifiers xsi:type="ecore:EDataType" name="${name}"/>`,
    );
    const { target } = await runFile(
      `module t; create OUT : Km from IN : Zoo;
       rule R { from z : Zoo!Zoo to b : Km!Box (size <- 2, size <- b.size + 1, open <- false, mass <- b.size / 2) }`,
      {
        "km.ecore": `<xmi:XMI ${ECORE}><ecore:EPackage name="km"><eClassifiers xsi:type="ecore:EClass" name="Box">
          ${attribute("size", "Integer")}${attribute("open", "Boolean")}${attribute("mass", "Double")}
          </eClassifiers></ecore:EPackage><ecore:EPackage name="PrimitiveTypes">${types.join("")}</ecore:EPackage></xmi:XMI>`,
      },
    );
    expect(target.toText()).toContain('size="3" mass="1.5"');
    expect(validate(target)).toEqual([]);
  });

  test("two metamodels are not taken for one because both have KM3's primitive types", async () => {
    const km3 = (name: string) => `<xmi:XMI ${ECORE}><ecore:EPackage name="${name}">
      <eClassifiers xsi:type="ecore:EClass" name="${name}Root"/></ecore:EPackage><ecore:EPackage name="PrimitiveTypes"/></xmi:XMI>`;
    const workspace = workspaceWith({
      "A.ecore": km3("A"),
      "B.ecore": km3("B"),
      "b.xmi": '<BRoot xmlns="B"/>',
      "t.atl": "module t; create OUT : B from IN : A;",
    });
    const problems = await failureOf(async () => transform(await workspace.load("b.xmi"), { with: "t.atl" }));
    expect(problems).toMatchObject([{ code: "wrong-metamodel" }]);
  });

  test("an input goes by its content, whatever its extension", async () => {
    const workspace = workspaceWith({ ...FILES, "berlin.ecore": BERLIN, "t.atl": HEADER + ANIMAL });
    expect((await transform(await workspace.load("berlin.ecore"), { with: "t.atl" })).target.roots).toHaveLength(3);
  });

  test("a class of a subpackage has a short name and a long one", async () => {
    const rule = 'rule R { from z : Zoo!Zoo to a : List!Leaf, b : List!"inner::Leaf" }';
    const { target } = await runFile(HEADER + rule, { "list.emf": `${LIST} package inner { class Leaf {} }` });
    expect(target.roots.map(String)).toEqual(["Leaf", "Leaf"]);
  });

  test("text that is no UTF-8 is read as Latin-1", async () => {
    expect((await runFile("", { "t.atl": Buffer.from("query q = 'é'; -- à", "latin1") })).value).toBe("é");
  });

  test("declared types are not checked", async () => {
    expect((await runFile("query q = let x : No!Such = 1 in let y : Boolean = 'a' in y + x;")).value).toBe("a1");
  });

  test("several roots are wrapped", async () => {
    expect((await run(ANIMAL)).target.toText()).toMatch(/<xmi:XMI [^>]*>\s*<list:Item text="Leo"/);
  });
});

describe("the engines differ in", () => {
  const lazy = (kind: string, rest = "", from = "a : Zoo!Animal") =>
    `${kind} rule L { from ${from} to i : List!Item (text <- 'l'), j : List!Item (text <- 'j') ${rest} }`;
  const leo = "z.animals->first()";

  test.each([
    [
      "when 'using' runs",
      `rule Zoo { from z : Zoo!Zoo using { t : List!Item = thisModule.resolveTemp(${leo}, 'i'); }
        to i : List!Item (text <- z.name, note <- t) } ${ANIMAL}`,
      "Berlin Leo Emu Tit",
      "Berlin(Leo) Emu Tit",
    ],
    [
      "when a 'do' block runs",
      zoo("note <- z.animals->first()", "do { i.text <- i.note.text.oclIsUndefined().toString(); }") + ANIMAL,
      "true(Leo) Emu Tit",
      "false(Leo) Emu Tit",
    ],
    [
      "asking a lazy rule's guard",
      zoo(`note <- thisModule.L(${leo})`) + lazy("lazy", "", "a : Zoo!Animal (false)"),
      "Berlin(l) j",
      "Berlin",
    ],
    ["asking a lazy rule's type", zoo("note <- thisModule.L(z)") + lazy("lazy"), "Berlin(l) j", "Berlin"],
    [
      "a lazy rule's result",
      zoo(`note <- thisModule.L(${leo})`) + lazy("lazy", "do { j; }"),
      "Berlin(l) j",
      "Berlin(j) l",
    ],
    [
      "which arguments of a unique lazy rule must be equal",
      zoo("items <- Sequence{thisModule.L('a', 1), thisModule.L('a', 2), thisModule.L('a', 2)}") +
        lazy("unique lazy", "", "s : String, n : Integer"),
      "Berlin(l) j",
      "Berlin(l l) j j",
    ],
    [
      "running a parent's 'do' block",
      `abstract rule A { from z : Zoo!Zoo to i : List!Item (text <- '') do { i.text <- i.text + 'a'; } }
       rule B extends A { from z : Zoo!Zoo to i : List!Item do { i.text <- i.text + 'b'; } }`,
      "b",
      "ab",
    ],
    [
      "reverse bindings",
      `${zoo("number <- 1")} rule K { from k : Zoo!Keeper to i : List!Item -> (k.refImmediateComposite().items) (text <- 'k') }`,
      "Berlin(k)",
      "Berlin k",
    ],
    [
      "mapsTo",
      `${zoo("items <- z.keepers")} rule K { from k : Zoo!Keeper to a : List!Item (text <- 'a'), b : List!Item mapsTo k (text <- 'b') }`,
      "Berlin(a) b",
      "Berlin(b) a",
    ],
    ["binding OclUndefined", zoo("text <- OclUndefined"), "Berlin", "?"],
    ["<:=", zoo(`note <:= ${leo}`) + ANIMAL, "Berlin(Leo) Emu Tit", "Berlin Leo Emu Tit"],
    [
      "resolving in 'do'",
      zoo("number <- 1", `do { i.note <- ${leo}; }`) + ANIMAL,
      "Berlin Leo Emu Tit",
      "Berlin(Leo) Emu Tit",
    ],
    ["whether allInstances() has targets", zoo("text <- List!Item.allInstances()->size().toString()"), "1", "0"],
  ])("%s", async (_, rules, onEmfvm, onEmftvm) => {
    expect([await sketch(rules), await sketch(rules, TVM + HEADER)]).toEqual([onEmfvm, onEmftvm]);
  });

  test("when the module's attributes are worked out", async () => {
    const rules = `helper def : b : Integer = 1.debug('b'); helper def : a : Integer = 2.debug('a');
      entrypoint rule Start() { do { 0.debug('start'); thisModule.a; } }`;
    expect((await run(rules)).logged).toEqual(["b: 1", "a: 2", "start: 0"]);
    expect((await run(rules, TVM + HEADER)).logged).toEqual(["start: 0", "a: 2"]);
  });

  test("binding a list in refining mode", async () => {
    const rule = `rule R { from z : Zoo!Zoo to y : Zoo!Zoo (keepers <- Sequence{k}), k : Zoo!Keeper (name <- 'Bob') }`;
    expect(await sketch(rule, REFINING)).toBe("Berlin(Leo Emu Tit Ann Bob)");
    expect(await sketch(rule, TVM + REFINING)).toBe("Berlin(Leo Emu Tit Bob) Ann");
  });

  test("a first target of another class in refining mode", async () => {
    const rule = "rule R { from b : Zoo!Bird (b.flies) to a : Zoo!Animal (name <- 'Ox') }";
    const last = async (header: string) => (await run(rule, header)).target.root.animals[2];
    expect(await last(REFINING)).toMatchObject({ name: "Ox", legs: 2, flies: true });
    expect(await last(TVM + REFINING)).toMatchObject({ name: "Ox", legs: 0 });
  });
});

describe("rules", () => {
  test.each([
    [
      "a unique lazy rule compares tuples by value",
      `${zoo("items <- Sequence{1, 1, 2}->collect(n | thisModule.L(Tuple{n = n}))")}
       unique lazy rule L { from t : TupleType(n : Integer) to i : List!Item (text <- t.n.toString()) }`,
      "Berlin(1 2)",
    ],
    [
      "a called rule's bindings resolve",
      `${zoo("note <- thisModule.C(z)")} ${ANIMAL} rule C(z : Zoo!Zoo) { to i : List!Item (text <- 'c', items <- z.animals) do { i; } }`,
      "Berlin(c(Leo Emu Tit))",
    ],
    [
      "a lazy rule's target stands for no source",
      `${zoo("see <- thisModule.L(z.keepers->first()), items <- z.keepers")} unique lazy rule L { from k : Zoo!Keeper to i : List!Item (text <- 'l') }`,
      "Berlin l",
    ],
    [
      "of two siblings that match, the first wins",
      `abstract rule A { from z : Zoo!Zoo to i : List!Item }
       rule B extends A { from z : Zoo!Zoo to i : List!Item (text <- 'b') }
       rule C extends A { from z : Zoo!Zoo to i : List!Item (text <- 'c') }`,
      "b",
    ],
    [
      "foreach deals out a collection, and as first target it is what the source resolves to",
      `${zoo("items <- z.keepers")}
       rule K { from k : Zoo!Keeper to all : distinct List!Item foreach (n in Sequence{1, 1}) (text <- Sequence{'a', 'b'}) }`,
      "Berlin(a b)",
    ],
    [
      "resolveTemp of no such target is OclUndefined",
      zoo("text <- thisModule.resolveTemp(z, 'no').toString()"),
      "OclUndefined",
    ],
    ["a unique feature ignores repeats", zoo("links <- Sequence{i, i}, text <- i.links->size().toString()"), "1"],
    ["an enum takes a string", zoo("tone <- 'loud', text <- i.tone.toString()"), "loud"],
  ])("%s", async (_, rules, expected) => {
    expect(await sketch(rules)).toBe(expected);
  });

  test("on EMFTVM, resolveTemp takes several sources as a Sequence", async () => {
    const rules = `${zoo("note <- thisModule.resolveTemp(Sequence{z, z.keepers->first()}, 'i')")}
      rule R { from z : Zoo!Zoo, k : Zoo!Keeper to i : List!Item (text <- k.name) }`;
    expect(await sketch(rules, TVM + HEADER)).toBe("Berlin(Ann)");
  });

  test("an enum literal is bound by its text or its name, and read as its text", async () => {
    const list = `<ecore:EPackage ${ECORE} name="list" nsURI="urn:why"><eClassifiers xsi:type="ecore:EClass" name="Item">
      <eStructuralFeatures xsi:type="ecore:EAttribute" name="tone" eType="#//Tone"/></eClassifiers>
      <eClassifiers xsi:type="ecore:EEnum" name="Tone"><eLiterals name="x"/><eLiterals name="y" value="1" literal="why"/></eClassifiers></ecore:EPackage>`;
    const { logged } = await runFile(
      `${HEADER} rule R { from z : Zoo!Zoo to a : List!Item (tone <- #y), b : List!Item (tone <- 'why')
        do { Sequence{a.tone = #why, a.tone = #y, a.tone = 'why', a.tone = b.tone}.debug(); } }`,
      { "why.ecore": list },
      { metamodels: { List: "why.ecore" } },
    );
    expect(logged).toEqual(["Sequence {true, false, false, true}"]);
  });

  test("the module's helper wins over a library's, which may have attributes", async () => {
    const library = "library lib; helper def : a : String = 'lib'; helper def : b : String = 'b';";
    const text = "query q = thisModule.a + thisModule.b; uses lib; helper def : a : String = 'own';";
    expect((await runFile(text, { "lib.atl": library })).value).toBe("ownb");
  });

  test("on EMFTVM, 'uses' brings a module's rules", async () => {
    const { target } = await runFile(`${TVM}${HEADER} uses base;`, { "base.atl": TVM + HEADER + ANIMAL });
    expect(target.roots).toHaveLength(3);
  });
});

describe("expressions", () => {
  const TIT = "Zoo!Animal.allInstances()->last()";

  test.each([
    ["", "OclUndefined.oclIsUndefined() and OclUndefined = OclUndefined", "true"],
    ["", "Sequence{OclUndefined}->size()", "1"],
    ["", "Sequence{1}.size() + 'ab'->size()", "3"],
    ["", `Sequence{${TIT}.weight, ${TIT}.friend}`, "Sequence {0.0, OclUndefined}"],
    ["", "Sequence{1, 3}->insertAt(2, 2)->at(2)", "2"],
    ["", "'hello'.substring(2, 3)", "el"],
    ["", "'a\\tb\\'\\\\\\n'", "a\tb'\\\n"],
    ["", "'abc'.toUpperCase().contains('BC')", "true"],
    ["", "'a' < 'b'", "true"],
    ["", "0.0001", "1.0E-4"],
    [
      "",
      "let m : Map(String, Integer) = Map{('a', 1)} in Sequence{m.including('b', 1).getValues(), m.getValues()}",
      "Sequence {Bag {1, 1}, Bag {1}}",
    ],
    ["", "Tuple{x = 1} = Tuple{x = 1}", "true"],
    ["", `${TIT}.zoo.refImmediateComposite()`, "OclUndefined"],
    ["", `${TIT}.refSetValue('legs', 3).legs`, "3"],
    ["", `${TIT}.eClass().name`, "Bird"],
    ["", `Zoo!Zoo.oclIsUndefined() or Ecore!EClass.allInstances()->exists(c | c.name = 'Keeper')`, "true"],
    [TVM, "Set{1, 2}->collect(i | 0)", "Bag{0, 0}"],
    [TVM, "Set{3, 1, 2}", "Set{3, 1, 2}"],
    [TVM, "-Sequence{1, 2}->max()", "-2"],
    [TVM, "'true'.toBoolean()", "true"],
    [TVM, `${TIT}.oclAsType(Zoo!Bird).flies`, "true"],
  ])("%s%s", async (head, expression, expected) => {
    expect((await runFile(`${head}query q = (${expression}).toString();`)).value).toBe(expected);
  });

  test("a pattern that would backtrack for ever is answered", async () => {
    const text = `'${"a".repeat(60)}! aab'`;
    const { value } = await runFile(
      `query q = Sequence{${text}.split('(a+)+b'), ${text}.regexReplaceAll('(a+)+b', '<$1>')};`,
    );
    expect(value).toEqual([[`${"a".repeat(60)}! `], `${"a".repeat(60)}! <aa>`]);
  });
});
