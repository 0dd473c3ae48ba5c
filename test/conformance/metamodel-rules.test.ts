import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Ecore, MddError, validate } from "../../src/index.js";
import { LIBRARY } from "../formats/emfatic/sample.js";
import { corpusEntries, openEntry } from "../support/checks.js";
import { folderWith } from "../support/cli.js";
import { askEmf } from "../support/judge.js";
import { workspaceWith } from "../support/workspace.js";
import { FAULTY, VALID } from "../validate/metamodel/cases.js";

const SEED = 20_140_131;
const RUNS = 1500;

const errorsIn = (model) => validate(model, { constraints: false }).filter(({ severity }) => severity === "error");

function fromEmfatic(text: string) {
  return {
    label: text.split("\n").at(-1).slice(-100),
    text: workspaceWith().parse(text, { name: "a.emf" }).toText({ format: "xml" }),
  };
}

/** Has EMF and mdd judge each text. Those that make EMF itself fail are left out. */
function compareVerdicts(cases: { label: string; text: string }[]) {
  const folder = folderWith(Object.fromEntries(cases.map(({ text }, at) => [`${at}.ecore`, text])));
  const answers = askEmf(cases.map((_, at) => ["check", join(folder.path, `${at}.ecore`)]));
  const verdicts = cases.flatMap(({ label, text }, at) => {
    if (!answers[at].ok) return [];
    const [error] = errorsIn(workspaceWith().parse(text, { name: "a.ecore" }));
    return { label, isValid: answers[at].text.includes("valid=true"), emf: answers[at].text, mdd: error?.message };
  });
  const valid = verdicts.filter(({ isValid }) => isValid).length;
  expect(verdicts.length).toBeGreaterThan(cases.length * 0.95);
  expect(verdicts.filter(({ isValid, mdd }) => isValid !== !mdd)).toEqual([]);
  // Both verdicts must be common, or the comparison says little.
  expect(Math.min(valid, verdicts.length - valid)).toBeGreaterThan(cases.length / 10);
}

test("the metamodels of the corpus get EMF's verdicts", async () => {
  const entries = corpusEntries(["metamodel"]).filter(({ unresolved }) => !unresolved);
  const wrong = [];
  for (const entry of entries) {
    if ((errorsIn(await openEntry(entry)).length === 0) !== entry.valid) wrong.push(entry.file);
  }
  expect(entries.length).toBeGreaterThan(100);
  expect(wrong).toEqual([]);
});

test("EMF agrees with the cases of the unit tests", () => {
  compareVerdicts([...VALID, ...FAULTY.map(([text]) => text)].map((text) => fromEmfatic(`package p; ${text}`)));
});

// biome-ignore format: a table
const TEXTS = {
  name: ["", "a b", "1a", "é", "a$", "_", "name", "Name", "na_me", "books", "Book", "BOOK", "key", "getPages", "setPages", "isLent", "unsetLent", "isSetLent", "getTags", "setTags", "lend", "T", "novel", "places", "to", "pattern"],
  uri: ["", "a b", "a:", "a:b", "a b:c", ":a", "a#b#c", "a#", "#", "%", "%41", "é", "a[1]", "jar:a", "jar:file:/a!/b", "http://", "a|b", "//a", "?", "a:#b", "a:?b", "https://example.org/library"],
  nsPrefix: ["", "a.b", "a:b", "1a", "xmlA", "XML", "é", "a b", "-a", "_"],
  javaType: ["", "int", "boolean", "a.B", "a.B ", "a..B", "a.B[]", "a.B<c.D>", "a.B<c.D,e.F>", "a.B<c.D, ? extends e.F[]>[]", "a.B<?>", "a.B<>", "a.B<? super C<D>>", "?", "a-b", "java.util.Map$Entry", "java.lang.String"],
  defaultValueLiteral: ["", "0", " 1", "+1", "1.5", "1e3", "1f", "abc", "true", "TRUE", "novel", "2147483648", "NaN", "2014-01-31", "2014-13-45T1", "31.1.2014"],
  literal: ["novel", "poetry", ""],
  key: ["documentation", "text"],
};
const POOLS = {
  ...TEXTS,
  nsURI: TEXTS.uri,
  source: TEXTS.uri,
  instanceClassName: TEXTS.javaType,
  instanceTypeName: TEXTS.javaType,
};
const BUILT_IN = Ecore.ePackage.eClassifiers.filter(({ name }) =>
  /^E(Int|Boolean|String|Object|EList|Long|Date|JavaObject|Char|Float|BigDecimal)/.test(name),
);

