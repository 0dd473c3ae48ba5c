import { expect, test } from "vitest";
import { copy, deleteObjects, diff } from "../../src/core.js";
import { workspaceWith } from "../support/workspace.js";

const GRAPH = `@namespace(uri="urn:graph", prefix="g") package graph;
class Graph { val Node[*] nodes; val Edge[*] edges; }
class Node { ref Node next; }
class Edge { ref Node source; ref Node target; }`;

const node = (index: number) => `//@nodes.${index}`;
const NODES = [1, 2, 3, 1, 5, 6, 4].map((next) => `<nodes next="${node(next)}"/>`).join("");
const EDGES = [0, 2, 5, 3]
  .map((from) => `<edges source="${node(from)}" target="${node((from * 3 + 1) % 7)}"/>`)
  .join("");

const workspace = workspaceWith({ "graph.emf": GRAPH });
const before = workspace.parse(`<g:Graph xmlns:g="urn:graph">${NODES}${EDGES}</g:Graph>`);
const places = [...before.root.nodes.keys()];

function kindsAfter(edit: (graph) => unknown) {
  const graph = copy(before.root);
  edit(graph);
  return diff(before, workspace.create("new.xml", [graph])).map(({ kind }) => kind);
}

test("among objects that differ only in their links, one new link is one change", () => {
  for (const from of places) {
    for (const to of places.filter((place) => before.root.nodes[place] !== before.root.nodes[from].next))
      expect(
        kindsAfter(({ nodes }) => (nodes[from].next = nodes[to])),
        `${from} to ${to}`,
      ).toEqual(["change"]);
  }
});

test.each(places)("so is deleting or inserting the one at %i", (place) => {
  expect(kindsAfter(({ nodes }) => deleteObjects([nodes[place]]))).toEqual(["delete"]);
  expect(kindsAfter(({ nodes }) => nodes.splice(place, 0, nodes[0].eClass().create({ next: nodes[2] })))).toEqual([
    "add",
  ]);
});

test.each([
  [
    "another style",
    "class book { attr int pages; attr String title; }",
    "class Book { attr int Pages; attr String Title; }",
    3,
  ],
  [
    "another language",
    "class Book { attr int pages; } class Shelf { val Book item; } class Writer { attr String name; }",
    "class Livre { attr int feuilles; } class Rayon { val Livre objet; } class Auteur { attr String nom; }",
    6,
  ],
])("names that were all put into %s are renames", (_, old, now, renames) => {
  const [first, second] = [old, now].map((text) => workspaceWith({}).parse(`package p; ${text}`, { name: "p.emf" }));
  expect(diff(first, second).map(({ feature }) => feature)).toEqual(Array(renames).fill("name"));
});
