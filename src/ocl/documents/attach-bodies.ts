import { allPackages, classesOf, type EObject } from "../../ecore/index.js";
import { embeddedTexts } from "./annotations.js";
import { giveEmbeddedBody } from "./embedded.js";

/** Gives derived features and operations the bodies in their annotations. Nothing is parsed until it is used. */
export function attachBodies(roots: readonly EObject[]): void {
  for (const eClass of classesOf(allPackages(roots))) {
    for (const member of [...eClass.eStructuralFeatures, ...eClass.eOperations]) {
      const texts = embeddedTexts(member);
      const text =
        texts.find(({ role }) => role === "derive" || role === "body") ?? texts.find(({ role }) => role === "init");
      if (text) giveEmbeddedBody(eClass, member, text);
    }
  }
}
