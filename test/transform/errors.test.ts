import { describe, expect, test } from "vitest";
import { transform } from "../../src/core.js";
import { brief, failureOf, workspaceWith } from "../support/workspace.js";
import { FILES, failure, HEADER, run, runFile } from "./support.js";

/** The column of the `§` in a one-line text, and the text without it. */
const marked = (text: string) => [text.indexOf("§") + 1, text.replace("§", "")] as const;
const LOUD = "entrypoint rule Start() { do { 'ran'.println(); } }";

describe("a mistake that stops ATL too is an error before any rule runs", () => {
  test.each([
    ["rule R { from s : §UML!Package to i : List!Item }", "unknown-metamodel", "'Zoo' or 'List'"],
    ["rule R { from s : §Zoo!Aminal to i : List!Item }", "unknown-class", "'Animal'"],
    ["rule R { from s : §Zoo!Item to i : List!Item }", "unknown-class", "'List!Item'"],
    ["rule R { from s : §List!Item to i : List!Item }", "not-an-input", "'Zoo'"],
    ["rule R { from s : §Animal to i : List!Item }", "not-a-class", "metamodel before"],
    ["rule R { from s : Zoo!Zoo in §INN to i : List!Item }", "unknown-model", "'IN'"],
    ["rule R { from zoo : Zoo!Zoo to i : List!Item (text <- §zo.name) }", "unknown-variable", "'zoo'"],
    ["rule R { from s : Zoo!Zoo to i : List!Item (text <- §null) }", "unknown-variable", "'OclUndefined'"],
    ['rule R { from s : Zoo!Zoo to i : List!Item (text <- §"x") }', "unknown-variable", "single quotes"],
    ["rule R { from s : Zoo!Zoo to i : List!Item (text <- s.name §number <- 1) }", "syntax", "comma between"],
    ["rule R { from s : Zoo!Zoo to i : List!Item §j : List!Item }", "syntax", "comma between"],
    ["rule R { from s : Zoo!Zoo to i : List!Item (text §= 'a') }", "syntax", "'name <- value'"],
    ["rule R { from s : Zoo!Zoo to i : List!Item (text <- 'a', §) }", "syntax", "No comma"],
    ["helper def : one : Integer = 1 §rule R { from s : Zoo!Zoo }", "syntax", "end in ';'"],
    ["helper def §one : Integer = 1;", "syntax", "A helper is written"],
    ["helper def : one §= 1;", "syntax", "A helper is written"],
    ["§def : one : Integer = 1;", "syntax", "A helper is written"],
    ["helper def : one : Integer = return §1;", "syntax", "no 'return'"],
    ["rule R { from s : Zoo!Zoo (s.name §!= 'a') }", "syntax", "'<>'"],
    ["rule R { from s : Zoo!Zoo (§!true) }", "syntax", "'not'"],
    ["rule R { from s : Zoo!Zoo §i : List!Item }", "syntax", "'to' before"],
    ["rule R { from s : Zoo!Zoo to i : List!Item §{ text <- 'a' } }", "syntax", "parentheses"],
    ["rule R { from s : Zoo!Zoo to i : List!Item (text <- 'a')§; }", "syntax", "No ';'"],
    ["rule R { from s : Zoo!Zoo to i : List!Item (text <- 'a' §}", "syntax", "'(' before this is still open"],
    ["rule R { from s : Zoo!Zoo to i : List!Item §rule S { from s : Zoo!Bird }", "syntax", "'{' before"],
    ["rule R { from s : Zoo!Zoo do { if true then §{ } } }", "syntax", "'if (condition)"],
    ["rule R { from s : Zoo!Zoo do { while (true) §{ } } }", "syntax", "only loop"],
    ["rule R { from s : Zoo!Zoo do { for (a : s§.animals) { } } }", "syntax", "only loop"],
    ["rule R { §form s : Zoo!Zoo }", "syntax", "'from'"],
    ["rule R { from s : Zoo§.Zoo }", "syntax", "'Metamodel!Class'"],
    ["helper context Zoo§.Zoo def : one : Integer = 1;", "syntax", "'Metamodel!Class'"],
    ["helper def : n : Integer = if true then 1 else if true then 2 else 3 endif§;", "syntax", "of its own"],
    ["rule R { from a : Zoo!Animal (a.diet = Diet§::meat) }", "syntax", "'#name'"],
    ["rule R { from a : Zoo!Animal (a.oclIsKindOf(§Bird)) }", "unknown-variable", "'Zoo!Bird'"],
    ["§rlue R { from s : Zoo!Zoo }", "syntax", "'rule'"],
    ["rule R { from s : Zoo!Zoo (s.animals->§exist(a | true)) }", "unknown-iteration", "'exists'"],
    ["rule R { from s : Zoo!Zoo do { §Start(); } }", "no-receiver", "thisModule.Start"],
    ["rule R { from s : Zoo!Zoo do { §s <- 1; } }", "not-assignable", "Assign to"],
    ["rule Base { from s : Zoo!Zoo } rule R extends §Bsae { from s : Zoo!Zoo }", "unknown-rule", "'Base'"],
    ["rule Base { from s : Zoo!Zoo } rule §R extends Base { from z : Zoo!Zoo }", "wrong-parent", "'s'"],
    ["lazy rule Base { from s : Zoo!Zoo } rule §R extends Base { from s : Zoo!Zoo }", "wrong-parent", ""],
    ["rule §R extends R { from s : Zoo!Zoo }", "inheritance-cycle", ""],
    ["rule R { from s : Zoo!Zoo } rule §R { from s : Zoo!Bird }", "duplicate-rule", ""],
  ])("%s", async (text, code, hint) => {
    const [column, rules] = marked(text);
    const logged = [];
    const problems = await failureOf(() =>
      runFile(`${HEADER}\n${rules}\n${LOUD}`, {}, { onLog: (line) => logged.push(line) }),
    );
    expect(problems).toMatchObject([{ severity: "error", code, at: { file: "t.atl", line: 2, column } }]);
    expect(problems[0].hint ?? "").toContain(hint);
    expect(logged).toEqual([]);
  });
});

