import { instance } from "@viz-js/viz";
import fc from "fast-check";
import { expect, test } from "vitest";
import { classDiagram } from "../../src/diagram/class-diagram.js";
import { boundsOf } from "../../src/diagram/geometry.js";
import { layOut } from "../../src/diagram/layout/index.js";
import { objectDiagram } from "../../src/diagram/object-diagram.js";
import { BoardGame } from "../../src/games/index.js";
import { EObject, Workspace } from "../../src/index.js";
import { randomEdit, randomMetamodel, randomObjects } from "../support/random-model.js";

const viz = await instance();

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

function expectReadable(graph) {
  const { boxes, roles, routes } = layOut(graph, viz);
  expect(new Set(boxes.map(({ box }) => box))).toEqual(new Set(graph.boxes));
  const texts = [...boxes, ...roles].map(({ place }) => place);
  const segments = routes.flatMap(({ corners }) =>
    corners.slice(1).map((corner, at) => boundsOf([corners[at], corner])),
  );
  expect(segments.filter(({ width, height }) => !(width === 0 || height === 0))).toEqual([]);
  expect(
    texts.filter((place) => [...texts, ...segments].some((other) => other !== place && overlap(place, other))),
  ).toEqual([]);
}

test("no box or role lies on another or on a line, and lines turn at right angles", async () => {
  expectReadable(classDiagram([BoardGame.ePackage]));
  expectReadable(objectDiagram((await new Workspace().load("backgammon.xml")).roots));
  fc.assert(
    fc.property(fc.gen(), (draw) => {
      const { classes, ePackage } = randomMetamodel(draw);
      const objects = [...randomObjects(draw, classes), ...randomObjects(draw, classes)];
      for (let step = 0; step < 40; step++) randomEdit(draw, objects);
      expectReadable(classDiagram([ePackage]));
      expectReadable(
        objectDiagram(objects.map(({ object }) => object).filter((one) => !EObject.prototype.eContainer.call(one))),
      );
    }),
    { seed: 3, numRuns: Number(process.env.MDD_RUNS ?? 20) },
  );
}, 120_000);
