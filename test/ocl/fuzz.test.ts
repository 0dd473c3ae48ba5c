import fc from "fast-check";
import { expect, test } from "vitest";
import { validate } from "../../src/core.js";
import { ask, openShop } from "./shop.js";

const EXPRESSIONS = [
  "items->select(i : Item | i.oclIsKindOf(shop::Book) and i.colour <> Colour::red)->collect(name.size() * 2.5)->sum()",
  "let t : Tuple(a : Set(Integer)) = Tuple{a = Set{1..3, -4}} in t.a->iterate(x; s : String = '' | s + x.toString())",
  "if people?->isEmpty() then null elseif true then Map{'a' with 1}->at('a') else Book.allInstances().author?.name endif",
  "items->forAll(a, b | a <> b implies not (a.cost / b.cost > 1)) xor items->sortedBy(name)->first().name.matches('[A-Z].*')",
  "Book.allInstances()->closure(sequel)->isUnique(printed < ecore::EDate{'2000-01-01'}) or Person{name = 'x'}.Book->one(true)",
];
const DOCUMENT = `import 'shop.emf' package shop context Book def: f(n : Integer) : Integer = if n > 0 then f(n - 1) else pages endif
 inv A('m' + name): f(2) > 0 and sequel.author.name <> '' context Book::thick : Boolean derive: pages > 1
 context Book::pagesWith(more : Integer) : Integer pre: thick body: more post: result = pages@pre
 context s : Shop inv: ${EXPRESSIONS[3]} inv B: Tuple{status = items->exists(cost > 9), severity = 1}.status endpackage`;

const piecesOf = (text: string) => text.match(/'[^']*'|\w+|->|::|\.\.|\s+|./g);
const PIECES = [
  ...new Set([...EXPRESSIONS, DOCUMENT].flatMap(piecesOf)),
  "'",
  "/*",
  "\0",
  "*",
  "invalid",
  "constructor",
  "__proto__",
];

function mutated(text: string) {
  const edit = fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom("", ...PIECES));
  return fc.array(edit, { minLength: 1, maxLength: 2 }).map((edits) => {
    const pieces = piecesOf(text);
    for (const [place, removed, piece] of edits) pieces.splice(place % pieces.length, removed, piece);
    return pieces.join("");
  });
}

test("a mutated expression gives a value or a placed diagnostic", { timeout: 120_000 }, async () => {
  const { root } = await openShop();
  for (const text of EXPRESSIONS) expect(ask(text, root).result).toBeDefined();
  const property = fc.property(fc.oneof(...EXPRESSIONS.map(mutated)), (text) => {
    const { result, diagnostics } = ask(text, root);
    expect(result ?? diagnostics[0].at.line).toBeDefined();
  });
  fc.assert(property, { seed: 24, numRuns: Number(process.env.FUZZ_RUNS ?? 1500) });
});

test("a mutated document gives only placed diagnostics", { timeout: 120_000 }, async () => {
  const property = fc.asyncProperty(mutated(DOCUMENT), async (text) => {
    const problems = validate(await openShop({ "shop.ocl": text }), { constraints: ["shop.ocl"] });
    expect(problems.filter(({ at }) => !at?.line)).toEqual([]);
  });
  await fc.assert(property, { seed: 24, numRuns: Number(process.env.FUZZ_RUNS ?? 1500) / 10 });
});
