import { quote, quoteList } from "../../diagnostics/index.js";
import {
  type AnyClass,
  allSuperTypes,
  directSuperTypes,
  type EStructuralFeature,
  MAP_ENTRY_CLASS,
  xmlDetail,
} from "../../ecore/index.js";
import { clashes, type Findings, mention } from "./findings.js";
import type { Hierarchy } from "./hierarchy.js";
import { looseName, reportNamesakes } from "./names.js";

/** A clash that one supertype has already is reported there, and not again for each of its heirs. */
function isInherited(features: readonly EStructuralFeature[], eClass: AnyClass): boolean {
  if (features.some((feature) => feature.$container === eClass)) return false;
  return directSuperTypes(eClass).some((superType) => {
    const owners = new Set<unknown>([superType, ...allSuperTypes(superType)]);
    return features.every((feature) => owners.has(feature.$container));
  });
}

function checkOneId(eClass: AnyClass, hierarchy: Hierarchy, findings: Findings): void {
  const ids = hierarchy.features(eClass, ({ isId }) => isId);
  const isDocumentRoot = (): boolean => xmlDetail(eClass, "name") === "";
  if (ids.length < 2 || isDocumentRoot() || isInherited(ids, eClass)) return;
  const names = quoteList(
    ids.map((id) => `${id.eContainingClass?.name}.${id.name}`),
    "and",
  );
  findings.error("several-ids", eClass, "name", `has more than one ID attribute: ${names}`, "Keep only one as the ID.");
}

/** The shortest way up from a class back to itself. */
function cycleOf(eClass: AnyClass): AnyClass[] {
  const reachedFrom = new Map(directSuperTypes(eClass).map((type) => [type, eClass]));
  for (const type of reachedFrom.keys()) {
    for (const above of directSuperTypes(type)) if (!reachedFrom.has(above)) reachedFrom.set(above, type);
  }
  const cycle = [eClass];
  for (let step = reachedFrom.get(eClass); step && step !== eClass; step = reachedFrom.get(step)) cycle.push(step);
  return [...cycle, eClass].reverse();
}

function checkMapEntry(eClass: AnyClass, hierarchy: Hierarchy, findings: Findings): void {
  if (eClass.instanceClassName === MAP_ENTRY_CLASS) {
    const features = hierarchy.features(eClass, () => true);
    for (const name of ["key", "value"].filter((wanted) => !features.some((feature) => feature.name === wanted))) {
      findings.error(
        "invalid-map-entry",
        eClass,
        "instanceClassName",
        `is a map entry, so it needs a feature named ${quote(name)}`,
      );
    }
    return;
  }
  const entry = hierarchy.lineage(eClass).find(({ javaClass }) => javaClass === MAP_ENTRY_CLASS)?.eClass;
  if (!entry) return;
  const predicate = `extends the map entry ${mention(entry, eClass)}, so it must be one too`;
  findings.error(
    "invalid-map-entry",
    eClass,
    "eSuperTypes",
    predicate,
    `Set its instanceClassName to '${MAP_ENTRY_CLASS}'.`,
  );
}

export function checkClass(eClass: AnyClass, hierarchy: Hierarchy, findings: Findings): void {
  if (eClass.interface && !eClass.abstract) {
    const hint = `Set abstract="true"; in Emfatic, write 'abstract interface'.`;
    findings.error("concrete-interface", eClass, "interface", "is an interface, so it must be abstract", hint);
  }
  if (hierarchy.lineage(eClass).filter((one) => one.eClass === eClass).length > 1) {
    const cycle = cycleOf(eClass).map(({ name }) => name);
    const shown = cycle.length > 12 ? [...cycle.slice(0, 10), "…", eClass.name] : cycle;
    findings.error("circular-inheritance", eClass, "eSuperTypes", `inherits from itself: ${shown.join(" extends ")}`);
  }
  const features = hierarchy.features(eClass, ({ namesakes }) => namesakes.length > 1);
  for (const group of clashes(features, looseName))
    if (!isInherited(group, eClass)) reportNamesakes(group, findings, eClass);
  checkOneId(eClass, hierarchy, findings);
  checkMapEntry(eClass, hierarchy, findings);
}