describe("a mistake that ATL minds only on reaching it is a warning, until it is reached", () => {
  test.each([
    ["i : §List!Itme", "unknown-class", "'Item'"],
    ["i : §List!Thing", "abstract-class", "'Item'"],
    ["i : §List!Paragraph", "unknown-class", "It has 'Heading'"],
    ["i : List!Item (text <- thisModule.§label())", "unknown-helper", "belongs to 'Animal'"],
    ["i : List!Item (text <- thisModule.§legs)", "unknown-helper", "belongs to 'Animal'"],
    ["i : List!Item (items <- a.§Note(a))", "unknown-helper", "'thisModule.Note'"],
    ["i : §Zoo!Zoo", "not-an-output", "create"],
    ["i : List!Item (§txet <- 'a')", "unknown-feature", "'text'"],
    ["i : List!Item (text <- a.friend.§nmae)", "unknown-feature", "'name'"],
    ["i : List!Item (text <- a.zoo.keepers->first().§legs)", "unknown-feature", ""],
    ["i : List!Item (text <- a.§lable())", "unknown-helper", "'label'"],
    ["i : List!Item (text <- a.§label)", "argument-count", ""],
    ["i : List!Item (text <- a.name.§toUper())", "unknown-helper", "'toUpper'"],
    ["i : List!Item (items <- thisModule.§Noet(a))", "unknown-helper", "'Note'"],
    ["i : List!Item (items <- thisModule.§Note())", "argument-count", ""],
    ["i : List!Item (number <- a.zoo.animals->§exists(true))", "iteration-form", "'->exists(e | …)'"],
    ["i : List!Item (items <- thisModule.§traces)", "unsupported", ""],
    ['i : List!Item (text <- §"#native"!"java::util::Date")', "unsupported", ""],
    ["i : List!Item (items <- thisModule.§R(a))", "not-callable", "lazy"],
  ])("%s", async (text, code, hint) => {
    const [column, target] = marked(text);
    const rules = (guard: string) => `rule R { from a : Zoo!Animal (${guard}) to\n${target} }
      helper context Zoo!Animal def : label() : String = ''; lazy rule Note { from a : Zoo!Animal to i : List!Item }`;
    const expected = { code, at: { line: 3, column } };
    const { diagnostics } = await run(rules("false"));
    expect(diagnostics).toMatchObject([{ ...expected, severity: "warning" }]);
    const problems = await failure(rules("true"));
    expect(problems).toMatchObject([{ ...expected, severity: "error" }]);
    for (const problem of [...diagnostics, ...problems]) expect(problem.hint ?? "").toContain(hint);
  });

  test("a subclass's feature needs no cast", async () => {
    const { diagnostics } = await run("rule R { from a : Zoo!Animal (a.oclIsKindOf(Zoo!Bird) and a.flies) }");
    expect(diagnostics).toEqual([]);
  });
});

