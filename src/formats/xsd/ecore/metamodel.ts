// Makes the packages of a schema.
import type { Diagnostic } from "../../../diagnostics/index.js";
import {
  type EAttribute,
  type EClass,
  type EClassifier,
  Ecore,
  type EPackage,
  type EStructuralFeature,
  xmlTypePackage,
} from "../../../ecore/index.js";
import type { ComplexType, Schema, Type, TypeName, Wildcard } from "../schema/components.js";
import { hintOf, spell } from "./annotations.js";
import { ClassDraft, makeDerived } from "./class-draft.js";
import { fillClass } from "./classes.js";
import { DataTypes } from "./data-types.js";
import { addAttribute, addElement } from "./features.js";
import { Hints } from "./hints.js";
import { byName } from "./names.js";
import { Packages, qualified } from "./packages.js";

/** Ecore's upper bound for a feature that may be single in one class and many in another. */
const UNSPECIFIED = -2;

export class MetamodelBuilder {
  readonly packages: Packages;
  readonly dataTypes: DataTypes;
  readonly hints: Hints;
  readonly #classes = new Map<ComplexType, EClass>();
  readonly #drafts = new Map<ComplexType, ClassDraft>();
  readonly #documentRoots = new Map<string, ClassDraft>();

  constructor(
    readonly schema: Schema,
    report: (diagnostic: Diagnostic) => void,
  ) {
    this.packages = new Packages(schema);
    this.dataTypes = new DataTypes(this.packages);
    this.hints = new Hints(schema, (type) => this.classifierOf(type), report);
  }

  build(): EPackage[] {
    for (const type of this.packages.types) {
      if (type.kind === "complex") this.#draftOf(type);
      else this.dataTypes.of(type);
    }
    this.#addGlobals();
    for (const [type, eClass] of this.#classes) {
      const node = this.packages.nodeOf(type);
      if (node) this.hints.applyToClass(eClass, node);
    }
    this.hints.applyToFeatures();
    return this.packages.finish();
  }

  /** A class may not have its features yet. */
  classifierOf(type: Type): EClassifier {
    if (type.kind === "simple") return this.dataTypes.of(type);
    const known = this.#classes.get(type) ?? this.packages.builtIn(type);
    if (known) return known;
    const eClass = this.packages.place(Ecore.EClass.create(type.isAbstract ? { abstract: true } : {}), type);
    this.#classes.set(type, eClass);
    return eClass;
  }

  #draftOf(type: ComplexType): ClassDraft {
    let draft = this.#drafts.get(type);
    if (!draft) {
      const base = this.#baseDraftOf(type);
      draft = new ClassDraft(
        this.classifierOf(type) as EClass,
        (this.schema.names.get(type) as TypeName).namespace,
        base,
      );
      if (base) draft.eClass.eSuperTypes.push(base.eClass);
      fillClass(this, draft, type);
      this.#drafts.set(type, draft);
    }
    return draft;
  }

  #baseDraftOf({ base, derivation }: ComplexType): ClassDraft | undefined {
    if (base?.kind !== "complex") return undefined;
    if (!this.packages.builtIn(base)) return this.#draftOf(base);
    if (base !== this.schema.anyType || derivation === "restriction") return undefined;
    const eClass = xmlTypePackage().getEClassifier("AnyType") as EClass;
    const [mixed, any, anyAttribute] = eClass.eStructuralFeatures as [EAttribute, EAttribute, EAttribute];
    const wildcard = base.attributeWildcard as Wildcard;
    const draft = new ClassDraft(eClass, "");
    draft.features.push(mixed, any, anyAttribute);
    draft.whole = { namespace: "", feature: mixed };
    draft.wildcards.push(
      { of: "element", wildcard, holder: { namespace: "", feature: any } },
      { of: "attribute", wildcard, holder: { namespace: "", feature: anyAttribute } },
    );
    return draft;
  }

  #addGlobals(): void {
    const { elements, attributes } = this.schema;
    const isWanted = ({ namespace, node }: Omit<TypeName, "isAnonymous">): boolean =>
      this.packages.has(namespace) && hintOf("ignore", node) !== "true";
    for (const declaration of [...elements.values()].filter(isWanted).sort(byName)) {
      const { namespace, node, head } = declaration;
      const feature = addElement(this, this.#documentRootOf(namespace), {
        declaration,
        node,
        min: 0,
        max: UNSPECIFIED,
      });
      if (head) spell(feature, { affiliation: qualified(head.namespace, head.name, namespace) });
      makeDerived(feature);
    }
    for (const declaration of [...attributes.values()].filter(isWanted).sort(byName)) {
      const { namespace, node, preset } = declaration;
      addAttribute(this, this.#documentRootOf(namespace), { declaration, node, preset, min: 0, max: 1 });
    }
  }

  #documentRootOf(namespace: string): ClassDraft {
    const known = this.#documentRoots.get(namespace);
    if (known) return known;
    const roots = this.schema.documents.get(namespace) ?? [];
    const eClass = Ecore.EClass.create({ name: hintOf("documentRoot", ...roots) ?? "DocumentRoot" });
    spell(this.packages.add(eClass, namespace, roots[0]), { name: "", kind: "mixed" });
    const draft = new ClassDraft(eClass, namespace);
    const stringMap = (): EStructuralFeature =>
      Ecore.EReference.create({
        eType: Ecore.EStringToStringMapEntry,
        upperBound: -1,
        transient: true,
        containment: true,
        resolveProxies: false,
      });
    draft.addWhole("mixed", "mixed");
    draft.add(stringMap(), "xMLNSPrefixMap", { kind: "attribute", name: "xmlns:prefix" });
    draft.add(stringMap(), "xSISchemaLocation", { kind: "attribute", name: "xsi:schemaLocation" });
    this.#documentRoots.set(namespace, draft);
    return draft;
  }
}
