import type { EPackage } from "../ecore/index.js";

/** An object with `ePackage` and a property for each class, none of which reads the metamodel until it is used. */
export function classesByName<Classes extends { readonly ePackage: EPackage }>(
  ePackage: () => EPackage,
  names: readonly (keyof Classes & string)[],
): Classes {
  const classes = Object.defineProperty({}, "ePackage", { get: ePackage });
  for (const name of names)
    Object.defineProperty(classes, name, { enumerable: true, get: () => ePackage().getEClassifier(name) });
  return Object.freeze(classes) as Classes;
}
