import { expect, test } from "vitest";
import { query } from "../../src/core.js";
import { answer, openShop, PIVOT, SHOP } from "./shop.js";

const DEFINITIONS = `context Shop
def: sum(n : Integer) : Integer = if n = 0 then 0 else n + sum(n - 1) endif
def: isEven(n : Integer) : Boolean = n = 0 or Set{n - 1}->forAll(m | let k = m in isOdd(k))
def: isOdd(n : Integer) : Boolean = n > 0 and isEven(n - 1)
def: twice(n : Integer) : Integer = if n = 0 then sum(3000) + sum(4000) else twice(n - 1) + sum(2) endif
def: total(s : Sequence(Integer)) : Integer = if s->size() = 1 then s->first() else s->first() + total(s->subSequence(2, s->size())) endif
def: fails(n : Integer) : Real = if n = 0 then 1 / 0 else fails(n - 1) endif
def: climbs(n : Integer) : Integer = climbs(n + 1)
def: circles(n : Integer) : Integer = circles((n + 1).mod(7))
context Book
def: rank : Integer = if sequel = null then 0 else sequel.rank + 1 endif`;
const options = { constraints: ["shop.ocl"] };
const TOO_DEEP = "This expression nests or recurses too deeply.";

test.each([
  ["sum(50000)", "1250025000"],
  ["Sequence{isEven(20000), isEven(20001)}", "Sequence{true, false}"],
  ["twice(5000)", "12518500"],
  ["total(Sequence{1..3000})", "4501500"],
  ["fails(5000)", "invalid"],
  ["climbs(0)", TOO_DEEP],
  ["circles(0)", TOO_DEEP],
])("%s", async (text, expected) => {
  const { root } = await openShop({ "shop.ocl": DEFINITIONS });
  expect([answer(text, root, options), answer("sum(3)", root, options)]).toEqual([expected, "6"]);
});

async function seriesOf(length: number, files = {}) {
  const model = await openShop({ "shop.ocl": DEFINITIONS, ...files });
  const Book = model.root.items[0].eClass();
  const books = Array.from({ length }, (_, pages) => Book.create({ pages }));
  for (const [index, book] of books.entries()) book.sequel = books[index + 1] ?? null;
  model.root.items = books;
  return books;
}

test("an operation's body follows a long chain, also after an edit", async () => {
  const body = `@"${PIVOT}"(body="if sequel = null then more else sequel.pagesWith(more + 1) endif") op int`;
  const books = await seriesOf(6000, { "shop.emf": SHOP.replace("op int", body) });
  expect(books[0].pagesWith(0)).toBe(5999);
  books[5000].sequel = null;
  expect(books[0].pagesWith(0)).toBe(5000);
});

test("an index does not run into a recursion that the condition guards against", async () => {
  const books = await seriesOf(20);
  books[0].sequel = books[0];
  const text = "Sequence{1..3}->collect(n | Book.allInstances()->any(b | b.sequel <> b and b.rank = n).pages)";
  expect(query(books[0], text, options)).toEqual([18, 17, 16]);
});
