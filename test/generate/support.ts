import { generate } from "../../src/core.js";
import { failureOf, workspaceWith } from "../support/workspace.js";

export const SHOP = `@namespace(uri="urn:shop", prefix="shop") package shop;
class Shop { attr String name; attr String motto; val Book[*] books; }
class Book { attr String title; attr int pages; }`;
export const MODEL = `<shop:Shop xmlns:shop="urn:shop" name="A&amp;B"><books title="List&lt;T>"/><books title="Emma" pages="9"/></shop:Shop>`;

/** What the template of `files`, in the folder `t`, makes of the shop. `more` are further files. */
export async function run(files: Record<string, string>, settings = {}, more = {}, options = {}) {
  const inFolder = Object.entries(files).map(([name, text]) => [`t/${name}`, text]);
  const all = { "shop.emf": SHOP, "shop.xmi": MODEL, ...Object.fromEntries(inFolder), ...more };
  const generated = await generate(await workspaceWith(all, options).load("shop.xmi"), { template: "t", settings });
  return Object.fromEntries(generated.map(({ path, text }) => [path, text]));
}

export async function faults(...args: Parameters<typeof run>) {
  const found = await failureOf(() => run(...args));
  return found.map(({ at, message, hint }) =>
    [at && `${at.file}:${at.line}:${at.column}`, message, hint].filter(Boolean).join(" "),
  );
}
