// What the pages say of a metamodel, as Markdown, and where each part of it is.
import { code, prose, slug, text } from "./markdown.js";

const EXTENDED_METADATA = "http:///org/eclipse/emf/ecore/util/ExtendedMetaData";

/** With more classifiers, a package's diagram cannot be read, and each class gets its own. */
const MAX_IN_OVERVIEW = 60;

const byName = (a, b) => (a.name ?? "").localeCompare(b.name ?? "", "en");

function countOf({ lowerBound, upperBound }) {
  if (lowerBound === upperBound) return String(lowerBound);
  return `${lowerBound}..${upperBound < 0 ? "\\*" : upperBound}`;
}

/** Numbers the repeats of a name as viewers number those of a heading. */
function numbering(...taken) {
  const used = new Set(taken);
  return (name) => {
    let free = name;
    for (let number = 1; used.has(free); number++) free = `${name}-${number}`;
    used.add(free);
    return free;
  };
}

export class Reference {
  #pages = new Map();
  #anchors = new Map();
  #pictures = new Map();

  constructor(ecore, kebabCase) {
    this.ecore = ecore;
    const packages = ecore.packages();
    this.classes = packages.flatMap((ePackage) => this.partsOf(ePackage).classes);
    const fileName = numbering("readme", "aux", "con", "nul", "prn");
    for (const ePackage of packages) {
      const stem = fileName(kebabCase(this.titleOf(ePackage)) || "package");
      this.#pages.set(ePackage, ePackage === packages[0] ? "README.md" : `${stem}.md`);
      this.#pictures.set(ePackage, `diagrams/${stem}.svg`);
      const anchor = numbering(slug(this.titleOf(ePackage)));
      const { classes, enums, dataTypes } = this.partsOf(ePackage);
      for (const [title, types] of Object.entries({ classes, enumerations: enums, "data-types": dataTypes })) {
        if (types.length > 0) anchor(title);
        for (const type of types) {
          this.#anchors.set(type, anchor(slug(type.name ?? "")));
          this.#pictures.set(type, `diagrams/${fileName(`${stem}-${kebabCase(type.name)}`)}.svg`);
        }
      }
    }
  }

  titleOf(ePackage) {
    return (ePackage.eSuperPackage ? `${this.titleOf(ePackage.eSuperPackage)}.` : "") + (ePackage.name ?? "");
  }

  pageOf(ePackage) {
    return this.#pages.get(ePackage);
  }

  pictureOf(element) {
    return this.#pictures.get(element);
  }

  /** Diagrams leave out the class that stands for a schema's documents, which alone has no name in XML. */
  isDrawn(type) {
    return !type.getEAnnotation(EXTENDED_METADATA)?.details.some(({ key, value }) => key === "name" && value === "");
  }

  hasOverview(ePackage) {
    const { classes, enums } = this.partsOf(ePackage);
    return classes.length + enums.length <= MAX_IN_OVERVIEW;
  }

  partsOf({ eClassifiers }) {
    const { is } = this.ecore;
    const types = [...eClassifiers].sort(byName);
    return {
      classes: types.filter((type) => is(type, "EClass")),
      enums: types.filter((type) => is(type, "EEnum")),
      dataTypes: types.filter((type) => !is(type, "EClass") && !is(type, "EEnum")),
    };
  }

  packageLink(ePackage) {
    return `[${text(this.titleOf(ePackage))}](${encodeURI(this.pageOf(ePackage))})`;
  }

  /** As the page of the package `from` names a classifier. */
  link(type, from) {
    if (!this.#anchors.has(type)) return text(type?.name ?? "unknown");
    const page = type.ePackage === from ? "" : this.pageOf(type.ePackage);
    return `[${text(type.name)}](${encodeURI(`${page}#${this.#anchors.get(type)}`)})`;
  }

  links(types, from) {
    return types.map((type) => this.link(type, from)).join(", ");
  }

  #typeOf({ eType, eGenericType }, from) {
    return eGenericType ? this.#genericType(eGenericType, from) : eType && this.link(eType, from);
  }

