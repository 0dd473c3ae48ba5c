export type { EModelElement, ENamedElement, EStringToStringMapEntry, ETypedElement } from "../ecore/index.js";
export { defineMetamodel, type EmbeddedMetamodel } from "./embedded-metamodel.js";
