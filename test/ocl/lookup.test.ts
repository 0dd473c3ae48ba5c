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
