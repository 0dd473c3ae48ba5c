import { describe, expect, test } from "vitest";
import { Ecore, validate } from "../../../src/core.js";
import { LIBRARY } from "../../formats/emfatic/sample.js";
import { workspaceWith } from "../../support/workspace.js";
import { FAULTY, VALID } from "./cases.js";

const parse = (text: string): any => workspaceWith().parse(text, { name: "a.emf" });
const findings = (model) => validate(model).map(({ severity, code }) => `${severity} ${code}`);

test("a metamodel that uses all of Emfatic is valid", () => {
  expect(validate(parse(LIBRARY))).toEqual([]);
});

describe("valid, though it looks wrong", () => {
  test.each(VALID)("%s", (text) => {
    expect(findings(parse(`package p; ${text}`))).toEqual([]);
  });
});

describe("one fault gives one finding", () => {
  test.each(FAULTY)("%s", (text, expected) => {
    expect(findings(parse(`package p; ${text}`))).toEqual([expected]);
  });

  const set = (path, values) => (model) => Object.assign(model.find(path), values);
  test.each([
    [set("/", { nsURI: null }), "invalid-uri", "Package 'library' has no nsURI."],
    [
      set("//Book/pages", { name: "page count" }),
      "invalid-name",
      "Attribute 'Book.page count' has a name that holds a space.",
    ],
    [
      set("//Book/pages", { name: "name" }),
      "duplicate-name",
      "Attribute 'Book.name' has the same name as attribute 'Named.name' (line 8).",
    ],
    [
      set("//Genre", { instanceClassName: "int" }),
      "invalid-default",
      "Attribute 'Book.genre' has the default value 'poetry', but EMF cannot turn a literal of 'Genre' into its Java class 'int'.",
    ],
    [set("//Book/tags", { eType: null }), "missing-type", "Attribute 'Book.tags' has no type."],
    [
      set("//Book/tags", { eType: Ecore.EObject }),
      "wrong-type",
      "Attribute 'Book.tags' has class 'EObject' as its type, but an attribute needs a data type.",
    ],
    [
      set("//Book/lend", { upperBound: -1 }),
      "repeating-void",
      "Operation 'Book.lend' returns nothing, so it cannot return several values.",
    ],
    [
      set("//Genre/class", { literal: "novel" }),
      "duplicate-literal",
      "Literal 'Genre.class' is written 'novel' in models, and so is literal 'Genre.novel' (line 49).",
    ],
    [
      (model) => model.find("//Shelf/room").eKeys.push(model.find("//Book/pages")),
      "foreign-key",
      "Reference 'Shelf.room' has the key attribute 'Book.pages' (line 14), which its type 'Room' does not have.",
    ],
  ])("case %#", (change, code, message) => {
    const model = parse(LIBRARY);
    change(model);
    expect(validate(model)).toMatchObject([{ severity: "error", code, message }]);
  });
});

test("a cycle of inheritance is spelt out", () => {
  const [first] = validate(parse("package p; class A extends B {} class B extends C {} class C extends A {}"));
  expect(first.message).toBe("Class 'A' inherits from itself: A extends B extends C extends A.");
});

test("circular bounds and very deep generic types end in findings, not in an exception", () => {
  const model = parse(
    "package p; class A<T extends U, U extends T> { ref A<T, U> x; } class B<T extends B<T>> { ref B<?> x; }",
  );
  let type = Ecore.EGenericType.create({ eClassifier: Ecore.EString });
  for (let depth = 0; depth < 3000; depth++)
    type = Ecore.EGenericType.create({ eClassifier: model.find("//B"), eTypeArguments: [type] });
  model.find("//B/x").eGenericType = type;
  expect(new Set(findings(model))).toEqual(new Set(["error invalid-generic-type", "error type-arguments"]));
});

test("a clash is found across a long chain of inheritance, whichever end comes first", () => {
  const chain = Array.from({ length: 500 }, (_, at) => `class C${at + 1} extends C${at} { attr String a${at + 1}; }`);
  const classes = ["class C0 { attr String twice; }", ...chain, "class Last extends C500 { attr String twice; }"];
  for (const order of [classes, classes.toReversed()])
    expect(findings(parse(`package p; ${order.join(" ")}`))).toEqual(["error duplicate-name"]);
});
