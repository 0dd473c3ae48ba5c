import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { diagram, diff, formatDiff, transform, Workspace } from "../../src/index.js";
import { corpusEntries, runCheck } from "../support/checks.js";
import { folderWith, PROJECT, SHARED } from "../support/cli.js";
import { askEmf } from "../support/judge.js";

const UML2 = join(SHARED, "corpus/eclipse-uml2+uml2/plugins");
const UML_ECORE = join(UML2, "org.eclipse.uml2.uml/model/UML.ecore");

test("the acceptance check of diff, diagrams and UML passes", () => {
  expect(runCheck("views")).toMatchObject({ status: 0, failures: [] });
});

/**
 * The real UML.ecore, with the two changes that EMF needs outside Eclipse. Without generated code it makes no instance
 * of a class that extends EModelElement, so Element declares that class's one feature itself. And Types.ecore lies
 * beside it, not in a plug-in.
 */
function umlForPlainEmf() {
  const annotations =
    '<eStructuralFeatures xsi:type="ecore:EReference" name="eAnnotations" upperBound="-1" containment="true" eType="ecore:EClass http://www.eclipse.org/emf/2002/Ecore#//EAnnotation"/>';
  return {
    "uml/UML.ecore": readFileSync(UML_ECORE, "utf8")
      .replace(/ eSuperTypes="[^"]*#\/\/EModelElement">/, `>${annotations}`)
      .replaceAll("platform:/plugin/org.eclipse.uml2.types/model/", ""),
    "uml/Types.ecore": readFileSync(join(UML2, "org.eclipse.uml2.types/model/Types.ecore")),
  };
}

test.each(["models/chess.xml", "models/backgammon.xml", "test/games/every-feature.xml"])(
  "EMF loads %s as UML against the real UML.ecore, and what it saves comes back",
  async (name) => {
    const { path } = folderWith(umlForPlainEmf());
    const workspace = new Workspace({ folder: path });
    const game = await workspace.load(join(PROJECT, name));
    await (await transform(game, { to: "uml" })).target.save("game.uml");
    const metamodels = ["-m", join(path, "uml/Types.ecore"), "-m", join(path, "uml/UML.ecore")];
    const answers = askEmf([
      ["check", join(path, "BoardGame.profile.uml"), ...metamodels],
      ["copy", join(path, "game.uml"), join(path, "saved.uml"), ...metamodels],
    ]);
    expect(answers.filter(({ ok }) => !ok)).toEqual([]);
    const saved = await workspace.load("saved.uml");
    expect(saved.diagnostics).toEqual([]);
    expect(formatDiff(diff(game, (await transform(saved, { to: "boardgame" })).target))).toBe("");
  },
);

test("the real UML.ecore, when it is named, reads a game's UML in place of the subset", async () => {
  const workspace = new Workspace({ folder: folderWith().path });
  const uml = (await workspace.loadMetamodel(UML_ECORE)).root;
  const game = await workspace.load("chess.xml");
  const text = (await transform(game, { to: "uml" })).target.toText();
  const model = workspace.parse(text.replace('xmi:id="King"', '$& isAbstract="true"'), { name: "chess.uml" });
  expect(model.root.eClass().ePackage).toBe(uml);
  expect(model.toText()).toContain('isAbstract="true"');
  expect(formatDiff(diff(game, (await transform(model, { to: "boardgame" })).target))).toBe("");
});

test("the corpus's smaller files draw, and do not differ from their JSON", async () => {
  const entries = corpusEntries(["metamodel", "model", "xsd"]).filter(({ path }) => statSync(path).size < 30_000);
  expect(entries.length).toBeGreaterThan(100);
  for (const entry of entries) {
    const workspace = new Workspace({ folder: entry.folder });
    for (const metamodel of entry.metamodels) await workspace.loadMetamodel(metamodel);
    const model = await workspace.load(entry.path);
    const json = workspace.parse(model.toText({ format: "json" }), { name: `${entry.path}.json` });
    expect(formatDiff(diff(model, json)), entry.file).toBe("");
    expect(await diagram(model), entry.file).toMatch(/^<svg [^>]*width="\d+" height="\d+"/);
  }
});
