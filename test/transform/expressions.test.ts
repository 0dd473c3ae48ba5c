import { describe, expect, test } from "vitest";
import { failureOf } from "../support/workspace.js";
import { runFile, TVM } from "./support.js";

const printed = async (expression: string, head = "", helpers = "") =>
  (await runFile(`${head}query q = (${expression}).toString();\n${helpers}`)).value;
const LEO = "Zoo!Animal.allInstances()->first()";

describe("on EMFVM", () => {
  test.each([
    ["true or true and false", "false"],
    ["false implies false and false", "false"],
    ["4 / 2", "2.0"],
    ["1 / 0", "Infinity"],
    ["10000000.0", "1.0E7"],
    ["2147483647 + 1", "-2147483648"],
    ["(0 - 7).mod(2)", "-1"],
    ["7 div 2", "3"],
    ["1 = 1.0", "true"],
    ["1 <> 1.0", "true"],
    ["1.oclIsKindOf(Real)", "false"],
    ["9.sqrt()", "3.0"],
    ["(0 - 2.9).intValue()", "-2"],
    ["(1 / 0).intValue()", "2147483647"],
    ["(0 / 0).intValue()", "0"],
    ["(1 / 0).longValue()", "9223372036854775807"],
    ["4294967297.0.longValue().intValue()", "1"],
    ["3.doubleValue()", "3.0"],
    ["(0 / 0).isNaN() and (1 / 0).isInfinite() and 2.equals(2) and not 2.equals(2.0)", "true"],
    ["'a' + 1", "a1"],
    ["'hello'.indexOf('l')", "2"],
    ["'hello'.lastIndexOf('x')", "-1"],
    ["'a.b'.replaceAll('.', '-')", "a-b"],
    ["'ab'.regexReplaceAll('(a)(b)', '$2$1')", "ba"],
    ["'a,,b,,'.split('(,)')", "Sequence {'a', '', 'b'}"],
    ["'abc'.substring(3, 2)", ""],
    ["'ab'.toSequence()", "Sequence {'a', 'b'}"],
    ["' a '.trim().length()", "1"],
    ["'1.5'.toReal() + '2'.toInteger()", "3.5"],
    ["Set{1, 2}->select(i | i > 1)", "Sequence {2}"],
    ["Set{1}->collect(i | Sequence{i})", "Sequence {Sequence {1}}"],
    ["Sequence{}->first()", "OclUndefined"],
    ["Sequence{}->sum()", "OclUndefined"],
    ["Sequence{'a', 'b'}->sum()", "ab"],
    ["Sequence{}->indexOf(1)", "0"],
    ["Sequence{1}->union(Set{1})", "Sequence {1, 1}"],
    ["Sequence{1, 2, 1}->excluding(1)", "Sequence {2}"],
    ["Sequence{1, 2, 3}->subSequence(2, 3)", "Sequence {2, 3}"],
    ["Sequence{1}->any(i | i > 1)", "OclUndefined"],
    ["Set{2, 1}->sortedBy(i | i)", "Sequence {1, 2}"],
    ["Sequence{1, 2}->iterate(i; sum : Integer = 0 | sum + i)", "3"],
    ["Sequence{1}.oclIsKindOf(Collection(String))", "true"],
    ["if OclUndefined then 1 else 2 endif", "2"],
    ["OclUndefined.oclIsKindOf(Zoo!Animal)", "false"],
    ["Map{('a', 1)}.including('b', 2).getKeys()", "Set {'a', 'b'}"],
    ["Map{('a', 1)}.get('b')", "OclUndefined"],
    ["Map{(Tuple{x = 1}, 'hit')}.get(Tuple{x = 1})", "hit"],
    ["Tuple{x = 1}", "Tuple {x = 1}"],
    [LEO, "IN!Leo"],
    ["Zoo!Animal", "Zoo!Animal"],
    ['Zoo!"zoo::Bird".allInstancesFrom(\'IN\')->collect(b | b."name")', "Sequence {'Emu', 'Tit'}"],
    [`${LEO}.diet`, "meat"],
    [`${LEO}.diet = #meat`, "true"],
    [`${LEO}.diet = 'meat'`, "false"],
    [`${LEO}.weight`, "190.5"],
    [`${LEO}.zoo.keepers`, "Sequence {IN!Ann}"],
    [`${LEO}.friend.oclType().name`, "Bird"],
    [`${LEO}.friend.oclIsTypeOf(Zoo!Animal)`, "false"],
    [`${LEO}.refImmediateComposite().refGetValue('name')`, "Berlin"],
    [`${LEO}.eContainer().getName()`, "Berlin"],
  ])("%s", async (expression, expected) => {
    expect(await printed(expression)).toBe(expected);
  });

  test.each([
    [`${LEO}.friend.friend.zoo.animals.name`, "'name' cannot be read", "collect"],
    ["Zoo!Animal.allInstances()->last().friend.name", "is OclUndefined", "oclIsUndefined"],
    ["Tuple{first = 1}.frist", "no such part", "'first'"],
    ["'abc'.substring(2, 9)", "no characters 2 to 9", ""],
    ["'x'.toInteger()", "'x' is no Integer", ""],
    ["OclUndefined.size()", "is OclUndefined", ""],
    ["if 1 then 1 else 2 endif", "1 is no Boolean", ""],
  ])("%s fails", async (expression, message, hint) => {
    const [problem] = await failureOf(() => printed(expression));
    expect(problem.message).toContain(message);
    expect(problem.hint ?? "").toContain(hint);
    expect(problem.at).toMatchObject({ file: "t.atl", line: 1 });
  });
});

