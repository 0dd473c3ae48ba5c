import { describe, expect, test } from "vitest";
import { answer, ask, openShop } from "./shop.js";

describe("without a model", () => {
  test.each([
    ["let x = -5 in x >= 0 implies x >= -1 and x >= -2", "true"],
    ["true or true and false", "true"],
    ["1 + 2 * 3 - 4 - 1", "2"],
    ["1<-1", "false"],
    ["invalid and false", "false"],
    ["null and true", "null"],
    ["null or invalid", "invalid"],
    ["invalid implies true", "true"],
    ["null and2 false", "invalid"],
    ["1 / 0", "invalid"],
    ["4 / 2", "2.0"],
    ["0.1 + 0.2 = 0.3", "true"],
    ["0.3 / 0.1", "3.0"],
    ["1.0 < 1.0000000000000001", "true"],
    ["9007199254740992 + 1", "9007199254740993"],
    ["(9007199254740993 - 9007199254740992) = 1", "true"],
    ["0 * -1", "0"],
    ["(-7).div(2)", "-3"],
    ["Set{1.0} = Set{1}", "true"],
    ["Set{Set{1, 2}, Set{2, 1}, Bag{1, 2}}->size()", "2"],
    ["Set{Tuple{a = 1, b = 2}, Tuple{b = 2.0, a = 1}}->size()", "1"],
    ["Set{2, 1}->sortedBy(i | i)", "OrderedSet{1, 2}"],
    ["Bag{2, 1}->sortedBy(i | i)", "Sequence{1, 2}"],
    ["Set{1}->select(false)->sortedBy(i | i)", "OrderedSet{}"],
    ["Sequence{1, 2}->union(Sequence{3})->last()", "3"],
    [
      "let a = Sequence{1}->including(2) in Sequence{a->including(3), a->including(4), a}",
      "Sequence{Sequence{1, 2, 3}, Sequence{1, 2, 4}, Sequence{1, 2}}",
    ],
    [
      "let a = Set{1..20}->including(0), b = a->including(21) in Sequence{a->includes(21), b->includes(21)}",
      "Sequence{false, true}",
    ],
    ["Sequence{1..200000}->iterate(i; all : Set(Integer) = Set{} | all->including(i))->size()", "200000"],
    ["Sequence{'a', 'b'}->collect(s with i | s + i.toString())", "Sequence{'a1', 'b2'}"],
    ["Set{1}->closure(i | if i < 100000 then Set{i + 1} else Set{} endif)->size()", "100000"],
    ["Map{1 with 'a', 2 with 'b'}->select(k with v | v = 'b')", "Map{2 with 'b'}"],
    ["Map{1 with 'a'}->including(1, 'z')->at(1)", "'z'"],
    ["if false then 1 elseif true then 2 else 3 endif", "2"],
    ["'it\\'s' ' \\u0041\\n'", "'it\\'s A\\n'"],
    ["'a-b'.matches('\\\\p{Lower}\\\\-[a-z&&[^a]]')", "true"],
    ["'ab'.matches('a|b')", "false"],
    ["'AB'.matches('(?i)ab')", "true"],
    ["'a.b'.replaceAll('(\\\\w)\\\\Q.\\\\E', '$1\\\\$')", "'a$b'"],
    ["ecore::EDate{'2000-01-24'} < ecore::EDate{'2000-01-25'}", "true"],
    ["1 /* one */ + -- and\r\n 1", "2"],
  ])("%s", (text, expected) => {
    expect(answer(text)).toBe(expected);
  });
});

