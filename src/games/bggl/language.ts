import metamodel from "../../../metamodel/BGGL.emf?raw";
import type { EObject } from "../../ecore/index.js";
import { sharedMetamodel } from "../../workspace/index.js";
import { isRootOf, type Language, textFormat } from "../imperative/text-format.js";
import { parse } from "./parser.js";
import { print } from "./printer.js";
import type { Program } from "./syntax.js";

/** The Board Game Generation Language. */
export const BGGL: Language<Program> = {
  name: "BGGL",
  namespace: "urn:mdd:bggl",
  rootClass: "BGGLProgram",
  ePackage: sharedMetamodel("BGGL.emf", metamodel),
  parse,
  print,
};

export const bgglFormat = textFormat(BGGL);

export function isBggl(root: EObject): boolean {
  return isRootOf(BGGL, root);
}
