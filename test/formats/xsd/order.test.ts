import fc from "fast-check";
import { expect, test } from "vitest";
import { validate } from "../../../src/core.js";
import { document, importSchema, schema } from "./support.js";

/** By the text of a particle, the names that may stand for it. */
const LEAVES = {
  'element name="a" type="string"': ["a"],
  'element name="b" type="t:Text"': ["b"],
  'element ref="t:head"': ["head", "member"],
  'element ref="t:member"': ["member"],
  'any processContents="skip"': ["a", "x", "head"],
  'any processContents="lax" namespace="##other"': ["o:y"],
};
const GLOBALS = `<complexType name="Text"><simpleContent><extension base="string"/></simpleContent></complexType>
  <element name="head" type="string"/><element name="member" substitutionGroup="t:head"/><element name="r" type="t:Derived"/>`;

const occurs = fc.constantFrom([1, 1], [1, 1], [0, 1], [0, 3], [2, 2]);
const leaf = fc.record({ occurs, tag: fc.constantFrom(...Object.keys(LEAVES)) });
const groupOf = (member) =>
  fc.record({
    occurs,
    tag: fc.constantFrom("sequence", "choice"),
    members: fc.array(member, { minLength: 1, maxLength: 3 }),
  });
const content = groupOf(fc.oneof(leaf, leaf, groupOf(leaf)));

function declare({ occurs: [min, max], tag, members }) {
  const start = `<${tag} minOccurs="${min}" maxOccurs="${max}"`;
  return members ? `${start}>${members.map(declare).join("")}</${tag}>` : `${start}/>`;
}

/** The names of some children that fit. `below(n)` gives a number below `n`. */
function sample({ occurs: [min, max], tag, members }, below) {
  return Array.from({ length: min + below(max - min + 1) }).flatMap(() => {
    if (!members) return LEAVES[tag][below(LEAVES[tag].length)];
    return (tag === "choice" ? [members[below(members.length)]] : members).flatMap((member) => sample(member, below));
  });
}

const childrenOf = (xml) => Array.from(xml.matchAll(/<([\w:]+)>(\d+)</g), ([, name, number]) => `${name} ${number}`);

test("any valid document of any content model keeps its order, also through JSON", async () => {
  const keepsOrder = fc.asyncProperty(
    content,
    content,
    fc.infiniteStream(fc.noBias(fc.nat())),
    async (base, own, numbers) => {
      const { workspace } = await importSchema(
        schema(`${GLOBALS}<complexType name="Base">${declare(base)}</complexType>
        <complexType name="Derived"><complexContent><extension base="t:Base">${declare(own)}</extension></complexContent></complexType>`),
      );
      const names = [base, own].flatMap((particle) => sample(particle, (limit) => numbers.next().value % limit));
      const text = document(names.map((name, at) => `<${name}>${at}</${name}>`).join(""), 'xmlns:o="urn:other"');
      const model = workspace.parse(text);
      expect([...model.diagnostics, ...validate(model)]).toEqual([]);
      expect(childrenOf(model.toText())).toEqual(childrenOf(text));
      expect(childrenOf(workspace.parse(model.toText({ format: "json" })).toText({ format: "xml" }))).toEqual(
        childrenOf(text),
      );
    },
  );
  await fc.assert(keepsOrder, { seed: 5, numRuns: Number(process.env.FUZZ_RUNS ?? 200) });
});
