import { describe, expect, test } from "vitest";
import { transform } from "../../src/core.js";
import { workspaceWith } from "../support/workspace.js";
import { FILES, failure, HEADER, REFINING, run, runFile, sketch, TVM } from "./support.js";

const ANIMAL = "rule Animal { from a : Zoo!Animal to i : List!Item (text <- a.name) }";
const zoo = (bindings: string, rest = "") =>
  `rule Zoo { from z : Zoo!Zoo to i : List!Item (text <- z.name, ${bindings}) ${rest} }`;

describe("matched rules", () => {
  test.each([
    ["resolve sources in bindings", zoo("items <- z.animals") + ANIMAL, "Berlin(Leo Emu Tit)"],
    ["make roots rule by rule", `${ANIMAL} ${zoo("number <- 1")}`, "Leo Emu Tit Berlin"],
    [
      "obey guards and see 'using'",
      `rule R { from a : Zoo!Animal (a.legs = 2) using { n : String = a.name; m : String = n + n; }
        to i : List!Item (text <- m) }`,
      "EmuEmu TitTit",
    ],
    [
      "match the product of several sources",
      `rule R { from k : Zoo!Keeper, a : Zoo!Animal (k.feeds->includes(a)) to i : List!Item (text <- k.name + a.name) }
       ${zoo("items <- thisModule.resolveTemp(Tuple{a = z.animals->at(2), k = z.keepers->first()}, 'i')")}`,
      "AnnLeo Berlin(AnnEmu)",
    ],
    [
      "reach a second target by resolveTemp",
      `${zoo("items <- z.animals->collect(a | thisModule.resolveTemp(a, 'second'))")}
       rule R { from b : Zoo!Bird to first : List!Item (text <- '1'), second : List!Item (text <- b.name) }`,
      "Berlin(Emu Tit) 1 1",
    ],
    [
      "leave resolution to others when nodefault",
      `${zoo("items <- z.animals")} nodefault rule R { from b : Zoo!Bird to i : List!Item (text <- 'n') } ${ANIMAL}`,
      "Berlin(Leo Emu Tit) n n",
    ],
    [
      "append, flatten, and skip OclUndefined",
      zoo("items <- z.animals->last(), items <- Sequence{OclUndefined, Sequence{z.animals}}") + ANIMAL,
      "Berlin(Tit Leo Emu)",
    ],
    ["clear first for <:=", zoo("items <- z.animals, items <:= z.animals->last()") + ANIMAL, "Berlin(Tit) Leo Emu"],
    ["keep a value for OclUndefined", zoo("text <- OclUndefined"), "Berlin"],
    ["take a collection's first for a single value", zoo("text <- Sequence{'a', 'b'}"), "a"],
    [
      "give a child to the last container",
      `${zoo("items <- z.animals")} ${ANIMAL} rule K { from k : Zoo!Keeper to i : List!Item (text <- k.name, items <- k.feeds) }`,
      "Berlin(Tit) Ann(Leo Emu)",
    ],
    [
      "make one target for each member of a foreach",
      zoo("items <- all", ", all : distinct List!Item foreach (a in z.animals) (text <- a.name + a.legs)"),
      "Berlin(Leo4 Emu2 Tit2)",
    ],
    [
      "add a target to the features of a reverse binding",
      `${zoo("number <- 1")} rule R { from b : Zoo!Bird to i : List!Item -> (b.zoo.items) (text <- b.name) }`,
      "Berlin(Emu Tit)",
    ],
  ])("%s", async (_, rules, expected) => {
    expect(await sketch(rules)).toBe(expected);
  });

  test("convert enum literals and numbers", async () => {
    const { target } = await run(zoo("tone <- #loud, ratio <- 2, tags <- Sequence{'a', 'a'}"));
    expect(target.root).toMatchObject({ tone: "loud", ratio: 2, tags: ["a", "a"] });
  });

  test("drop an unmatched source with one warning, which EMFTVM keeps as a link", async () => {
    const rule = "rule R { from b : Zoo!Bird to i : List!Item (origin <- b.zoo) }";
    const { target, diagnostics } = await run(rule);
    expect(target.root.origin).toBeNull();
    expect(diagnostics).toMatchObject([{ severity: "warning", code: "dropped-value", at: { line: 2, column: 46 } }]);
    expect(diagnostics[0].message).toContain("Zoo 'Berlin' (berlin.xmi:1:1)");
    expect((await run(rule, TVM + HEADER)).target.toText()).toContain('href="berlin.xmi#/"');
  });

  test("replace on EMFTVM, and run all 'do' blocks last", async () => {
    const rules = zoo("items <- z.animals, items <- z.animals->last()", "do { i.text <- i.items->first().text; }");
    expect(await sketch(rules + ANIMAL, TVM + HEADER)).toBe("Tit(Tit) Leo Emu");
  });

  test("pair no object with itself under EMFTVM's @distinct", async () => {
    const rule = "-- @distinct\nrule R { from a : Zoo!Bird, b : Zoo!Bird to i : List!Item (text <- a.name + b.name) }";
    expect(await sketch(rule, TVM + HEADER)).toBe("EmuTit TitEmu");
  });

  test("see targets as they are at the time, also through a helper", async () => {
    const rules = `helper context Integer def : filled() : Integer = List!Item.allInstances()->select(i | i.number > 0)->size();
      rule R { from a : Zoo!Animal to i : List!Item (text <- 0.filled().toString(), number <- 1, text <- i.text + 0.filled()) }`;
    expect(await sketch(rules)).toBe("01 12 23");
  });

  test("look up in linear time, even while they read targets", async () => {
    const items = Array.from({ length: 20_000 }, (_, index) => `<items number="${index}"/>`);
    const workspace = workspaceWith({
      ...FILES,
      "many.xmi": `<list:Item xmlns:list="urn:list" number="-1">${items.join("")}</list:Item>`,
      "t.atl": `module t; create OUT : New from IN : List;
        rule R { from s : List!Item to t : New!Item (see <- List!Item.allInstances()->any(o | o.number = s.number + 1))
          do { t.number <- t.number + 1; } }`,
    });
    const { target } = await transform(await workspace.load("many.xmi"), {
      with: "t.atl",
      metamodels: { New: "list.emf" },
    });
    expect(target.roots.findIndex((item, index) => item.see !== target.roots[index + 1])).toBe(20_000);
  });

  test("treat KM3's Boolean as false until it is set", async () => {
    const flags = `<ecore:EPackage xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns:ecore="http://www.eclipse.org/emf/2002/Ecore" name="flags">
      <eClassifiers xsi:type="ecore:EClass" name="Flag"><eStructuralFeatures xsi:type="ecore:EAttribute" name="on" eType="#//Boolean"/></eClassifiers>
      <eClassifiers xsi:type="ecore:EDataType" name="Boolean"/></ecore:EPackage>`;
    const { target } = await runFile(
      `module t; create OUT : Flags from IN : Zoo;
       rule R { from z : Zoo!Zoo to a : Flags!Flag (on <- false), b : Flags!Flag (on <- a.on = false) }`,
      { "flags.ecore": flags },
    );
    expect(target.roots.map((flag) => flag.on)).toEqual([null, true]);
  });
});

