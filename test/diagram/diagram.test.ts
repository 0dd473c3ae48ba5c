import { readFileSync } from "node:fs";
import { instance } from "@viz-js/viz";
import { SaxesParser } from "saxes";
import { describe, expect, test } from "vitest";
import { diagram, Workspace } from "../../src/index.js";
import { failureOf, workspaceWith } from "../support/workspace.js";

const SHOP = `@namespace(uri="urn:shop", prefix="shop")
package shop;

abstract class Named { id attr String[1] name; }
class Shop extends Named { val Item[*]#shop items; val Maker[1..3] makers; }
class Item extends Named {
  attr Size size = "small";
  readonly volatile transient derived attr int[*] prices;
  ref Shop#items shop;
  ref Maker[1]#made maker;
  ref Item[*] parts;
  op boolean fits(Size other);
}
class Maker extends Named { ref Item[*]#maker made; ref EObject anything; }
enum Size { small; large; }
`;

const CORNER = `<shop:Shop xmlns:shop="urn:shop" name="Corner">
  <items name="Nail" maker="Smith"/><items name="Chair" size="large" maker="Smith" parts="Nail"/><makers name="Smith"/>
</shop:Shop>`;

const shop = (options = {}) => workspaceWith({ "shop.emf": SHOP, "corner.xml": CORNER }, options);

/** The texts of a well-formed SVG. */
function textsOf(svg: string) {
  const texts: string[] = [];
  const parser = new SaxesParser();
  parser.on("text", (text) => text.trim() && texts.push(text));
  parser.write(svg).close();
  return texts;
}

const relationsOf = (mermaid: string) =>
  mermaid
    .split("\n")
    .filter((line) => line.includes("--"))
    .map((line) => line.trim());

describe("a metamodel", () => {
  test("shows inheritance, containment and bounds, and opposites as one line", async () => {
    expect(relationsOf(await diagram(await shop().load("shop.emf"), { format: "mermaid" }))).toEqual([
      "Named <|-- Shop",
      'Shop "shop [0..1]" *-- "items [0..*]" Item',
      "Shop *--> Maker : makers [1..3]",
      "Named <|-- Item",
      'Item "made [0..*]" -- "maker [1]" Maker',
      "Item --> Item : parts [0..*]",
      "Named <|-- Maker",
    ]);
  });

  test("lists attributes, operations, literals and references that leave the file", async () => {
    expect(textsOf(await diagram(await shop().load("shop.emf")))).toEqual(
      expect.arrayContaining([
        "name : EString [1] {id}",
        "size : Size = small",
        "/prices : EInt [0..*]",
        "fits(other : Size) : EBoolean",
        "anything : EObject",
        "«enumeration»",
        "large",
        "makers",
        "1..3",
      ]),
    );
  });

  test("can be focused, and then names the references to what is left out", async () => {
    const model = await shop().load("shop.emf");
    const classes = async (options) =>
      (await diagram(model, { format: "mermaid", ...options })).match(/(?<=class )\w+/g);
    expect(await classes({ focus: "Maker" })).toEqual(["Named", "Shop", "Item", "Maker"]);
    expect(await classes({ focus: model.root.getEClassifier("Size") })).toEqual(["Item", "Size"]);
    expect(await classes({ focus: ["Named", "Size"], depth: 0 })).toEqual(["Named", "Size"]);
    expect(textsOf(await diagram(model, { focus: "Shop", depth: 0 }))).toContain("makers : Maker [1..3]");
    expect((await failureOf(() => diagram(model, { focus: "Mker" })))[0].hint).toBe("Did you mean 'Maker'?");
  });

  test("links its boxes on request", async () => {
    const svg = await diagram(await shop().load("shop.emf"), {
      href: ({ name }) => (name === "Item" ? "a&b.html" : undefined),
    });
    expect(svg.match(/<a [^>]*>/g)).toEqual(['<a href="a&amp;b.html">']);
  });
});

