import fc from "fast-check";
import { expect, test } from "vitest";
import { implement, query, validate } from "../../src/core.js";
import { answer, openShop } from "./shop.js";

async function shopOf(books: { name?: string; pages?: number }[], files = {}) {
  const model = await openShop(files);
  const Book = model.root.items[0].eClass();
  model.root.items = books.map((values) => Book.create(values));
  return { model, Book };
}

test("an index changes no result", async () => {
  const books = fc.array(fc.record({ name: fc.constantFrom(undefined, "a", "b", "cc", "d", "e"), pages: fc.nat(12) }), {
    minLength: 16,
    maxLength: 30,
  });
  const equation = fc.constantFrom(
    "o.name = b.name",
    "b.pages = o.pages",
    "o.name.size() = b.pages",
    "o.pages <> b.name.size()",
    "o.name <> b.name",
    "o <> b",
    "o.pages > 5",
  );
  const condition = fc
    .tuple(fc.constantFrom("", "not "), equation, fc.constantFrom("and", "or", "implies"), equation)
    .map(([not, a, operator, b]) => `${not}(${a}) ${operator} ${b}`);
  const iteration = fc.constantFrom("select", "reject", "exists", "forAll", "one", "any");
  const property = fc.asyncProperty(books, iteration, condition, async (values, name, body) => {
    const { model } = await shopOf(values);
    // A `let` hides the equations from the optimiser.
    const [indexed, plain] = [body, `let verdict = ${body} in verdict`].map((text) =>
      query(
        model,
        `Book.allInstances()->collectNested(b | let r = Book.allInstances()->${name}(o | ${text}) in if r->oclIsInvalid() then 'invalid' else r endif)`,
      ),
    );
    const places = (result) =>
      result.map((one) => [one].flat().map((item) => (item?.$table ? model.root.items.indexOf(item) : item)));
    expect(places(indexed)).toEqual(places(plain));
  });
  await fc.assert(property, { seed: 2014, numRuns: 150 });
});

test("what is taken out of a loop changes no result, also while the model changes", async () => {
  const sum = (of) => `Book.allInstances()->select(x | x.pages < ${of}).pages->sum()`;
  const term = fc.constantFrom("o.pages", "b.pages", "n", sum("b.pages"), sum("o.pages"), sum("n"), sum("5"));
  const terms = fc.tuple(term, term, fc.constantFrom("b.pages", "o.pages", "3"));
  const pages = fc.array(fc.nat(9), { minLength: 1, maxLength: 6 });
  const property = fc.asyncProperty(pages, terms, async (values, [left, right, bound]) => {
    const body = `let n = ${bound} in ${left} > ${right}`;
    const text = `Book.allInstances()->asSequence()->collect(b | Book.allInstances()->select(o | ${body})->size())`;
    const { model } = await shopOf(values.map((count) => ({ pages: count })));
    const inJavaScript = (all) => {
      const worthOf = (name, known) =>
        known[name] ?? all.filter((x) => x < worthOf(/< (.*?)\)/.exec(name)[1], known)).reduce((a, x) => a + x, 0);
      const holds = (b, o) => {
        const known = { "b.pages": b, "o.pages": o, 3: 3, 5: 5 };
        const withN = { ...known, n: known[bound] };
        return worthOf(left, withN) > worthOf(right, withN);
      };
      return all.map((b) => all.filter((o) => holds(b, o)).length);
    };
    expect(query(model, text)).toEqual(inJavaScript(values));
    model.root.items[0].pages += 4;
    expect(query(model, text)).toEqual(inJavaScript(values.with(0, values[0] + 4)));
  });
  await fc.assert(property, { seed: 2014, numRuns: 60 });
});

test("a sum that does not depend on the iterator is made once", async () => {
  const { model, Book } = await shopOf(Array.from({ length: 300 }, (_, pages) => ({ pages })));
  let reads = 0;
  implement(Book, "thick", (book) => ++reads && book.pages);
  const text = "items->select(i | i.oclAsType(Book).pages > self.items->selectByKind(Book).thick->size() - 3)->size()";
  expect([query(model, text), reads]).toEqual([2, 300]);
});

test.each([
  "Book.allInstances()->one(o | o.thick = self.thick)",
  "Book.allInstances()->forAll(o | o <> self implies o.thick <> self.thick)",
  "Book.allInstances()->forAll(a, b | a = b or a.thick <> b.thick)",
  "Book.allInstances()->isUnique(thick)",
])("%s reads each object a few times only", async (condition) => {
  const size = 500;
  const { model, Book } = await shopOf(
    Array.from({ length: size }, (_, pages) => ({ pages })),
    { "shop.ocl": `context Book inv: ${condition}` },
  );
  let reads = 0;
  implement(Book, "thick", (book) => {
    reads++;
    return book.pages;
  });
  expect(validate(model, { constraints: ["shop.ocl"] })).toEqual([]);
  expect(reads).toBeLessThan(10 * size);
});

test("allInstances sees each change", async () => {
  const { model, Book } = await shopOf([]);
  for (let size = 0; size < 6; size++) {
    for (let other = 0; other < 5; other++) {
      Book.create({ name: "elsewhere" });
      expect(answer("Book.allInstances()->size()", model.root)).toBe(String(size));
    }
    model.root.items.push(Book.create());
  }
});