describe("lazy and called rules", () => {
  const twice = zoo("items <- Sequence{1, 2}->collect(n | thisModule.R(z.animals->first()))");
  const body = "rule R { from a : Zoo!Animal to i : List!Item (text <- a.name) }";

  test.each([
    ["a lazy rule makes a target at each call", `${twice} lazy ${body}`, "Berlin(Leo Leo)"],
    ["a unique one makes it once", `${twice} unique lazy ${body}`, "Berlin(Leo)"],
    [
      "a lazy rule with a 'do' block gives its first target",
      `${zoo("items <- thisModule.R(z)")}
       lazy rule R { from z : Zoo!Zoo to a : List!Item (text <- 'a'), b : List!Item (text <- 'b') do { b; } }`,
      "Berlin(a) b",
    ],
    [
      "a called rule gives its last statement's value",
      `${zoo("items <- thisModule.R('b')")}
       rule R(t : String) { to a : List!Item (text <- 'a'), b : List!Item (text <- t) do { if (t = 'b') b; else a; } }`,
      "Berlin(b) a",
    ],
    [
      "entrypoint and endpoint frame the others, and share the module's attributes",
      `helper def : seen : String = '';
       endpoint rule End() { to i : List!Item (text <- thisModule.seen) }
       rule R { from b : Zoo!Bird do { for (c in b.name.toSequence()) { thisModule.seen <- thisModule.seen + c + '.'; } } }
       entrypoint rule Start() { do { thisModule.refSetValue('seen', '>'); } }`,
      ">E.m.u.T.i.t.",
    ],
    [
      "an 'if' expression may be a statement",
      "entrypoint rule Start() { do { if (1 < 2) and true then List!Item.newInstance() else 0 endif; } }",
      "?",
    ],
  ])("%s", async (_, rules, expected) => {
    expect(await sketch(rules)).toBe(expected);
  });

  test("on EMFTVM, a unique lazy rule's targets can be asked for by name", async () => {
    const rules = `${zoo("items <- thisModule.resolveApply(z, 'R', 'b'), items <- thisModule.resolveTemp(z, 'R', 'a')")}
      unique lazy rule R { from z : Zoo!Zoo to a : List!Item (text <- 'a'), b : List!Item (text <- 'b') }`;
    expect(await sketch(rules, TVM + HEADER)).toBe("Berlin(a) b");
  });

  test("a unique lazy rule that reaches itself gets the target that it has made", async () => {
    const { target } = await run(`${zoo("see <- thisModule.R(z.animals->first())")}
      unique lazy rule R { from a : Zoo!Animal to i : List!Item (text <- a.name, see <- thisModule.R(a.friend)) }`);
    const [, leo, emu] = target.roots;
    expect(target.roots).toHaveLength(3);
    expect(leo.see).toBe(emu);
    expect(emu.see).toBe(leo);
  });
});

