// What our own generated types import in place of `mdd/core`, all of which would be loaded at start-up.
export type { EClass, EDataType, EEnum, EObject, EPackage } from "../ecore/index.js";
export { defineMetamodel, type EmbeddedMetamodel } from "./embedded-metamodel.js";
