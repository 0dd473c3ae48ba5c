import { type EPackage, sharePackage } from "../ecore/index.js";
import { Workspace } from "./workspace.js";

/** For `Domain.metamodels`: reads a metamodel on first use, and makes it read-only. `fileName` is its key there. */
export function sharedMetamodel(fileName: string, text: string): () => EPackage {
  let ePackage: EPackage | undefined;
  return () => {
    ePackage ??= sharePackage(new Workspace().parse<EPackage>(text, { name: fileName }).root, fileName);
    return ePackage;
  };
}
