import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { BoardGame, GameDSL } from "../../src/games/index.js";
import { Ecore, equals, transform, validate, Workspace } from "../../src/index.js";
import { PROJECT } from "../support/cli.js";
import { bundledGame, everyFeature } from "./support.js";
import { readGame } from "./text/support.js";

const bundledGames = readdirSync(join(PROJECT, "models")).filter((file) => file.endsWith(".game"));

async function expectRoundTrip(game) {
  const there = await transform(game, { to: "gamedsl" });
  expect([...there.diagnostics, ...validate(there.target)]).toEqual([]);
  expect(there.target.roots).toHaveLength(1);
  const back = await transform(new Workspace().parse(there.target.toText()), { to: "boardgame" });
  expect(back.diagnostics).toEqual([]);
  expect(JSON.parse(back.target.toText({ format: "json" }))).toMatchObject({ gameName: game.root.gameName });
  expect(equals(back.target.roots, game.roots)).toBe(true);
}

describe("nothing is lost", () => {
  test.each(bundledGames)("%s comes back the same", async (file) => {
    await expectRoundTrip(await bundledGame(file));
  });

  test("a game that uses every feature comes back the same", async () => {
    await expectRoundTrip(everyFeature());
  });

  test("a variant that overrides a sub-goal comes back the same", async () => {
    await expectRoundTrip(readGame("game V extends Base { override subgoal Step: after mark when done }"));
  });

  // With the game that uses every feature, this fails for a class or a feature that no rule reads.
  test("that game has an instance of every class, and a value for every stored feature", () => {
    const objects = everyFeature().all();
    const classes = BoardGame.ePackage.eClassifiers.filter((type) => Ecore.EClass.isInstance(type));
    const features = classes.flatMap((type) => type.eStructuralFeatures).filter((feature) => !feature.transient);
    const isUsed = (feature) =>
      objects.some((object) => feature.eContainingClass.isInstance(object) && object.eIsSet(feature));
    const unused = [
      ...classes.filter((type) => !type.abstract && !objects.some((object) => object.eClass() === type)),
      ...features.filter((feature) => !isUsed(feature)),
    ];
    expect(unused.map(String)).toEqual([]);
  });
});

describe("the mapping", () => {
  test.each([
    ["chess", "Chess", "Game"],
    ["chess", "Knight", "ActiveEntity"],
    ["chess", "Timer", "StaticEntity"],
    ["chess", "ChessBoard", "ContainerObject"],
    ["chess", "main", "Level"],
    ["chess", "castle", "Action"],
    ["chess", "Check", "Event"],
    ["chess", "White", "Player"],
    ["chess", "Castling", "Rule"],
    ["chess", "Checkmate", "Objective"],
    ["backgammon", "CheckerState", "State"],
    ["backgammon", "dice", "Property"],
  ])("in %s, %s becomes a %s", async (game, name, type) => {
    const { target } = await transform(await bundledGame(game), { to: "gamedsl" });
    const named = target.allOf(GameDSL.Element).filter((element) => element.name === name);
    expect(named.map((element) => element.eClass().name)).toEqual([type]);
  });

  test("a clause becomes an instruction: its keyword, its name, its expressions and its target", async () => {
    const { target } = await transform(await bundledGame("backgammon"), { to: "gamedsl" });
    const roll = target.allOf(GameDSL.Action).find(({ name }) => name === "openingRoll");
    expect(roll.body.map((step) => [step.kind, step.name, [...step.arguments], step.target?.name])).toEqual([
      ["choose", "white", ["1..6"], undefined],
      ["choose", "black", ["1..6"], undefined],
      ["require", null, ["white <> black"], undefined],
      [":=", null, ["Bag{white, black}"], "dice"],
      ["me :=", null, ["if white > black then White else Black endif"], undefined],
      ["goto", null, [], "main"],
    ]);
  });
});
