import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { diff, formatDiff, transform, validate, Workspace } from "../../src/index.js";
import { folderWith, PROJECT } from "../support/cli.js";
import { failureOf } from "../support/workspace.js";

const GAMES = readdirSync(join(PROJECT, "models")).filter((name) => /\.game$|^(chess|backgammon)\.xml$/.test(name));

async function toUml(game) {
  const { target, diagnostics } = await transform(game, { to: "uml" });
  expect(diagnostics).toEqual([]);
  return target.toText();
}

async function fromUml(text: string, workspace = new Workspace()) {
  const model = workspace.parse(text, { name: "game.uml" });
  return { model, game: (await transform(model, { to: "boardgame" })).target };
}

test.each([...GAMES, "../test/games/every-feature.xml"])("%s comes back from UML as it was", async (name) => {
  const original = await new Workspace().load(join(PROJECT, "models", name));
  const { model, game } = await fromUml(await toUml(original));
  expect([...model.diagnostics, ...validate(model)]).toEqual([]);
  expect(formatDiff(diff(original, game))).toBe("");
});

const chess = await new Workspace().load("chess.xml");
const CHESS = await toUml(chess);

test("stereotypes extend what the paper's table says, and hold the rest as tagged values", () => {
  expect(CHESS).toContain('<packagedElement xmi:type="uml:Component" xmi:id="_game" name="Chess">');
  expect(CHESS).toContain('<subvertex xmi:type="uml:State" xmi:id="Position" name="Position"');
  expect(CHESS).toContain('<ownedAttribute xmi:id="White.Knight" name="Knight" type="Knight"');
  expect(CHESS).toMatch(/<BoardGameProfile:BGMovableElement [^>]*base_Class="Knight"[^>]* reach="leaps\(1, 2\)"/);
  expect(new Set(CHESS.match(/BG\w+(?= xmi:id="\S+" base_(?!Class))|base_(?!Class)\w+/g))).toEqual(
    new Set(["BGEngine", "base_Component", "BGState", "base_State"]),
  );
});

