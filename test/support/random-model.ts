import fc from "fast-check";
import { Ecore, EObject } from "../../src/core.js";

const text = fc.oneof(
  fc.constantFrom("", " a ", "a b", "007", "<&\"'>", "]]>", "\t\r\n", "é€😀", "#//x", "true"),
  fc.string({ unit: "grapheme", maxLength: 6 }),
);
const VALUES = {
  EString: text,
  EInt: fc.integer(),
  EIntegerObject: fc.integer({ min: -1, max: 1 }),
  EBoolean: fc.boolean(),
  ELong: fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }),
  EBigInteger: fc.bigInt(),
  EBigDecimal: fc.constantFrom("0", "1.50", "1E+400", "-0.000000000000000000001"),
  EDouble: fc.double(),
  EFloat: fc.float(),
  EChar: fc.constantFrom("a", "1", " ", "\0", "€"),
  EDate: fc.date({ min: new Date("1600-01-01"), max: new Date("9999-01-01"), noInvalidDate: true }),
  EByteArray: fc.uint8Array({ maxLength: 4 }),
};
const valuesOf = (type) => VALUES[type];
const NAMES = [
  "name",
  "constructor",
  "eContainer",
  "eClass",
  "_id",
  "href",
  "id",
  "type",
  "größe",
  "__proto__",
  "a",
  "b",
  "c",
  "d",
];

type Draw = fc.GeneratorValue;
const pick = (draw: Draw, items) => items[draw(fc.nat, { max: 1000 }) % items.length];
const upTo = (draw: Draw, max: number) =>
  Array.from({ length: draw(fc.nat, { max: 1000 }) % (max + 1) }, (_, index) => index);
export const get = (object, feature) => EObject.prototype.eGet.call(object, feature);
export const set = (object, feature, value) => EObject.prototype.eSet.call(object, feature, value);

/** A few classes with inheritance, attributes of every type, containments, and references with and without opposites. */
export function randomMetamodel(draw: Draw) {
  const classes = [];
  for (const index of [0, 1, 2])
    classes.push(Ecore.EClass.create({ name: `C${index}`, eSuperTypes: classes.filter(() => draw(fc.boolean)) }));
  const names = draw(fc.shuffledSubarray, NAMES, { minLength: NAMES.length });
  const bound = () => (draw(fc.boolean) ? -1 : 1);
  classes[0].eStructuralFeatures.push(
    Ecore.EReference.create({ name: "all", eType: Ecore.EObject, containment: true, upperBound: -1 }),
  );
  while (names.length > 1) {
    const [owner, name] = [pick(draw, classes), names.pop()];
    if (draw(fc.boolean)) {
      const eType = Ecore[pick(draw, Object.keys(VALUES))];
      const iD = eType === Ecore.EString && name === "id";
      owner.eStructuralFeatures.push(
        Ecore.EAttribute.create({
          name,
          eType,
          iD,
          upperBound: iD ? 1 : bound(),
          unique: false,
          unsettable: draw(fc.boolean),
        }),
      );
      continue;
    }
    const reference = Ecore.EReference.create({
      name,
      eType: pick(draw, classes),
      upperBound: bound(),
      containment: draw(fc.boolean),
    });
    owner.eStructuralFeatures.push(reference);
    if (!draw(fc.boolean)) continue;
    reference.eOpposite = Ecore.EReference.create({
      name: names.pop(),
      eType: owner,
      upperBound: reference.containment ? 1 : bound(),
      eOpposite: reference,
    });
    (reference.eType as any).eStructuralFeatures.push(reference.eOpposite);
  }
  return {
    classes,
    ePackage: Ecore.EPackage.create({ name: "random", nsURI: "urn:random", nsPrefix: "r", eClassifiers: classes }),
  };
}

export function randomObjects(draw: Draw, classes) {
  return [0, 1, 2, ...upTo(draw, 5)].map(() => {
    const eClass = pick(draw, classes);
    return { eClass, object: eClass.create() };
  });
}

/** One edit, by any of the ways in which a feature can be changed. */
export function randomEdit(draw: Draw, objects) {
  const { eClass, object } = pick(draw, objects);
  const feature = pick(draw, [...eClass.eAllStructuralFeatures, null]);
  if (!feature) return;
  const targets = objects.map((other) => other.object).filter((other) => feature.eType.isInstance(other));
  const isLink = Ecore.EReference.isInstance(feature);
  if (isLink && targets.length === 0) return;
  const value = () => (isLink ? pick(draw, targets) : draw(valuesOf, feature.eType.name));
  const list = get(object, feature);
  const edits = feature.many
    ? [
        () => list.push(value()),
        () => list.unshift(value(), value()),
        () => list.splice(1, 1, value()),
        () => list.shift(),
        () => list.reverse(),
        () => Reflect.set(list, 0, value()),
        () => set(object, feature, upTo(draw, 3).map(value)),
      ]
    : [() => set(object, feature, value()), () => set(object, feature, isLink ? null : value())];
  try {
    pick(draw, edits)();
  } catch (problem: any) {
    if (problem.diagnostics?.[0].code !== "containment-cycle") throw problem;
  }
}