test("a model shows objects, their values and their links", async () => {
  const model = await shop().load("corner.xml");
  expect(textsOf(await diagram(model))).toEqual(
    expect.arrayContaining(["Corner : Shop", "Chair : Item", "size = large", "parts"]),
  );
  expect(relationsOf(await diagram(model, { format: "mermaid", focus: "Nail" }))).toEqual([
    "n0 *--> n1 : items",
    "n0 *--> n2 : items",
    "n0 *--> n3 : makers",
    'n1 "made" -- "maker" n3',
    'n2 "made" -- "maker" n3',
    "n2 --> n1 : parts",
  ]);
});

test("a game shows classes with the paper's stereotypes, unless objects are asked for", async () => {
  const chess = await new Workspace().load("chess.xml");
  const texts = textsOf(await diagram(chess));
  const stereotypeOf = (name) => texts[texts.lastIndexOf(name) - 1];
  expect(
    ["Chess", "ChessBoard", "Knight", "Timer", "White", "Position", "Check", "castle", "Checkmate", "Castling"]
      .map(stereotypeOf)
      .join(" "),
  ).toBe(
    "«BGEngine» «BGBoard» «BGMovableElement» «BGNonmovableElement» «BGPlayer» «BGState» «BGEvent» «BGAction» «BGGoal» «BGRules»",
  );
  expect(textsOf(await diagram(chess, { objects: true, focus: "Knight", depth: 0 }))).toContain(
    "Knight : MovableElement",
  );
});

describe("names stay text", () => {
  const odd = `a<b>&|{c}"\\N]]>#1;`;
  const oddShop = async () => {
    const model = await shop().load("shop.emf");
    for (const part of model.all()) if (["Item", "size", "parts"].includes(part.name)) part.name = odd;
    return model;
  };

  test("in SVG", async () => {
    expect(textsOf(await diagram(await oddShop())).filter((text) => text.startsWith(odd))).toHaveLength(3);
  });

  test("in DOT, as Graphviz reads it", async () => {
    const svg = (await instance()).renderString(await diagram(await oddShop(), { format: "dot" }), { format: "svg" });
    expect(textsOf(svg).filter((text) => text.trim().startsWith(odd))).toHaveLength(3);
  });

  test("in Mermaid", async () => {
    expect(await diagram(await oddShop(), { format: "mermaid" })).toContain(
      'class n2["a#60;b#62;#38;#124;#123;c#125;#34;#92;N#93;#93;#62;#35;1#59;"]',
    );
  });
});

describe("a large model", () => {
  const shopOf = (items, options = {}) =>
    shop(options).parse(
      CORNER.replace("<makers", `${Array.from({ length: items }, (_, n) => `<items name="i${n}"/>`).join("")}<makers`),
    );

  test("is drawn, with a note that suggests a focus", async () => {
    const notes = [];
    expect(textsOf(await diagram(shopOf(70, { onNote: (note) => notes.push(note) })))).toContain("i69 : Item");
    expect(notes.map(({ hint }) => hint)).toEqual([expect.stringMatching(/--focus \w+ --depth 1/)]);
  });

  test("is refused as SVG past the limit, and a part of it is not", async () => {
    const model = shopOf(500);
    expect((await failureOf(() => diagram(model)))[0]).toMatchObject({
      code: "too-large",
      hint: expect.stringContaining("--focus"),
    });
    expect(textsOf(await diagram(model, { focus: "i7" }))).toEqual(
      expect.arrayContaining(["i7 : Item", "Corner : Shop"]),
    );
  });
});

test("an empty package gives an empty picture", async () => {
  expect(textsOf(await diagram(workspaceWith().parse("package empty;", { name: "empty.emf" })))).toEqual(["empty"]);
});

test.each([
  ["transit-map.svg", "transitmap", {}],
  ["rules.svg", "boardgame", { focus: "Rules" }],
  ["backgammon.svg", "backgammon.xml", {}],
])("docs/images/%s is what mdd draws", async (image, name, options) => {
  const shown = readFileSync(new URL(`../../docs/images/${image}`, import.meta.url), "utf8");
  const focus = options.focus ? ` --focus ${options.focus}` : "";
  const drawn = await diagram(await new Workspace().load(name), options);
  expect(drawn === shown, `Run: mdd diagram ${name}${focus} -o docs/images/${image}`).toBe(true);
});