test("the profile is put beside the file, unless one is there", async () => {
  const folder = folderWith({ "edited/BoardGame.profile.uml": "mine" });
  const notes = [];
  const workspace = new Workspace({ folder: folder.path, onNote: ({ code }) => notes.push(code) });
  const { target } = await transform(await workspace.load("tic-tac-toe"), { to: "uml" });
  for (const path of ["new/game.uml", "new/again.uml", "edited/game.uml", "json/game.json"]) await target.save(path);
  expect(
    folder
      .read("new/BoardGame.profile.uml")
      .match(/(?<="uml:Stereotype" xmi:id="_)\w+/g)
      .sort()
      .join(" "),
  ).toBe(
    "BGAction BGBoard BGElement BGEngine BGEvent BGGoal BGMovableElement BGNonmovableElement BGPlayer BGRules BGState",
  );
  expect(folder.read("edited/BoardGame.profile.uml")).toBe("mine");
  expect(existsSync(join(folder.path, "json/BoardGame.profile.uml"))).toBe(false);
  expect(notes).toEqual(["bundled-model", "kept-file"]);
});

describe("a file that a UML tool has saved", () => {
  const EDITED = CHESS.replace(
    "xmlns:uml=",
    'xmlns:standard="http://www.eclipse.org/uml2/5.0.0/UML/Profile/Standard" $&',
  )
    .replace(
      /<packagedElement xmi:type="uml:Component"/,
      `<packagedElement xmi:type="uml:Activity" xmi:id="setup" name="Setup"><node xmi:type="uml:InitialNode"/></packagedElement>
    <packagedElement xmi:type="uml:Class" xmi:id="camel" name="Camel" visibility="public">
      <ownedComment xmi:type="uml:Comment"><body>A longer knight.</body></ownedComment>
      <ownedAttribute name="humps"><type xmi:type="uml:PrimitiveType" href="pathmap://UML_LIBRARIES/UMLPrimitiveTypes.library.uml#Integer"/></ownedAttribute>
      <ownedAttribute name="home" type="ChessBoard"/>
    </packagedElement>
    <packagedElement xmi:type="uml:Class" xmi:id="plain" name="Plain"/>
    $&`,
    )
    .replace(
      "</xmi:XMI>",
      '<BoardGameProfile:BGMovableElement base_Class="camel" reach="leaps(1, 3)"/>\n<standard:Utility base_Class="plain"/>$&',
    );

  test.each(["5.0.0/UML", "4.0.0/UML"])("comes in from UML2 %s, with a note of what was ignored", async (version) => {
    const { model, game } = await fromUml(EDITED.replace('5.0.0/UML"', `${version}"`));
    expect(diff(chess, game).map(({ message, details }) => [message, ...details])).toEqual([
      [
        "Added MovableElement 'Camel' to dynamicGameElements of GameEngine 'Chess'.",
        '+ documentation = "A longer knight."',
        '+ reach = "leaps(1, 3)"',
      ],
    ]);
    expect(model.diagnostics.flatMap(({ details }) => details.map((line) => line.replace(/^line \d+: /, "")))).toEqual([
      "Activity 'Setup'",
      "visibility of Class 'Camel'",
      "Property 'humps'",
      "Property 'home'",
      "Class 'Plain'",
      "standard:Utility",
    ]);
    expect(validate(model).filter(({ severity }) => severity !== "note")).toEqual([]);
  });

  test("is not saved without what was ignored", async () => {
    const { model } = await fromUml(EDITED);
    expect((await failureOf(() => model.toText({ format: "json" })))[0].code).toBe("refused-write");
  });

  test("comes in after the profile was defined again", async () => {
    const { game } = await fromUml(
      CHESS.replaceAll("urn:mdd:boardgame-profile:1", "http:///schemas/BoardGameProfile/_x/0"),
    );
    expect(diff(chess, game)).toEqual([]);
  });

  const applying = (base) => EDITED.replace("</xmi:XMI>", `<BoardGameProfile:BGPlayer ${base}/>$&`);

  test.each([
    ["a mistyped tag", EDITED.replace('reach="leaps(1, 3)"', 'raech="x"'), "unknown-feature"],
    ["two stereotypes on a class", applying('base_Class="King"'), "stray-stereotype"],
    ["a stereotype on nothing", applying(""), "stray-stereotype"],
    ["a stereotype on an activity", applying('base_Class="setup"'), "stray-stereotype"],
    ["no engine", CHESS.replace(/<BoardGameProfile:BGEngine.*<\/BoardGameProfile:BGEngine>/s, ""), "no-engine"],
  ])("fails with %s", async (_, text, code) => {
    expect((await failureOf(() => fromUml(text))).map((problem) => problem.code)).toContain(code);
  });
});

test("a UML file without the profile is never read with the subset", async () => {
  const model = '<uml:Model xmlns:uml="http://www.eclipse.org/uml2/5.0.0/UML" name="m" viewpoint="v"/>';
  const metamodel =
    '@namespace(uri="http://www.eclipse.org/uml2/5.0.0/UML", prefix="uml") package uml; class Model { attr String name; attr String viewpoint; }';
  const load = (files) => new Workspace({ folder: folderWith({ "m.uml": model, ...files }).path }).load("m.uml");
  const [failure] = await failureOf(() => load({}));
  expect(failure.code).toBe("unknown-namespace");
  expect(JSON.stringify(failure)).not.toContain("board game");
  const [ofGame] = await failureOf(() => load({ "m.uml": model.replace('"m"', '"BoardGame"') }));
  expect(ofGame.details).toEqual([expect.stringContaining("needs the profile")]);
  expect((await load({ "far/away/UML.emf": metamodel })).root.viewpoint).toBe("v");
});
