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
 * The two plug-ins that the unchanged UML.ecore links to, each with that link's address as its namespace. Without
 * generated code, EMF makes no instance of a class that extends its own EModelElement, so that class has a stand-in.
 */
function pluginsOfUml() {
  const types = readFileSync(join(UML2, "org.eclipse.uml2.types/model/Types.ecore"), "utf8");
  return {
    "plugins/Types.ecore": types.replace(
      /nsURI="[^"]*"/,
      'nsURI="platform:/plugin/org.eclipse.uml2.types/model/Types.ecore"',
    ),
    "plugins/Ecore.ecore": `<ecore:EPackage xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xmlns:ecore="http://www.eclipse.org/emf/2002/Ecore" name="base" nsPrefix="base"
    nsURI="platform:/plugin/org.eclipse.emf.ecore/model/Ecore.ecore">
  <eClassifiers xsi:type="ecore:EClass" name="EModelElement" abstract="true">
    <eStructuralFeatures xsi:type="ecore:EReference" name="eAnnotations" upperBound="-1" containment="true"
        eType="ecore:EClass http://www.eclipse.org/emf/2002/Ecore#//EAnnotation"/>
  </eClassifiers>
</ecore:EPackage>`,
  };
}

test.each(["models/chess.xml", "models/backgammon.xml", "test/games/every-feature.xml"])(
  "EMF loads %s as UML against the real UML.ecore, and what it saves comes back",
  async (name) => {
    const { path } = folderWith(pluginsOfUml());
    const workspace = new Workspace({ folder: path });
    const game = await workspace.load(join(PROJECT, name));
    await (await transform(game, { to: "uml" })).target.save("game.uml");
    const metamodels = [...Object.keys(pluginsOfUml()).map((name) => join(path, name)), UML_ECORE].flatMap((file) => [
      "-m",
      file,
    ]);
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