/** Gives one feature of one object another value. `pick` chooses from a list. */
function mutate(model, pick) {
  const objects = model.all();
  const object = pick(objects);
  const feature = pick(
    object
      .eClass()
      .eAllStructuralFeatures.filter((one) => one.changeable && !one.transient && one.name !== "references"),
  );
  const label = (value) => `${object}.${feature.name} = ${JSON.stringify(String(value))}`;
  if (pick([0, 1, 2, 3, 4, 5]) === 0 || feature.containment) {
    object.eUnset(feature);
    return label("unset");
  }
  const numbers = feature.eType === Ecore.EInt && [-3, -2, -1, 0, 1, 2, 7];
  const links = feature.eReferenceType && [...objects, ...BUILT_IN].filter((other) => feature.eType.isInstance(other));
  const value = pick(
    links || numbers || POOLS[feature.name] || (feature.eType === Ecore.EBoolean ? [!object.eGet(feature)] : ["x"]),
  );
  if (feature.many) object.eGet(feature).push(value);
  else object.eSet(feature, value);
  return label(value);
}

test("mutants of valid metamodels get EMF's verdicts", () => {
  const library = workspaceWith().parse(LIBRARY, { name: "a.emf" }).toText({ format: "xml" });
  const small = corpusEntries(["metamodel"])
    .filter(({ valid }) => valid)
    .map(({ path }) => readFileSync(path, "utf8"))
    .filter((text) => text.length < 8000 && /encoding="UTF-8"/.test(text) && !/\.ecore#/.test(text));
  const choices = fc.sample(fc.array(fc.noBias(fc.nat()), { minLength: 20, maxLength: 20 }), {
    seed: SEED,
    numRuns: RUNS,
  });
  const cases = choices.flatMap((numbers, run) => {
    const pick = (list) => list[(numbers.pop() ?? 0) % list.length];
    const model = workspaceWith().parse(run % 4 ? library : pick(small), { name: "a.ecore" });
    try {
      const label = mutate(model, pick);
      return { label, text: model.toText() };
    } catch (problem) {
      // Removing an object that others link to leaves nothing to save.
      if (problem instanceof MddError) return [];
      throw problem;
    }
  });
  compareVerdicts(cases);
});

test("each sample text gets EMF's verdict as a URI, a prefix, a Java type and a default value", () => {
  const types = [
    ...Ecore.ePackage.eClassifiers.filter((one) => Ecore.EDataType.isInstance(one)).map(({ name }) => `ecore.${name}`),
    ...["Int", "Boolean", "Double", "String", "Date", "NCName", "PositiveInteger", "UnsignedByte"].map(
      (name) => `type.${name}`,
    ),
    "Own",
    "Genre",
  ];
  const inPackage = (body) =>
    `package p; import "http://www.eclipse.org/emf/2003/XMLType"; datatype Own : int; enum Genre { novel; } ${body}`;
  const texts = [
    ...TEXTS.uri.map((uri) => `@namespace(uri="${uri}") package p;`),
    ...TEXTS.nsPrefix.map((prefix) => `@namespace(prefix="${prefix}") package p;`),
    ...TEXTS.javaType.map((javaType) => `package p; datatype D : "${javaType}";`),
    ...types.flatMap((name) =>
      TEXTS.defaultValueLiteral.map((value) => inPackage(`class A { transient attr ${name} a = "${value}"; }`)),
    ),
  ];
  compareVerdicts(texts.map(fromEmfatic));
});

const GENERIC_CLASSES = `package p;
class A {} class B extends A {} class C {}
class Any<T> {} class Sub<T> extends Any<T> {} class OfA extends Any<A> {}
class Bounded<T extends A> {} class Pair<K, V extends K> {} class Deep<T extends Any<A>> {}
class Wide<T extends Any<? extends A>> {} class Textual<T extends String> {} class Rooted<T extends EObject> {}`;

const { type } = fc.letrec((tie) => ({
  type: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom("A", "B", "C", "OfA", "Any", "X", "Y", "String", "Integer"),
    fc
      .tuple(fc.constantFrom("Any", "Sub", "Bounded", "Deep", "Wide", "Textual", "Rooted"), tie("argument"))
      .map(([a, b]) => `${a}<${b}>`),
    fc.tuple(tie("argument"), tie("argument")).map(([a, b]) => `Pair<${a}, ${b}>`),
  ),
  argument: fc.oneof(
    { weight: 5, arbitrary: tie("type") },
    { weight: 1, arbitrary: fc.constantFrom("?", "? extends A", "? extends B", "? super B", "? extends C", "int") },
  ),
}));

test("random uses of generic types get EMF's verdicts", () => {
  const superType = type.filter((text) => !/^(String|Integer)/.test(text));
  const declaration = fc.oneof(
    type.map((use) => `class Z<X, Y extends A> { op ${use} f(); }`),
    type.map((bound) => `class Z<X extends ${bound}, Y> {}`),
    fc.tuple(superType, superType).map(([a, b]) => `class Z<X, Y extends A> extends ${a}, ${b} {}`),
  );
  const declarations = new Set(fc.sample(declaration, { seed: SEED, numRuns: RUNS }));
  compareVerdicts([...declarations].map((text) => fromEmfatic(`${GENERIC_CLASSES}\n${text}`)));
});
