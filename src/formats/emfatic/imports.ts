import { quote } from "../../diagnostics/index.js";
import { type EClass, type EObject, isA, Link, type Resource, tableOf } from "../../ecore/index.js";
import type { ReadContext } from "../format.js";
import { hasScheme, resolveUri } from "../uris.js";
import type { Names } from "./names.js";
import type { ImportSyntax, Problems } from "./syntax.js";

export type ImportContext = Pick<ReadContext, "resource" | "report" | "importMetamodel">;

export interface Import {
  readonly uri: string;
  readonly alias?: string;
  /** Absent where the file is missing. */
  readonly resource?: Resource<EObject>;
  /** What the types of a missing file have before their names. */
  prefix?: string;
}

/** The likely name of the package in a file that cannot be read: the last word of its URI. */
export function guessPackageName(uri: string): string {
  const words = uri.replace(/\.(ecore|emf|xsd)$/i, "").match(/[A-Za-z_]\w*/g);
  return words?.at(-1)?.toLowerCase() ?? "imported";
}

/** Opens what a file imports. A name in a missing file becomes a link, which is kept as it is. */
export class Imports {
  readonly all: Import[] = [];

  constructor(
    readonly context: ImportContext,
    readonly problems: Problems,
  ) {}

  open({ uri, alias }: ImportSyntax, names: Names): Import {
    const resource = this.context.importMetamodel(uri.text);
    const opened = { uri: uri.text, alias: alias?.text, resource };
    this.all.push(opened);
    if (!resource) {
      const hint = "Give a path from this file's folder, or the namespace of a metamodel that is named with -m.";
      this.problems.warning("missing-import", `Cannot find the metamodel ${quote(uri.text)}.`, uri.offset, hint);
      return opened;
    }
    const { resource: own } = this.context;
    const isPath = !hasScheme(uri.text) && resolveUri(uri.text, own.uri) === resource.uri;
    if (!isPath && !resource.isShared) own.linkSpellings.set(resource, uri.text);
    const packages = resource.roots.filter((root) => isA(root, "EPackage"));
    for (const ePackage of packages) names.addImport(ePackage.name ?? "", ePackage);
    if (alias && packages[0]) names.addImport(alias.text, packages[0]);
    return opened;
  }

  /** The link that a dotted name stands for, if it can be in a missing file. */
  linkFor(name: string): string | undefined {
    const [prefix = "", ...path] = name.split(".");
    if (path.length === 0 || prefix === "ecore") return undefined;
    const missing = this.all.filter(({ resource }) => !resource);
    const unnamed = missing.filter(({ alias }) => !alias);
    const home =
      missing.find((one) => (one.alias ?? one.prefix) === prefix) ??
      unnamed.find(({ uri }) => guessPackageName(uri) === prefix.toLowerCase()) ??
      (unnamed.length === 1 && !unnamed[0]?.prefix ? unnamed[0] : undefined);
    if (!home) return undefined;
    home.prefix = prefix;
    return `${home.uri}#//${path.join("/")}`;
  }

  proxy<T extends EObject>(eClass: EClass<T>, link: string): T {
    const proxy = new (tableOf(eClass).Instance)();
    proxy.$proxy = new Link(link, this.context.resource);
    return proxy as T;
  }
}