describe("inheritance", () => {
  const base = (kind: string, guard = "") =>
    `${kind} rule Base { from a : Zoo!Animal ${guard} to i : List!Item (text <- a.name, number <- a.legs) }`;
  const bird = (kind: string, guard = "") =>
    `${kind} rule Bird extends Base { from a : Zoo!Bird ${guard} to i : List!Heading (text <- 'bird') }`;

  test.each([
    ["a subrule takes over", base("") + bird(""), "Leo bird bird"],
    ["an abstract rule matches only through its subrules", base("abstract") + bird(""), "bird bird"],
    ["all guards must hold", base("abstract", "(a.name <> 'Tit')") + bird("", "(true)"), "bird"],
    [
      "lazy rules dispatch",
      zoo("items <- z.animals->collect(a | thisModule.Base(a))") + base("lazy") + bird("lazy", "(a.flies)"),
      "Berlin(Leo Emu bird)",
    ],
  ])("%s", async (_, rules, expected) => {
    expect(await sketch(rules)).toBe(expected);
  });

  test("targets merge, and take the subrule's class", async () => {
    const [, emu] = (await run(base("") + bird(""))).target.roots;
    expect([emu.eClass().name, emu.number]).toEqual(["Heading", 2]);
  });

  test("EMFVM's guarded parent hides a subrule without a guard, which gets a warning", async () => {
    const rules = base("", "(true)") + bird("");
    expect(await sketch(rules)).toBe("Leo Emu Tit");
    expect((await run(rules)).diagnostics).toMatchObject([{ code: "hidden-rule" }]);
    expect(await sketch(rules, TVM + HEADER)).toBe("Leo bird bird");
  });

  test("on EMFTVM a subrule may add a source", async () => {
    const fed = `rule Fed extends Base { from k : Zoo!Keeper (k.feeds->includes(a)) to i : List!Item (text <- a.name + k.name) }`;
    expect(await sketch(base("") + fed, TVM + HEADER)).toBe("Tit LeoAnn EmuAnn");
  });
});

describe("refining mode", () => {
  test.each([
    [
      "expressions see the model as it was",
      "rule R { from a : Zoo!Animal (not a.friend.oclIsUndefined()) to b : Zoo!Animal (name <- a.friend.name) }",
      "Berlin(Emu Leo Tit Ann)",
    ],
    [
      "further targets are new, and are not matched",
      `rule R { from a : Zoo!Bird (a.flies) to b : Zoo!Bird, egg : Zoo!Bird (name <- 'Egg', zoo <- a.zoo) }
       rule S { from a : Zoo!Bird (not a.flies) to b : Zoo!Bird (name <- a.name + Zoo!Bird.allInstances()->size()) }`,
      "Berlin(Leo Emu2 Tit Egg Ann)",
    ],
    ["a dropped element takes its children along", "rule R { from z : Zoo!Zoo to drop }", ""],
  ])("%s", async (_, rules, expected) => {
    expect(await sketch(rules, REFINING)).toBe(expected);
  });

  test("leaves no link to what is dropped, and leaves the input alone", async () => {
    const { target, source, trace } = await run("rule R { from a : Zoo!Bird to drop }", REFINING);
    expect(target.toText()).toContain('<keepers name="Ann" feeds="//@animals.0"/>');
    expect(target.root.animals[0].friend).toBeNull();
    expect(source.root.animals).toHaveLength(3);
    expect(trace.targetsOf(source.root)[0]).toBe(target.root);
  });

  test.each([
    ["a rule without targets deletes, and frees the children", "rule R { from z : Zoo!Zoo }", "Leo Emu Tit Ann"],
    [
      "a recursive rule runs until it no longer matches",
      `-- @recursive
       rule R { from a : Zoo!Keeper (a.name.size() < 6) to b : Zoo!Keeper (name <- a.name + '!') }`,
      "Berlin(Leo Emu Tit Ann!!!)",
    ],
  ])("on EMFTVM, %s", async (_, rules, expected) => {
    expect(await sketch(rules, TVM + REFINING)).toBe(expected);
  });

  test("on EMFTVM, a target of another class takes the source's place", async () => {
    const rule = "rule R { from b : Zoo!Bird (not b.flies) to a : Zoo!Animal (name <- 'Ox') }";
    const { target } = await run(rule, TVM + REFINING);
    expect(target.root.animals.map(String)).toEqual(["Animal 'Leo'", "Animal 'Ox'", "Bird 'Tit'"]);
    expect(target.root.animals[0].friend.name).toBe("Ox");
  });

  test("a recursive rule that always matches is stopped", async () => {
    const rule = "-- @recursive\nrule R { from a : Zoo!Keeper to b : Zoo!Keeper }";
    expect(await failure(rule, TVM + REFINING)).toMatchObject([{ code: "runaway" }]);
  });
});
