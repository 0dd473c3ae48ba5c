import fc from "fast-check";
import { expect, test } from "vitest";
import { append, quickLink, write } from "../../src/ecore/index.js";
import { workspaceWith } from "../support/workspace.js";

const METAMODEL = `package p;
class Node { val Node[*]#parent kids; ref Node#kids parent; val Leaf[*] leaves; ref Node next; ref Leaf leaf; }
class Leaf extends Node {}`;
const SIZE = 24;
const node = fc.nat(SIZE - 1);
const edits = fc.array(fc.tuple(node, fc.constantFrom("kids", "leaves", "next", "leaf"), node), { maxLength: 40 });

test("a quick link does what the usual edit does, or nothing", () => {
  const workspace = workspaceWith();
  const [Node, Leaf] = workspace.parse(METAMODEL, { name: "p.emf" }).root.eClassifiers as any;
  let quickOnes = 0;
  const outcome = (changes, isQuick: boolean) => {
    const nodes = Array.from({ length: SIZE }, (_, index) => (index % 2 ? Leaf : Node).create());
    const heard = [];
    const placeOf = (value) => nodes.indexOf(value);
    // A way up that is longer than the quick look.
    for (let index = 4; index < SIZE - 2; index++) nodes[index].kids.push(nodes[index + 1]);
    for (const one of nodes)
      one.eOnChange(({ kind, object, feature, value }) =>
        heard.push([kind, placeOf(object), feature.name, placeOf(value)]),
      );
    for (const [from, name, to] of changes) {
      const [owner, target, slot] = [nodes[from], nodes[to], nodes[from].$table.slotNamed(name)];
      try {
        if (isQuick && quickLink(owner.$table, slot)(owner, target)) quickOnes++;
        else (slot.many ? append : write)(owner, slot, target);
      } catch (problem) {
        heard.push(problem.diagnostics[0].code);
      }
    }
    const links = nodes.map((one) =>
      [one.eContainer(), one.parent, one.next, one.leaf, ...one.eContents()].map(placeOf),
    );
    return { heard, links };
  };
  fc.assert(
    fc.property(edits, (changes) => void expect(outcome(changes, true)).toEqual(outcome(changes, false))),
    { seed: 6, numRuns: 100 },
  );
  expect(quickOnes).toBeGreaterThan(100);
});