  #genericType({ eClassifier, eTypeParameter, eTypeArguments, eUpperBound, eLowerBound }, from) {
    const spell = (type) => this.#genericType(type, from);
    if (eTypeParameter) return text(eTypeParameter.name);
    if (!eClassifier)
      return eUpperBound ? `? extends ${spell(eUpperBound)}` : eLowerBound ? `? super ${spell(eLowerBound)}` : "?";
    return (
      this.link(eClassifier, from) + (eTypeArguments.length > 0 ? `\\<${eTypeArguments.map(spell).join(", ")}>` : "")
    );
  }

  #description(element) {
    return prose(this.ecore.documentation(element));
  }

  factsOf(eClass) {
    const { ePackage, eSuperTypes, eTypeParameters } = eClass;
    const subclasses = this.classes.filter((other) => other.eSuperTypes.includes(eClass));
    const holders = this.classes.flatMap((owner) =>
      owner.eReferences
        .filter(({ containment, eType }) => containment && eType === eClass)
        .map(({ name }) => `${this.link(owner, ePackage)}.${code(name)}`),
    );
    return [
      eClass.interface ? "An interface" : eClass.abstract && "Abstract",
      eTypeParameters.length > 0 && `Type parameters: ${eTypeParameters.map(({ name }) => text(name)).join(", ")}`,
      eSuperTypes.length > 0 && `Extends ${this.links(eSuperTypes, ePackage)}`,
      subclasses.length > 0 && `Extended by ${this.links(subclasses, ePackage)}`,
      holders.length > 0 && `Contained in ${holders.join(", ")}`,
    ].filter(Boolean);
  }

  #notes(feature) {
    const isReference = this.ecore.is(feature, "EReference");
    const isComputed = this.ecore.isComputed(feature);
    return [
      isReference && (feature.containment ? "contains" : feature.container ? "container" : "link"),
      feature.eOpposite && `opposite of ${code(feature.eOpposite.name)}`,
      feature.iD && "ID",
      isComputed && "derived",
      !feature.derived && feature.transient && "not saved",
      !isComputed && !feature.changeable && "read-only",
      feature.many && !feature.ordered && "unordered",
      feature.defaultValueLiteral && `default ${code(feature.defaultValueLiteral)}`,
    ].filter(Boolean);
  }

  featureRows({ eStructuralFeatures, ePackage }) {
    return eStructuralFeatures.map((feature) => [
      code(feature.name),
      this.#typeOf(feature, ePackage),
      countOf(feature),
      this.#notes(feature).join(", "),
      this.#description(feature),
    ]);
  }

  inheritedBy({ eAllSuperTypes, ePackage }) {
    return eAllSuperTypes
      .filter(({ eStructuralFeatures }) => eStructuralFeatures.length > 0)
      .map((type) => ({
        owner: this.link(type, ePackage),
        names: type.eStructuralFeatures.map(({ name }) => code(name)).join(", "),
      }));
  }

  operationRows({ eOperations, ePackage }) {
    const typed = (element) =>
      (this.#typeOf(element, ePackage) ?? "") + (element.many ? ` \\[${countOf(element)}\\]` : "");
    return eOperations.map((operation) => [
      `${code(operation.name)}(${operation.eParameters.map((one) => `${text(one.name)}: ${typed(one)}`).join(", ")})`,
      typed(operation),
      this.#description(operation),
    ]);
  }

  literalRows({ eLiterals }) {
    const isSpeltOtherwise = eLiterals.some(({ name, literal }) => name !== literal);
    return eLiterals.map((literal) => [
      code(literal.name),
      String(literal.value),
      isSpeltOtherwise && code(literal.literal),
      this.#description(literal),
    ]);
  }

  dataTypeFacts(type) {
    const details = type.getEAnnotation(EXTENDED_METADATA)?.details.filter(({ key }) => key !== "name") ?? [];
    const facets = details.map(({ key, value }) => `${text(key)}: ${code(value?.replace(/http\S*#/g, ""))}`);
    return [type.instanceTypeName && `In Java: ${code(type.instanceTypeName)}`, ...facets].filter(Boolean);
  }

  /** The OCL in the annotations of a classifier and of its members. */
  oclOf(type) {
    const labels = { derive: "Value", body: "Body", init: "First value", pre: "Precondition", post: "Postcondition" };
    const members = [...(type.eStructuralFeatures ?? []), ...(type.eOperations ?? [])];
    return [type, ...members].flatMap((element) =>
      this.ecore
        .ocl(element)
        .filter(({ role }) => role !== "message")
        .map(({ role, name, text: source }) => ({
          label: role === "inv" ? `Invariant ${code(name)}` : `${labels[role]} of ${code(element.name)}`,
          source,
        })),
    );
  }
}
