import { transform } from "../../src/core.js";
import { failureOf, workspaceWith } from "../support/workspace.js";

export const ZOO = `
@namespace(uri="urn:zoo", prefix="zoo")
package zoo;

class Zoo { attr String name; val Animal[*]#zoo animals; val Keeper[*] keepers; }
class Animal { attr String name; attr int legs; attr double weight; attr Diet diet; ref Zoo#animals zoo; ref Animal friend; }
class Bird extends Animal { attr boolean flies; }
class Keeper { attr String name; ref Animal[*] feeds; }
enum Diet { plants; meat; }
`;

export const LIST = `
@namespace(uri="urn:list", prefix="list")
package list;

abstract class Thing {}
class Item extends Thing {
  attr String text; attr int number; attr double ratio; attr Tone tone; !unique attr String[*] tags;
  val Item[*] items; val Item note; ref Item see; ref Item[*] links; ref ecore.EObject origin;
}
class Heading extends Item {}
enum Tone { plain; loud; }
`;

export const BERLIN = `<zoo:Zoo xmi:version="2.0" xmlns:xmi="http://www.omg.org/XMI" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns:zoo="urn:zoo" name="Berlin">
  <animals name="Leo" legs="4" weight="190.5" diet="meat" friend="//@animals.1"/>
  <animals xsi:type="zoo:Bird" name="Emu" legs="2" friend="//@animals.0"/>
  <animals xsi:type="zoo:Bird" name="Tit" legs="2" flies="true"/>
  <keepers name="Ann" feeds="//@animals.0 //@animals.1"/>
</zoo:Zoo>`;

export const HEADER = "module t; create OUT : List from IN : Zoo;";
export const REFINING = "module t; create OUT : Zoo refining IN : Zoo;";
export const TVM = "-- @atlcompiler emftvm\n";
export const FILES = { "zoo.emf": ZOO, "list.emf": LIST, "berlin.xmi": BERLIN };

/** Runs a whole ATL file on the zoo. */
export async function runFile(text: string, files = {}, options = {}) {
  const workspace = workspaceWith({ ...FILES, "t.atl": text, ...files });
  const source: any = await workspace.load("berlin.xmi");
  const logged: string[] = [];
  const result = await transform(source, { with: "t.atl", onLog: (line) => logged.push(line), ...options });
  return Object.assign(result, { workspace, source, logged }) as any;
}

/** The rules start on line 2. */
export const run = (rules: string, header = HEADER) => runFile(`${header}\n${rules}`);
export const failure = (rules: string, header = HEADER) => failureOf(() => run(rules, header));

/** `text(child child)`, for an Item or a Zoo. */
function sketchOf(object: any): string {
  const children = object.eContents().map(sketchOf);
  return `${object.text ?? object.name ?? "?"}${children.length > 0 ? `(${children.join(" ")})` : ""}`;
}

export async function sketch(rules: string, header = HEADER) {
  return (await run(rules, header)).target.roots.map(sketchOf).join(" ");
}
