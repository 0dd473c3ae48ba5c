import type { Diagnostic } from "../diagnostics/index.js";
import type { EObject, EPackage, Resource } from "../ecore/index.js";
import type { Documents } from "../ocl/index.js";
import { bindDocuments } from "./bind-documents.js";
import type { Workspace } from "./workspace.js";

export function isConstraintFile(path: string): boolean {
  return /\.ocl$/i.test(path);
}

/** The Complete OCL documents of a workspace, bound to the metamodel of each model that asks for them. */
export class ConstraintFiles {
  readonly #workspace: Workspace;
  readonly #bound = new Map<string, WeakMap<object, Documents>>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** The workspace's own files, those beside a bundled metamodel, and `more`. A file that is missing is a diagnostic. */
  for(model: Resource<EObject> | undefined, more: readonly string[] = []): Documents {
    const paths = [...(this.#workspace.options.constraints ?? []), ...more];
    const own = [...new Set(model?.roots.flatMap((root) => root.$table.eClass.ePackage ?? []))];
    const byMetamodel = this.#bound.get(paths.join("\0")) ?? new WeakMap<object, Documents>();
    this.#bound.set(paths.join("\0"), byMetamodel);
    const key = own.length === 1 && !model?.roots[0]?.$table.isMeta ? own[0] : model;
    const documents =
      (key && byMetamodel.get(key)) ?? bindDocuments(this.#workspace, [...this.#bundledFor(own), ...paths], own);
    if (key) byMetamodel.set(key, documents);
    return documents;
  }

  /** One file on its own, as `validate` checks it. */
  check(path: string): readonly Diagnostic[] {
    return bindDocuments(this.#workspace, [path], []).diagnostics;
  }

  #bundledFor(packages: readonly EPackage[]): string[] {
    const workspace = this.#workspace;
    const files = packages.flatMap((ePackage) => workspace.fileOf(ePackage)?.replace(/\.\w+$/, ".ocl") ?? []);
    return files.filter((file) => workspace.locator.isBundled(file) && workspace.locator.isFile(file));
  }
}
