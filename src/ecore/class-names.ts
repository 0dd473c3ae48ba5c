import { didYouMean, inputError, quote } from "../diagnostics/index.js";
import { topOf } from "./contents.js";
import type { FeatureTable } from "./feature-table.js";
import { allPackages, classesOf } from "./inheritance.js";
import type { EObject } from "./object.js";

/** Refuses a name that is neither in the metamodels of `tables` nor in an open file: it is more likely mistyped. */
export function checkClassName(
  name: string,
  tables: Iterable<FeatureTable>,
  files: readonly { readonly roots: readonly EObject[] }[],
): void {
  const types = [...tables].flatMap(({ lineage, slots }) => [...lineage, ...slots.flatMap(({ type }) => type ?? [])]);
  const packages = allPackages([...types.map(topOf), ...files.flatMap(({ roots }) => roots)]);
  const names = [...types, ...classesOf(packages)].map((type) => type.name ?? "");
  if (!names.includes(name))
    throw inputError("unknown-class", `There is no class ${quote(name)}.`, undefined, didYouMean(name, names));
}
