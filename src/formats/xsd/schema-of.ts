import type { EPackage } from "../../ecore/index.js";
import type { Schema } from "./schema/components.js";

export const schemas = new WeakMap<EPackage, Schema>();

/** The schema that a package was made from, which says more than Ecore can. */
export function schemaOf(ePackage: EPackage): Schema | undefined {
  return schemas.get(ePackage);
}