test.each([
  ["rule R { from a : Zoo!Animal (a.diet = §#meet) }", "unknown-literal", "'meat'"],
  [
    "rule R { from a : Zoo!Animal to item : List!Item (see <- thisModule.resolveTemp(a, §'itme')) }",
    "unknown-target",
    "'item'",
  ],
  ["rule R { from a : Zoo!Animal to §a : List!Item }", "duplicate-name", "another name"],
  ["rule R { from a : Zoo!Animal to i : List!Item do { i.text §= a.name; } }", "no-effect", "'<-'"],
  ["rule R(n : Integer) { do { if (true) { n §= 1; } n = 2; } }", "no-effect", "'<-'"],
  ["rule R(n : Integer) { do { n §= 1; if (true) { n = 2; } else { n = 3; } } }", "no-effect", "'<-'"],
])("a mistake that ATL never minds is a warning: %s", async (text, code, hint) => {
  const [column, rules] = marked(text);
  const { diagnostics } = await run(rules);
  expect(diagnostics).toMatchObject([
    { severity: "warning", code, at: { column }, hint: expect.stringContaining(hint) },
  ]);
});

test("an operation of collections is told that it lacks its parentheses", async () => {
  const problems = await failure("rule R { from z : Zoo!Zoo to i : List!Item (number <- z.animals->size) }");
  expect(problems).toMatchObject([{ hint: "Write '->size()'." }]);
});

test("an operation of the library says how many arguments it takes", async () => {
  const problems = await failure("rule R { from a : Zoo!Animal to i : List!Item (text <- a.name.toUpper(1)) }");
  expect(problems).toMatchObject([{ message: "'toUpper' takes 0 arguments, not 1." }]);
});

describe("a failure while the rules run", () => {
  test("names the helper, the binding, the rule and the source", async () => {
    const [problem] = await failure(`helper context Zoo!Animal def : pal : String = self.friend.name;
rule Animal { from a : Zoo!Animal to i : List!Item (text <- a.pal) }`);
    expect(problem).toMatchObject({
      message: "'name' cannot be read: 'self.friend' is OclUndefined.",
      at: { line: 2, column: 60 },
      details: [
        "in helper 'pal', for Bird 'Tit' (berlin.xmi:4:3)",
        "in the binding of 'text'",
        "in rule 'Animal', for Bird 'Tit' (berlin.xmi:4:3)",
      ],
    });
  });

  test.each([
    ["text <- 1", "takes a string, not 1"],
    ["number <- 1.5", "takes a whole number"],
    ["tone <- #lowd", "has no literal 'lowd'"],
    ["items <- i", "cannot contain itself"],
  ])("%s is placed at the binding", async (binding, message) => {
    const problem = (await failure(`rule R { from z : Zoo!Zoo to i : List!Item (\n${binding}) }`)).at(-1);
    expect(problem.message).toContain(message);
    expect(problem.at).toMatchObject({ line: 3, column: 1 });
  });

  test("a method of Java that mdd lacks is called so", async () => {
    const problems = await failure("rule R { from z : Zoo!Zoo (z.name.codePointAt(0) = 66) }");
    expect(problems).toMatchObject([{ hint: expect.stringContaining("method of Java") }]);
  });

  test("two rules that match one element are named with it", async () => {
    const [problem] = await failure("rule A { from a : Zoo!Animal to i : List!Item }\nrule B { from b : Zoo!Bird }");
    expect(problem.message).toBe("Rules 'A' and 'B' both match Bird 'Emu' (berlin.xmi:3:3).");
    expect(problem.details).toEqual(["rule 'A' is at t.atl:2:6"]);
  });

  test.each([
    "helper context Zoo!Animal def : loop() : String = self.friend.loop(); rule R { from a : Zoo!Animal (a.loop()) }",
    "helper def : a : Integer = thisModule.b; helper def : b : Integer = thisModule.a;",
    "lazy rule L { from z : Zoo!Zoo to i : List!Item (items <- thisModule.L(z)) } rule R { from z : Zoo!Zoo do { thisModule.L(z); } }",
    "helper def : grow(s : String) : String = thisModule.grow(s + s); helper def : all : String = thisModule.grow('a');",
  ])("endless recursion ends in a short diagnostic: %s", async (rules) => {
    const problems = await failure(rules);
    expect(problems).toMatchObject([{ code: "runaway", at: { line: 2 } }]);
    expect(problems[0].details.length).toBeLessThan(10);
  });
});

