import { type Diagnostic, diagnosticsOf } from "../diagnostics/index.js";
import { allPackages, Ecore, type EObject, type EPackage, namespaceOf, type Resource } from "../ecore/index.js";
import { type DocumentFile, Documents } from "../ocl/index.js";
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
    const documents = (key && byMetamodel.get(key)) ?? this.#bind([...this.#bundledFor(own), ...paths], own);
    if (key) byMetamodel.set(key, documents);
    return documents;
  }

  /** One file on its own, as `validate` checks it. */
  check(path: string): readonly Diagnostic[] {
    return this.#bind([path], []).diagnostics;
  }

  #bundledFor(packages: readonly EPackage[]): string[] {
    const workspace = this.#workspace;
    const files = packages.flatMap((ePackage) => workspace.fileOf(ePackage)?.replace(/\.\w+$/, ".ocl") ?? []);
    return files.filter((file) => workspace.locator.isBundled(file) && workspace.locator.isFile(file));
  }

  #bind(paths: readonly string[], own: readonly EPackage[]): Documents {
    const workspace = this.#workspace;
    const failures: Diagnostic[] = [];
    const attempt = <T>(action: () => readonly T[]): readonly T[] => {
      try {
        return action();
      } catch (problem) {
        failures.push(...diagnosticsOf(problem));
        return [];
      }
    };
    const files = paths.flatMap((path) => attempt((): DocumentFile[] => [workspace.readSource(path)]));
    // `shop.ocl` needs no import for the `shop.ecore` beside it.
    const namesakes = files.flatMap(({ uri }) =>
      [".ecore", ".emf"].map((extension) => uri.replace(/\.\w+$/, extension)),
    );
    const beside = namesakes.filter((uri) => workspace.locator.isFile(uri));
    const open = allPackages(workspace.resources.flatMap(({ roots }) => roots));
    // A model may have been opened with another copy of the metamodel that a document imports.
    const inUse = (ePackage: EPackage): EPackage =>
      [...own, ...workspace.registered].find((other) => namespaceOf(other) === namespaceOf(ePackage)) ?? ePackage;
    const importPackages = (reference: string, base: string): EPackage[] =>
      attempt(() => workspace.links.packagesAt(reference, base)).map(inUse);
    const documents = new Documents(files, {
      packages: [
        ...own.filter((one) => one !== Ecore.ePackage),
        ...workspace.registered,
        ...beside.flatMap((uri) => importPackages(uri, uri)),
        ...open,
      ],
      importPackages,
      importDocument(reference, base) {
        const uri = workspace.links.packages.mapper.fileFor(reference, base);
        return uri === undefined ? undefined : attempt(() => [{ uri, source: workspace.locator.readSource(uri) }])[0];
      },
    });
    documents.diagnostics.unshift(...failures);
    return documents;
  }
}
