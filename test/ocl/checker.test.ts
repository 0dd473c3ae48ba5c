import { expect, test } from "vitest";
import { validate, Workspace } from "../../src/index.js";
import { folderWith } from "../support/cli.js";
import { brief } from "../support/workspace.js";
import { ask, openShop } from "./shop.js";

const { root } = await openShop();

test.each([
  ["self.itms", "1:6 unknown-feature", "Did you mean 'items'?"],
  ["items->select(nme = 'a')", "1:15 unknown-name", "Did you mean 'name'?"],
  ["items.pages", "1:7 unknown-feature", ".oclAsType(Book).pages"],
  ["items->forall(i | true)", "1:8 unknown-operation", "Did you mean 'forAll'?"],
  ["items->selct(cost > 1)", "1:8 unknown-operation", "Did you mean 'select'?"],
  ["items->contains(self)", "1:8 unknown-operation", "'includes'"],
  ["items.size()", "1:7 missing-arrow", "'items->size()'"],
  ["items->size", "1:8 misplaced-arrow", "'->size()'"],
  ["items.name.size() > 1", "1:19 wrong-operands", "'->size()'"],
  ["name + 1", "1:6 wrong-operands", "toString"],
  ["name.substring(1)", "1:6 wrong-arguments", undefined],
  ["Book.allInstances()->first()", "1:22 unknown-operation", "asSequence"],
  ["Boook.allInstances()", "1:1 unknown-name", "Did you mean 'Book'?"],
  ["Colour::rde", "1:9 unknown-literal", "Did you mean 'red'?"],
  ["items->exists(colour = red)", "1:24 unknown-name", "'Colour::red'"],
  ["items->exists(colour = 'red')", "1:22 never-equal", "'Colour::name'"],
  ['name = "Corner"', "1:8 unknown-name", "single quotes"],
  ["if items then 1 else 2 endif", "1:4 type-mismatch", "notEmpty"],
  ["let n : int = 1 in n", "1:9 unknown-type", "'Integer'"],
  ["items->sortedBy(shop)", "1:17 type-mismatch", undefined],
  ["items->forAll(i | cost > 1)", "1:19 unknown-name", "'i.cost'"],
  ["items->exists(colour = Colour.red)", "1:31 unknown-feature", "'Colour::red'"],
  ["Book.pages", "1:6 unknown-feature", "'self.pages'"],
  ["Book->allInstances()", "1:7 unknown-operation", "'.allInstances()'"],
  ["items->sum(cost)", "1:8 wrong-arguments", "'->collect(…)->sum()'"],
  ["items->count(i | i.cost > 1)", "1:8 unknown-operation", "'->select(…)->size()'"],
  ["items->first()->oclIsKindOf(Book)", "1:17 never-of-type", "'.oclIsKindOf(Book)'"],
  ["name.isEmpty()", "1:6 missing-arrow", "'.size()'"],
  ["true AND false", "1:6 syntax", "lower case"],
  ["true // always", "1:7 syntax", "'--'"],
  ["items→size()", "1:6 syntax", "'->'"],
  ["name <> '';", "1:11 syntax", "no ';'"],
  ["name.concat('a' 1)", "1:17 syntax", undefined],
  ["name@pre", "1:5 misplaced-pre", undefined],
  ["name == 'a'", "1:7 syntax", "'='"],
  ["name != 'a'", "1:6 syntax", "'<>'"],
  ["name = 'a", "1:8 syntax", undefined],
  ["name = 'a or\nname = 'b'", "2:10 syntax", "string on line 1"],
  ["name = 'a or\nname = 'b -- it's", "2:9 syntax", "string on line 1"],
  ["items->size() => 1", "1:16 syntax", "'>='"],
  ["Set(1, 2)", "1:5 syntax", "braces"],
  ["// always\ntrue", "1:1 syntax", "'--'"],
  ["true ? 1 : 2", "1:6 syntax", "'if … then"],
  ["shop!Book.allInstances()", "1:5 syntax", "'package::Class'"],
  ["items->select(i |\n i.name = )", "2:11 syntax", undefined],
])("%s", (text, place, hint) => {
  const { diagnostics } = ask(text, root);
  expect(brief(diagnostics)).toEqual([place]);
  expect(diagnostics[0].at.excerpt).toBeDefined();
  if (hint) expect(diagnostics[0].hint).toContain(hint);
});

test("a string that does not fit is quoted once", () => {
  expect(ask("if true 'a'", root).diagnostics[0].message).toBe("Expected 'then', but found the string 'a'.");
});

test("a fault is found where no object would reach it, and every fault is", () => {
  expect(brief(ask("false and items->exists(nmae = 1 or cost > 'a')", root).diagnostics)).toEqual([
    "1:25 unknown-name",
    "1:42 wrong-operands",
  ]);
});

test("a student's first constraints get hints that lead to right ones", async () => {
  const { path } = folderWith({
    "first.ocl": [
      "context Player inv: self.movableElement.size() >= 1",
      "context GameEngine inv: level.size() >= 1",
      "context Level inv: self.reject(g | self.rules = g.rules)",
    ].join("\n"),
  });
  const chess = await new Workspace({ folder: path }).load("chess.xml");
  const hints = validate(chess, { constraints: ["first.ocl"] })
    .map(({ hint }) => hint)
    .join("\n");
  for (const part of ["'movableElements'", "'levels'", "self->reject(…)", "Level.allInstances()", "->forAll(…)"]) {
    expect(hints).toContain(part);
  }
});

test("the context of a feature may leave out its type", async () => {
  const model = await openShop(
    { "shop.ocl": "context Book::thick derive: pages > 300" },
    { constraints: ["shop.ocl"] },
  );
  expect(model.root.items[0].thick).toBe(true);
});
