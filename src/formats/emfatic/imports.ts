import { quote } from "../../diagnostics/index.js";
import { type EClass, type EObject, isA, Link, tableOf } from "../../ecore/index.js";
import type { ReadContext } from "../format.js";
import type { Names } from "./names.js";
import type { ImportSyntax, Problems } from "./syntax.js";

export function hasScheme(uri: string): boolean {
  return /^[a-z][a-z\d+.-]+:/i.test(uri);
}

/** The likely name of the package in a file that cannot be read: the last word of its URI. */
export function guessPackageName(uri: string): string {
  const words = uri.replace(/\.(ecore|emf|xsd)$/i, "").match(/[A-Za-z_]\w*/g);
  return words?.at(-1) ?? "imported";
}

/** Opens what a file imports. A name in a missing file becomes a link, which is kept as it is. */
export class Imports {
  readonly #missing: ImportSyntax[] = [];

  constructor(
    readonly context: ReadContext,
    readonly problems: Problems,
  ) {}

  open(statement: ImportSyntax, names: Names): void {
    const { uri, alias } = statement;
    const imported = this.context.importMetamodel(uri.text);
    if (!imported) {
      this.#missing.push(statement);
      const hint = "Give a path from this file's folder, or the namespace of a metamodel that is named with -m.";
      this.problems.warning("missing-import", `Cannot find the metamodel ${quote(uri.text)}.`, uri.offset, hint);
      return;
    }
    if (hasScheme(uri.text) && !imported.isShared) this.context.resource.linkSpellings.set(imported, uri.text);
    const packages = imported.roots.filter((root) => isA(root, "EPackage"));
    for (const ePackage of packages) names.addImport(ePackage.name ?? "", ePackage);
    if (alias && packages[0]) names.addImport(alias.text, packages[0]);
  }

  /** The link that a dotted name stands for, if it can be in a missing file. */
  linkFor(name: string): string | undefined {
    const [prefix = "", ...path] = name.split(".");
    const isNamed = ({ alias, uri }: ImportSyntax): boolean =>
      (alias?.text ?? guessPackageName(uri.text)).toLowerCase() === prefix.toLowerCase();
    const unnamed = this.#missing.filter(({ alias }) => !alias);
    const statement = this.#missing.find(isNamed) ?? (unnamed.length === 1 ? unnamed[0] : undefined);
    return statement && path.length > 0 && prefix !== "ecore" ? `${statement.uri.text}#//${path.join("/")}` : undefined;
  }

  proxy<T extends EObject>(eClass: EClass<T>, link: string): T {
    const proxy = new (tableOf(eClass).Instance)();
    proxy.$proxy = new Link(link, this.context.resource);
    return proxy as T;
  }
}
