import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SourceText } from "../../src/diagnostics/index.js";
import { classesOf, lineage } from "../../src/ecore/index.js";
import { BoardGame } from "../../src/games/generated/board-game.js";
import { parseGame } from "../../src/games/text/reader/index.js";
import { printGame } from "../../src/games/text/writer/index.js";
import { GameBuilder, partOf } from "../../src/server/jobs/parts.js";
import { CLAUSES } from "../../src/web/editor/vocabulary.js";
import { PROJECT } from "../support/cli.js";

const read = (name: string) => parseGame(new SourceText(name, readFileSync(join(PROJECT, "models", name), "utf8")));
const formsOf = (name: string) => JSON.parse(JSON.stringify(partOf(read(name))));

function textOf(model) {
  const { game, remarks, problems } = new GameBuilder(model);
  expect(problems).toEqual([]);
  return printGame(game, remarks);
}

test.each(readdirSync(join(PROJECT, "models")).filter((name) => name.endsWith(".game")))(
  "%s comes back whole from the forms, with its comments",
  (name) => {
    const { game, remarks } = read(name);
    expect(textOf(formsOf(name))).toBe(printGame(game, remarks));
  },
);

test("the forms have words for every kind of clause", () => {
  const clauses = classesOf([BoardGame.ePackage]).filter(
    (type) => !type.abstract && lineage(type).includes(BoardGame.Clause),
  );
  expect(Object.keys(CLAUSES).sort()).toEqual(clauses.map(({ name }) => name).sort());
});

test("what the forms add or remove needs no mention in players or levels", () => {
  const model = formsOf("hex.game");
  model.goals = [{ $class: "Goal", name: "Full", condition: "stuck", result: { $class: "Draw" } }];
  model.actions.unshift({ $class: "Action", name: "pass" });
  const text = textOf(model);
  expect(text).toContain("goal Full: when stuck then draw");
  expect(text).not.toMatch(/Bridge|level|actions|goals/);
});
