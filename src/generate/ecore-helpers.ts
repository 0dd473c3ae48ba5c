// What templates over a metamodel need to know of it, as the helper `ecore`.

import {
  annotationDetail,
  type EClassifier,
  type EModelElement,
  type ENamedElement,
  type EPackage,
  type EStructuralFeature,
  enumOf,
  GEN_MODEL,
  isA,
  tableOf,
  valueTypeOf,
} from "../ecore/index.js";
import { jsonSchemaOf } from "../formats/json/metamodel-schema.js";
import { embeddedTexts } from "../ocl/index.js";
import { notAMetamodel } from "../workspace/index.js";
import type { HelperContext } from "./built-ins.js";
import { isBuiltIn, metamodelFiles, packagesOf } from "./metamodel-files.js";

/** Lines without the indentation that they share, which is that of the file they were written in. */
function tidy(text: string): string {
  const [first = "", ...rest] = text.trim().split(/[ \t]*(?:\r\n?|\n)/);
  const indent = Math.min(...rest.filter((line) => line !== "").map((line) => line.search(/[^ \t]/)));
  return [first, ...rest.map((line) => line.slice(indent))].join("\n").replace(/\n{3,}/g, "\n\n");
}

export function ecoreHelpers({ workspace, model }: HelperContext) {
  let found: EPackage[] | undefined;
  const packages = (): EPackage[] => {
    found ??= packagesOf(model);
    if (found.length > 0) return [...found];
    throw notAMetamodel(model);
  };
  return {
    packages,
    files: () => metamodelFiles(model, workspace),
    jsonSchema: () => jsonSchemaOf(packages()),
    is: isA,
    isBuiltIn: ({ ePackage }: EClassifier) => ePackage !== null && isBuiltIn(ePackage),
    documentation: (element: EModelElement) => tidy(annotationDetail(element, GEN_MODEL, "documentation") ?? ""),
    ocl: (element: ENamedElement) =>
      embeddedTexts(element).map(({ role, name, source }) => ({ role, name, text: tidy(source.text) })),
    valueKind: (type: EClassifier | null) => valueTypeOf(type).kind,
    enumOf: (type: EClassifier | null) => enumOf(type) ?? null,
    isComputed: (feature: EStructuralFeature) =>
      feature.derived && !(feature.eContainingClass && tableOf(feature.eContainingClass).slotOf(feature)?.view),
  };
}
