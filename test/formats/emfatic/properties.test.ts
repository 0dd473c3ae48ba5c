import fc from "fast-check";
import { expect, test } from "vitest";
import { Ecore, equals, MddError, validate } from "../../../src/core.js";
import { workspaceWith } from "../../support/workspace.js";
import { LIBRARY } from "./sample.js";

const SEED = 20_040_607;
const parse = (text: string) => workspaceWith().parse(text, { name: "a.emf" });

const NAMES = [
  "a",
  "B",
  "_c1",
  "é",
  "id",
  "class",
  "true",
  "String",
  "Date",
  "EObject",
  "T",
  "constructor",
  "__proto__",
];
const TEXTS = [
  "",
  "x",
  "a b",
  "id",
  "a.b",
  "-1",
  "1.5",
  "true",
  "// c",
  "/* c",
  "a\nb",
  "a\r\nb",
  "\t",
  "a\\b",
  "'",
  "😀",
];
const BASIC_TYPES = [Ecore.EString, Ecore.EInt, Ecore.EBoolean, Ecore.EChar, Ecore.EDate, Ecore.EByteArray];

/** A metamodel that Emfatic can express, valid or not. `next` gives the random numbers. */
function randomMetamodel(next: () => number) {
  const pick = (list) => list[next() % list.length];
  const flags = (...names) => Object.fromEntries(names.map((name) => [name, pick([true, false])]));
  const some = (list, most) => [...new Set(Array.from({ length: next() % (most + 1) }, () => pick(list)))];
  const annotations = () =>
    some(["doc", "urn:a b", "http://www.eclipse.org/emf/2002/GenModel"], 1).map((source) => {
      const details = some(TEXTS, 3).map((key) =>
        Ecore.EStringToStringMapEntry.create({ key, value: pick([...TEXTS, '"', '\\"']) }),
      );
      return Ecore.EAnnotation.create({ source, details });
    });
  const make = (eClass, name, values = {}) => eClass.create({ name, eAnnotations: annotations(), ...values });
  const makePackage = (name) => make(Ecore.EPackage, name, { nsURI: pick(TEXTS), nsPrefix: pick(TEXTS) });

  const root = makePackage(pick(["p", "a.package"]));
  root.eSubpackages = some(["q", "enum"], 2).map(makePackage);
  const [classes, dataTypes] = [[], [...BASIC_TYPES]];
  for (const name of some(NAMES, 8)) {
    const kind = pick([Ecore.EClass, Ecore.EClass, Ecore.EEnum, Ecore.EDataType]);
    const type = make(kind, name);
    if (kind === Ecore.EEnum)
      type.eLiterals = some(NAMES, 3).map((literal) => make(Ecore.EEnumLiteral, literal, { value: next() % 3 }));
    else if (kind === Ecore.EDataType)
      Object.assign(type, flags("serializable"), { instanceClassName: pick(["int", "byte[]", "a.id.B$C"]) });
    else
      Object.assign(type, flags("abstract", "interface"), {
        eTypeParameters: some(["T"], 1).map(() => Ecore.ETypeParameter.create({ name: "T" })),
      });
    (kind === Ecore.EClass ? classes : dataTypes).push(type);
    pick([root, ...root.eSubpackages]).eClassifiers.push(type);
  }
  for (const eClass of classes) {
    const generic = (eClassifier) => {
      const argument = pick([
        {},
        { eUpperBound: Ecore.EGenericType.create({ eClassifier }) },
        { eTypeParameter: eClass.eTypeParameters[0] },
      ]);
      return Ecore.EGenericType.create({ eClassifier, eTypeArguments: [Ecore.EGenericType.create(argument)] });
    };
    const typed = (kind, name, types, values = {}) => {
      const type = pick([0, 1, 2]) ? { eType: pick(types) } : { eGenericType: generic(pick(types)) };
      return make(kind, name, {
        ...type,
        ...flags("unique", "ordered"),
        lowerBound: next() % 3,
        upperBound: (next() % 6) - 2,
        ...values,
      });
    };
    const storage = () => flags("changeable", "volatile", "transient", "unsettable", "derived");
    eClass.eSuperTypes = some(classes, 2);
    eClass.eStructuralFeatures = some(NAMES, 4).map((name) =>
      pick([true, false])
        ? typed(Ecore.EAttribute, name, dataTypes, {
            ...storage(),
            ...flags("iD"),
            defaultValueLiteral: pick([null, '"', ...TEXTS]),
          })
        : typed(Ecore.EReference, name, classes, { ...storage(), ...flags("containment", "resolveProxies") }),
    );
    eClass.eOperations = some(NAMES, 2).map((name) => {
      const eParameters = some(NAMES, 2).map((parameter) =>
        typed(Ecore.EParameter, parameter, [...classes, ...dataTypes]),
      );
      return typed(Ecore.EOperation, name, dataTypes, { eParameters, eExceptions: some(classes, 2) });
    });
  }
  for (const reference of classes.flatMap((eClass) => [...eClass.eReferences])) {
    reference.eOpposite = pick([null, ...reference.eType.eReferences]);
  }
  return root;
}

test("a random metamodel goes through Emfatic and back", () => {
  const property = fc.property(fc.infiniteStream(fc.noBias(fc.nat())), (numbers) => {
    const root = randomMetamodel(() => numbers.next().value);
    const text = workspaceWith().create("a.emf", [root]).toText();
    expect(equals(parse(text).root, root), text).toBe(true);
  });
  fc.assert(property, { seed: SEED, numRuns: 200 });
});

test("a mutated file gives a model or diagnostics with their places", () => {
  const pieces = LIBRARY.match(/\w+|\s+|./g);
  const edit = fc.tuple(
    fc.noBias(fc.nat(pieces.length - 1)),
    fc.nat(3),
    fc.array(fc.constantFrom(...new Set(pieces), "/*", "//", "\0", "\\", "\ud800"), { maxLength: 2 }),
  );
  const outcomes = { model: 0, diagnostics: 0 };
  const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 2 }), (edits) => {
    const text = edits.reduce((all, [at, removed, added]) => all.toSpliced(at, removed, ...added), pieces).join("");
    let model;
    try {
      model = parse(text);
    } catch (problem) {
      expect(problem).toBeInstanceOf(MddError);
      expect(problem.diagnostics.filter(({ at }) => !(at.line >= 1 && at.column >= 1))).toEqual([]);
      outcomes.diagnostics++;
      return;
    }
    validate(model);
    // Without an edit, saving would give back the text as it is.
    model.root.nsPrefix = "edited";
    expect(equals(parse(model.toText()).root, model.root)).toBe(true);
    outcomes.model++;
  });
  fc.assert(property, { seed: SEED, numRuns: 1500 });
  expect(Math.min(outcomes.model, outcomes.diagnostics)).toBeGreaterThan(100);
});
