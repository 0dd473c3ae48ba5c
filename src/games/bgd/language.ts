import metamodel from "../../../metamodel/BGD.emf?raw";
import type { EObject } from "../../ecore/index.js";
import { sharedMetamodel } from "../../workspace/index.js";
import { isRootOf, type Language, textFormat } from "../imperative/text-format.js";
import { parse } from "./parser.js";
import { print } from "./printer.js";
import type { Game } from "./syntax.js";

/** The Board Game Designer language. */
export const BGD: Language<Game> = {
  name: "BGD",
  namespace: "urn:mdd:bgd",
  rootClass: "BGDGame",
  ePackage: sharedMetamodel("BGD.emf", metamodel),
  parse,
  print,
};

export const bgdFormat = textFormat(BGD);

export function isBgd(root: EObject): boolean {
  return isRootOf(BGD, root);
}