describe("on EMFTVM", () => {
  test.each([
    ["1 = 1.0", "false"],
    ["'hello'.indexOf('l')", "3"],
    ["'a.b'.replaceAll('.', '-')", "---"],
    ["Set{1, 2}->select(i | i > 1)", "Set{2}"],
    ["Sequence{}->sum()", "0"],
    ["Sequence{}->includingRange(1, 3)->reverse()", "Sequence{3, 2, 1}"],
    ["Sequence{'a', 'b', 'cc'}->mappedBy(s | s.size()).get(1)", "Set{'a', 'b'}"],
    ["Sequence{'a', 'b'}->mappedBySingle(s | s.size()).get(1)", "b"],
    ["#meat", "#meat"],
    ["Tuple{x = 1}", "Tuple{'x'=1}"],
  ])("%s", async (expression, expected) => {
    expect(await printed(expression, TVM)).toBe(expected);
  });
});

describe("effects", () => {
  test.each([
    ["false and true.debug('x')", 1, 0],
    ["Sequence{1, 2}->exists(i | i.debug('x') = 1)", 2, 1],
  ])("only EMFVM evaluates all of %s", async (expression, onEmfvm, onEmftvm) => {
    expect((await runFile(`query q = ${expression};`)).logged).toHaveLength(onEmfvm);
    expect((await runFile(`${TVM}query q = ${expression};`)).logged).toHaveLength(onEmftvm);
  });

  test("an attribute helper is computed once for each element, an operation at each call", async () => {
    const { logged } = await runFile(`query q = Sequence{1, 1, 2}->collect(i | i.once + i.always());
      helper context Integer def : once : Integer = self.debug('once');
      helper context Integer def : always() : Integer = 0.debug('always');`);
    expect(logged).toEqual(["once: 1", "always: 0", "always: 0", "once: 2", "always: 0"]);
  });

  test("writeTo gives files that cannot leave their folder", async () => {
    const paths = ["/abs/a.txt", "..\\\\..\\\\b.txt", "C:/x/../c.txt"].map((path) => `'é'.writeTo('${path}')`);
    const { files, value } = await runFile(`query q = Sequence{${paths}};`);
    expect(files).toEqual(["abs/a.txt", "b.txt", "x/c.txt"].map((path) => ({ path, text: "é" })));
    expect(value).toEqual([true, true, true]);
  });

  test("an index neither changes a look-up nor fails where its condition would not", async () => {
    const lookUp = `Sequence{}->includingRange(1, 3)->collect(i |
      thisModule.all->select(e | e.oclIsKindOf(TupleType(key : Integer)) and e.key = i)->size())`;
    const all = `helper def : all : Sequence(OclAny) =
      Sequence{'odd'}->union(Sequence{}->includingRange(1, 99)->collect(i | Tuple{key = i.mod(50)}));`;
    expect(await printed(lookUp, "", all)).toBe("Sequence {2, 2, 2}");
  });
});

describe("helpers", () => {
  const sounds = "Zoo!Animal.allInstances()->collect(a | a.sound())";
  const animal = "helper context Zoo!Animal def : sound() : String = 'grr';";

  test("are chosen by the receiver's class", async () => {
    const bird = "helper context Zoo!Bird def : sound() : String = 'peep';";
    expect(await printed(sounds, "", bird + animal)).toBe("Sequence {'grr', 'peep', 'peep'}");
  });

  test("reach the one that they hide through super", async () => {
    const bird = "helper context Zoo!Bird def : sound() : String = super.sound() + '!';";
    expect(await printed(sounds, TVM, bird + animal)).toBe("Sequence{'grr', 'grr!', 'grr!'}");
  });

  test.each([
    [`${LEO}.name`, "helper context Zoo!Animal def : name : String = 'hidden';"],
    ["'a'.size()", "helper context String def : size() : String = 'hidden';"],
    ["'a' - 1", `helper context String def : "-"(n : Integer) : String = 'hidden';`],
    ["OclUndefined.text()", "helper context OclAny def : text() : String = 'hidden';"],
    ["Set{}.text()", "helper context Collection(No!Such) def : text() : Not!Known = 'hidden';"],
  ])("serve %s", async (expression, helper) => {
    expect(await printed(expression, "", helper)).toBe("hidden");
  });
});
