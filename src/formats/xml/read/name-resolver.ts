import { capitalised, error, type Position, quote } from "../../../diagnostics/index.js";
import {
  type EClassifier,
  type EPackage,
  type EStructuralFeature,
  isA,
  xmlName,
  xmlNamespace,
} from "../../../ecore/index.js";
import type { ReadContext } from "../../format.js";
import { globalFeatures, OpenFeatures, type XmlKind } from "../../open-features.js";
import { type Place, unknownFeature } from "../../placement.js";
import { TypeFinder } from "../../type-finder.js";
import { type Binding, isSchemaBased, type Member } from "../binding.js";
import type { XmlLayout } from "../layout.js";
import type { XmlName } from "../scan/namespaces.js";
import type { XmlAttribute } from "../scan/scanner.js";

/**
 * Finds the class or feature that a name in a file stands for. A metamodel with ExtendedMetaData may be written by its
 * annotations or as plain XMI, and only the names in the file show which.
 */
export class NameResolver {
  readonly #types: TypeFinder;
  readonly #open: OpenFeatures;
  /** Whether the root is a global element of a schema. */
  isDocument = false;

  constructor(
    readonly context: ReadContext,
    readonly layout: XmlLayout,
  ) {
    this.#types = new TypeFinder(context);
    this.#open = new OpenFeatures((namespace) => this.#types.openPackageOf(namespace));
  }

  noteLocations(attributes: readonly XmlAttribute[]): void {
    this.#types.noteLocations(attributes);
  }

  /** The global element, or else the class, that a root element names. */
  root(name: XmlName, at: () => Position): EStructuralFeature | EClassifier | undefined {
    const { namespace, local } = name;
    if (namespace === undefined) return this.#undeclared(name, at);
    const ePackage = this.#types.packageOf(namespace, local);
    const globals = globalFeatures(ePackage, "element");
    const global = globals.find((feature) => xmlName(feature) === local && xmlNamespace(feature) === namespace);
    // A schema may declare no element at all, and then the root is named after its type.
    const found =
      global ??
      this.#types.find(namespace, local, null) ??
      (globals.length === 0 && isSchemaBased(ePackage ?? null)
        ? this.#types.find(namespace, capitalised(local), null)
        : undefined);
    if (!found) this.context.report(this.#types.notFound(namespace, local, at(), globals.map(xmlName)));
    this.isDocument ||= global !== undefined;
    if (global) this.layout.usesSchema = true;
    else if (isA(found, "EClassifier")) this.#noteClass(found, local);
    return found;
  }

  /** The class or data type that an `xsi:type` names. */
  type(name: XmlName, near: EClassifier | null, at: () => Position): EClassifier | undefined {
    const { namespace, local } = name;
    if (namespace === undefined) return this.#undeclared(name, at);
    const found = this.#types.find(namespace, local, near, this.layout.usesSchema);
    if (found) this.#noteClass(found, local);
    else this.context.report(this.#types.notFound(namespace, local, at()));
    return found;
  }

  hasType({ namespace = "", local }: XmlName, near: EClassifier | null): boolean {
    return this.#types.find(namespace, local, near, this.layout.usesSchema) !== undefined;
  }

  #noteClass(type: EClassifier, written: string): void {
    if (this.layout.usesSchema === undefined && isSchemaBased(type.ePackage as EPackage)) this.layout.usesSchema = true;
    if (xmlName(type) === type.name || isA(type, "EDataType")) return;
    if (written === type.name) this.#notePlain();
    else this.layout.usesSchema ??= true;
  }

  #notePlain(): void {
    if (!this.isDocument) this.layout.usesSchema = false;
  }

  #undeclared({ prefix }: XmlName, at: () => Position): undefined {
    const hint = `Add xmlns:${prefix}="…" to the root element, with the nsURI of the metamodel.`;
    this.context.report(error("unknown-prefix", `The prefix ${quote(prefix)} is not declared.`, at(), hint));
    return undefined;
  }

  feature(binding: Binding, kind: XmlKind, name: XmlName, at: () => Position): Place | undefined {
    const { namespace, local } = name;
    if (namespace === undefined) return this.#undeclared(name, at);
    if (!binding.isAnnotated) {
      const member = binding.named(local);
      const isOwn = namespace === "" || namespace === member?.slot.feature.eContainingClass?.ePackage?.nsURI;
      if (member && (kind === "element" || isOwn)) return member;
    } else {
      const found =
        binding.declared(kind, namespace, local) ?? this.#undeclaredFeature(binding, kind, namespace, local);
      if (found) {
        if (this.layout.usesSchema === undefined && (found as Member).name !== found.slot.name)
          this.layout.usesSchema = true;
        return found;
      }
    }
    const problem = unknownFeature(
      binding.table,
      kind === "attribute" && name.prefix ? `${name.prefix}:${local}` : local,
      at(),
      binding.names(this.layout.usesSchema === true),
    );
    const alike = binding.alike(local);
    const where = alike?.namespace ? `in the namespace ${quote(alike.namespace)}` : "without a namespace";
    this.context.report(
      alike ? { ...problem, hint: `It has an ${alike.kind ?? kind} of that name ${where}.` } : problem,
    );
    return undefined;
  }

  /** All the places that an element of that name can have. */
  places({ table }: Binding, { namespace = "", local }: XmlName): readonly Place[] {
    return this.#open.placesFor(table, "element", namespace, local);
  }

  #undeclaredFeature(binding: Binding, kind: XmlKind, namespace: string, local: string): Place | undefined {
    const isPlain = !this.isDocument && (namespace === "" || this.layout.usesSchema === false);
    const plain = isPlain ? binding.named(local) : undefined;
    if (plain) {
      this.#notePlain();
      return plain;
    }
    const [open] = this.#open.placesFor(binding.table, kind, namespace, local);
    if (open) return open;
    // A feature whose kind the metamodel leaves open may be written with the package's namespace or without.
    const alike = binding.alike(local);
    return alike && (kind === "element" || namespace === "") && (!this.isDocument || !alike.kind) ? alike : undefined;
  }
}
