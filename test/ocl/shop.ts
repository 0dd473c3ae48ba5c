import { SourceText } from "../../src/diagnostics/index.js";
import { printValue } from "../../src/ocl/index.js";
import { Inquirer } from "../../src/workspace/index.js";
import { workspaceWith } from "../support/workspace.js";

export const PIVOT = "http://www.eclipse.org/emf/2002/Ecore/OCL/Pivot";

export const SHOP = `@namespace(uri="urn:shop", prefix="shop")
package shop;
enum Colour { red; green; }
class Shop { attr String name; val Item[*]#shop items; val Person[*] people; val Price[*] prices; }
class Price : java.util.Map$Entry { attr String key; attr int value; }
abstract class Item { attr String name; attr double cost; attr Colour colour; ref Shop#items shop; }
class Book extends Item {
  attr int pages; attr long copies; attr EDate printed; !unique attr String[*] tags;
  ref Person author; ref Book sequel;
  readonly volatile transient derived attr boolean thick;
  op int pagesWith(int more);
}
class Pen extends Item {}
class Person { attr String name; }
`;

export const STOCK = `<shop:Shop xmlns:xmi="http://www.omg.org/XMI" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns:shop="urn:shop" name="Corner">
  <items xsi:type="shop:Book" name="Emma" cost="0.1" pages="400" copies="9007199254740993" printed="1815-12-23" author="//@people.0" sequel="//@items.1" tags="old old"/>
  <items xsi:type="shop:Book" name="Anon" cost="0.2" colour="green"/>
  <items xsi:type="shop:Pen" name="Emma"/>
  <people name="Jane"/>
  <prices key="tea" value="3"/>
</shop:Shop>`;

export function openShop(files = {}, options = {}) {
  return workspaceWith({ "shop.emf": SHOP, "stock.xmi": STOCK, ...files }, options).load("stock.xmi");
}

export function ask(text: string, self?, options = {}) {
  return new Inquirer(self, undefined, options).ask(new SourceText("q", text), (value) => printValue(value));
}

/** The value as a literal, or else the messages. */
export function answer(text: string, self?, options = {}) {
  const { result, diagnostics } = ask(text, self, options);
  return result ?? diagnostics.map(({ message }) => message).join(" ");
}