describe("syntax errors", () => {
  test("are all reported", async () => {
    const rules = `rule A { from a : Zoo!Animal to i : List!Item (text = 1) }
rule B { from b : Zoo!Bird }
lazy rule C { from c Zoo!Bird }
helper def : x : Integer = 1 +;`;
    expect(brief(await failure(rules))).toEqual(["2:53 syntax", "4:22 syntax", "5:31 syntax"]);
  });

  test.each([
    ["parentheses", `helper def : x : Integer = ${"(".repeat(5000)}1${")".repeat(5000)};`, "too-deep"],
    ["statements", `rule R() { do { ${"if (true) ".repeat(5000)} 1; } }`, "too-deep"],
    ["operators", `helper def : x : Integer = 1${" + 1".repeat(50_000)};`, "too-deep"],
  ])("deeply nested %s are refused", async (_, rules, code) => {
    expect(await failure(rules)).toMatchObject([{ code }]);
  });

  test("a chain of 'else if' statements is no nesting", async () => {
    const table = Array.from({ length: 3000 }, (_, n) => `if (n <= ${n}) '${n}'.println();`).join(" else ");
    const { logged } = await run(`rule Say(n : Integer) { do { ${table} else { 'more'.println(); } } }
      entrypoint rule Start() { do { for (n in Sequence{0, 2999, 3000}) thisModule.Say(n); } }`);
    expect(logged).toEqual(["0", "2999", "more"]);
  });
});

describe("a wrong call", () => {
  const call = async (header: string, options = {}, model = "berlin.xmi") => {
    const workspace = workspaceWith({ ...FILES, "t.atl": header });
    return (await failureOf(async () => transform(await workspace.load(model), { with: "t.atl", ...options })))[0];
  };

  test("a mistyped metamodel gets a suggestion", async () => {
    const problem = await call("module t; create OUT : Lsit from IN : Zoo;");
    expect(problem).toMatchObject({ code: "unknown-metamodel", at: { line: 1, column: 24 } });
    expect(problem.hint).toContain("Did you mean 'list'?");
  });

  test.each([
    ["module t; create OUT : Zoo from IN : List;", "berlin.xmi", "swapped"],
    [HEADER, "zoo.emf", "is a metamodel"],
  ])("%s on %s gets a hint", async (header, model, hint) => {
    expect((await call(header, {}, model)).hint).toContain(hint);
  });

  test.each([
    ["module t; create OUT : Zoo from IN : List;", {}, "wrong-metamodel"],
    ["module t; create OUT : List from A : Zoo, B : Zoo;", {}, "missing-input"],
    ["library t;", {}, "not-runnable"],
    [HEADER, { to: "list" }, "wrong-call"],
  ])("%s %o", async (header, options, code) => {
    expect((await call(header, options)).code).toBe(code);
  });
});
