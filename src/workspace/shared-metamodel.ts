import { type EPackage, sharePackage } from "../ecore/index.js";
import { Workspace } from "./workspace.js";

/** For `Domain.metamodels`: reads a metamodel on first use, and makes it read-only. `fileName` is its key there. */
export function sharedMetamodel(
  fileName: string,
  text: string,
  complete?: (ePackage: EPackage) => void,
): () => EPackage {
  let ePackage: EPackage | undefined;
  return () => {
    if (ePackage) return ePackage;
    const { root } = new Workspace().parse<EPackage>(text, { name: fileName });
    complete?.(root);
    ePackage = sharePackage(root, fileName);
    return ePackage;
  };
}