describe("on a model", async () => {
  const { root } = await openShop();
  test.each([
    ["items.name", "Sequence{'Emma', 'Anon', 'Emma'}"],
    ["items->select(name = 'Anon' and colour = Colour::green)", "OrderedSet{Book 'Anon'}"],
    ["items->select(x | x.oclIsKindOf(shop::Book) and x.colour = Colour::red)->size()", "1"],
    ["items->exists(a, b | a <> b and a.name = b.name)", "true"],
    ["items.cost->sum() = 0.3", "true"],
    ["Book.allInstances().copies", "Bag{9007199254740993, 0}"],
    ["Book.allInstances().tags", "Bag{'old', 'old'}"],
    ["Book.allInstances().author.name", "invalid"],
    ["Book.allInstances().author?.name", "Bag{'Jane'}"],
    ["items->at(2).oclAsType(Book).author?.name", "null"],
    ["items->at(2).oclAsType(Book).author->size()", "0"],
    ["items->first().oclAsType(Book)->closure(sequel).name", "Bag{'Emma', 'Anon'}"],
    ["items->first().oclAsType(Book).printed < ecore::EDate{'1900-01-01'}", "true"],
    ["items->last().oclAsType(Book)", "invalid"],
    ["items->collect(oclType().name)", "Sequence{'Book', 'Book', 'Pen'}"],
    ["items->selectByType(Item)", "OrderedSet{}"],
    ["items->first().eContainer() = self and items->first().oclContainer() = self", "true"],
    ["eAllContents()->size()", "5"],
    ["people.Book.name", "Sequence{'Emma'}"],
    ["people->first().Shop.name", "'Corner'"],
    ["OclElement.allInstances()->size()", "6"],
    ["self.eResource().toString()", "'stock.xmi'"],
    ["Colour.allInstances()", "Set{Colour::red, Colour::green}"],
    ["prices->at('tea') + prices->first().value", "6"],
    ["Person{name = 'A'} = Person{name = 'A'}", "true"],
    ["self._'name'", "'Corner'"],
  ])("%s", (text, expected) => {
    expect(answer(text, root)).toBe(expected);
  });

  test("invalid says why and where", () => {
    const [why] = ask("Book.allInstances()->collect(b | b.author.name)", root).diagnostics;
    expect(why).toMatchObject({
      message: "'b.author.name' is invalid, because 'b.author' is null.",
      at: { column: 34 },
    });
  });
});

describe("'else if'", () => {
  const table = (rows: number, open = "", close = "") =>
    `let n = ${rows - 1} in ${Array.from({ length: rows }, (_, row) => `${open}if n = ${row} then ${2 * row} else `).join("")}-1${` endif${close}`.repeat(rows)}`;

  test.each([
    ["a table of 400 rows", table(400), "798"],
    ["one with parentheses", table(400, "(", ")"), "798"],
    ["an operator after the inner 'endif'", "if false then 0 else if true then 1 else 2 endif + 10 endif * 2", "22"],
    ["operators among parentheses", "if false then 0 else ((if true then 1 else 2 endif + 3) * 2) + 1 endif", "9"],
    ["a call after them", "if false then 0 else (if true then 'ab' else '' endif).size() endif", "2"],
    ["what belongs to the 'else' alone", "if true then 0 else if true then 1 else 2 endif + 10 endif", "0"],
    [
      "with 'elseif'",
      "if false then 0 elseif false then 1 else if false then 2 elseif true then 3 else 4 endif endif",
      "3",
    ],
  ])("%s", (_, text, expected) => {
    expect(answer(text)).toBe(expected);
  });

  test.each([
    ["if false then 0 else (if true then 1 else 2 endif endif", "Expected ')'"],
    ["if false then 0 else if true then 1 else 2 endif", "Expected 'endif'"],
  ])("%s", (text, message) => {
    expect(ask(text)).toMatchObject({ diagnostics: [{ message: expect.stringContaining(message) }] });
  });

  test("a table past all measure ends in a diagnostic", () => {
    expect(ask(table(8000))).toMatchObject({ diagnostics: [{ code: "runaway" }] });
  });
});

describe("what runs away ends in a diagnostic", () => {
  test.each([
    ["Sequence{1..1000000000000}", "runaway"],
    ["Sequence{1..99}->iterate(i; n : Integer = 2 | n * n)", "runaway"],
    ["Sequence{1..99}->iterate(i; s : String = 'x' | s + s)", "runaway"],
    ["Sequence{1..99}->iterate(i; s : Sequence(Integer) = Sequence{1} | s->appendAll(s))", "runaway"],
    ["let s = Sequence{1..100000} in s->forAll(i | s->append(i)->notEmpty())", "runaway"],
    [`1${" + 1".repeat(30_000)}`, "runaway"],
    [`${"(".repeat(5000)}1${")".repeat(5000)}`, "too-deep"],
  ])("%#", { timeout: 120_000 }, (text, code) => {
    expect(ask(text)).toMatchObject({ diagnostics: [{ code }] });
  });
});
