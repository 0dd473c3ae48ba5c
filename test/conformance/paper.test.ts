import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { GameDSL } from "../../src/games/index.js";
import { equals, generate, transform, Workspace } from "../../src/index.js";
import { bundledGame, everyFeature, listingsIn, parseGame } from "../games/support.js";
import { folderWith, SHARED } from "../support/cli.js";
import { askEmf } from "../support/judge.js";
import { brief } from "../support/workspace.js";

const listing = (name: string) => join(SHARED, "seeds", "listings", name);

async function printedModel(metamodel = "GameXML") {
  const workspace = new Workspace();
  await workspace.loadMetamodel(metamodel);
  return workspace.load(listing("model.xml"));
}

test("the printed model loads, with two warnings", async () => {
  expect(brief((await printedModel()).diagnostics)).toEqual(["3:3 dangling-idref", "26:11 empty-element"]);
});

test.each(["GameXML", listing("metamodel.xsd")])("read with %s, it gives the printed text", async (metamodel) => {
  const files = await generate(await printedModel(metamodel), { template: "summary" });
  expect(files).toEqual([
    { path: "ChessGame.str", template: "summary", text: `${readFileSync(listing("ChessGame.str"), "utf8").trim()}\n` },
  ]);
});

test("it lifts to the same game, whether it is read with our metamodel or with the printed schema", async () => {
  const lifted = async (metamodel?: string) =>
    (await transform(await printedModel(metamodel), { to: "boardgame" })).target;
  const ours = await lifted();
  expect(ours.allOf("MovableElement").map(({ name }) => name)).toEqual([
    "king",
    "queen",
    "rooks",
    "bishops",
    "knights",
    "pawns",
  ]);
  expect(equals((await lifted(listing("metamodel.xsd"))).roots, ours.roots)).toBe(true);
});

test("the printed transformation runs unchanged", async () => {
  const { target } = await transform(await bundledGame("chess.xml"), { with: listing("BoardGame2GameDSL.atl") });
  expect(target.allOf(GameDSL.Game).map(({ title, Author }) => [title, Author])).toEqual([["Game", "DEG"]]);
  expect(target.allOf(GameDSL.ActiveEntity)).toHaveLength(6);
  expect(target.allOf(GameDSL.StaticEntity).map(({ name }) => name)).toEqual(["ChessBoard", "Timer"]);
});

test("EMF finds our metamodels, our models and what we save valid, and reads the same links", async () => {
  const { path } = folderWith({ "fox.xml": listingsIn("games.md", "xml")[0] });
  const at = (name: string) => join(path, name);
  const calls = [];
  for (const name of ["BoardGame", "GameDSL", "GameXML", "TransitMap"]) {
    await (await new Workspace().load(name)).save(at(`${name}.ecore`));
    calls.push(["check", at(`${name}.ecore`)]);
  }
  const written = [
    await bundledGame("chess.xml"),
    await bundledGame("backgammon.xml"),
    await new Workspace().load(at("fox.xml")),
  ];
  for (const [index, game] of [...written, everyFeature()].entries()) {
    await game.save(at(`${index}.xmi`));
    await (await transform(game, { to: "gamedsl" })).target.save(at(`${index}.gamedsl`));
    calls.push(["check", at(`${index}.xmi`), "-m", at("BoardGame.ecore")]);
    calls.push(["check", at(`${index}.gamedsl`), "-m", at("GameDSL.ecore")]);
  }
  const verdicts = askEmf(calls).map(({ text }, index) => `${calls[index][1]} ${text}`);
  expect(verdicts.filter((verdict) => !verdict.includes("valid=true"))).toEqual([]);

  const originals = [...written.map(({ name }) => name), at("3.xmi")];
  const copies = askEmf(
    originals.map((file, index) => ["copy", file, at(`${index}.copy`), "-m", at("BoardGame.ecore")]),
  );
  expect(copies.map(({ ok }) => ok)).toEqual([true, true, true, true]);
  for (const [index, game] of written.entries())
    expect(equals(parseGame(readFileSync(at(`${index}.copy`), "utf8")).root, game.root)).toBe(true);
});
