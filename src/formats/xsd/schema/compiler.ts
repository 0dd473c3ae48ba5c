// Turns the files of a schema into its components.
import { type Diagnostic, quote } from "../../../diagnostics/index.js";
import { ECORE_NAMESPACE, Ecore, isA, XML_SCHEMA_NAMESPACE } from "../../../ecore/index.js";
import type { XmlNode } from "../tree.js";
import { builtInType, builtInTypes } from "../values/built-in-types.js";
import { type SimpleType, words } from "../values/simple-type.js";
import { attributeDeclarationOf, attributeGroupOf } from "./attributes.js";
import { makeAnyType, namedGroupOf, readComplexType } from "./complex-types.js";
import { type ElementDeclaration, keyOf, type Name, type Schema, type Type, type TypeName } from "./components.js";
import { blockedOf, checkPreset, declaredName, isWellDeclared, presetOf } from "./declarations.js";
import { Definitions, type Space } from "./definitions.js";
import type { SchemaFile } from "./files.js";
import { DEEPEST_DEFINITION } from "./grammar.js";
import { identityConstraintOf } from "./identity-constraints.js";
import { childOf, childrenOf, flagOf, isGlobal, tokenOf } from "./nodes.js";
import { readSimpleType } from "./simple-types.js";

export class Compiler {
  readonly definitions: Definitions;
  readonly anyType = makeAnyType();
  readonly #files: readonly SchemaFile[];
  readonly #builtIn = new Map<string, Type>();
  readonly #names = new Map<Type, TypeName>();
  readonly #elements = new Map<XmlNode, ElementDeclaration>();

  constructor(files: readonly SchemaFile[], report: (diagnostic: Diagnostic) => void) {
    this.#files = files;
    this.definitions = new Definitions(files, report);
    for (const [name, type] of builtInTypes()) this.#addBuiltIn({ namespace: XML_SCHEMA_NAMESPACE, name }, type);
    this.#addBuiltIn({ namespace: XML_SCHEMA_NAMESPACE, name: "anyType" }, this.anyType);
  }

  compile(): Schema {
    const all = <T>(space: Space, make: (node: XmlNode, compiler: Compiler) => T | undefined): Map<string, T> => {
      const made = new Map<string, T>();
      for (const [key, node] of this.definitions.table(space)) {
        const isSound = (space !== "element" && space !== "attribute") || isWellDeclared(node, this.definitions);
        const component = isSound ? make(node, this) : undefined;
        if (component) made.set(key, component);
      }
      return made;
    };
    const elements = all("element", (node) => this.elementOf(node));
    const attributes = all("attribute", attributeDeclarationOf);
    const types = all("type", (node) => this.typeOf(node));
    all("group", namedGroupOf);
    all("attribute group", attributeGroupOf);
    for (const element of elements.values()) this.#linkToHead(element);
    // Types hold elements, which have types in turn. Settling those in a loop keeps such chains off the stack.
    for (const element of this.#elements.values()) this.#settle(element);
    for (const element of this.#elements.values()) this.#inheritType(element);

    const documents = new Map<string, XmlNode[]>();
    for (const { namespace, root } of this.#files)
      documents.set(namespace, [...(documents.get(namespace) ?? []), root]);
    const { anyType } = this;
    return {
      documents,
      elements,
      attributes,
      types: new Map([...types, ...this.#builtIn]),
      names: this.#names,
      anyType,
    };
  }

  /** Of a `<simpleType>` or a `<complexType>`. */
  typeOf(node: XmlNode): Type | undefined {
    return this.definitions.build(node, () => {
      const type = node.name === "simpleType" ? readSimpleType(node, this) : readComplexType(node, this);
      const name = { namespace: this.definitions.namespaceOf(node), name: this.#typeName(node) };
      this.#names.set(type, { ...name, node, isAnonymous: !isGlobal(node) || this.#isRedefined(node) });
      return type;
    });
  }

  /** The type that `text`, in an attribute of `node`, names. Reports that there is none. */
  typeNamed(node: XmlNode, attribute: string, text: string): Type | undefined {
    const name = this.definitions.resolveName(node, attribute, text);
    if (!name) return undefined;
    const known = this.#builtIn.get(keyOf(name)) ?? this.#ecoreType(name);
    if (known) return known;
    const target = this.definitions.find("type", name, node);
    if (target) return this.typeOf(target);
    const builtIn = Array.from(this.#builtIn.values(), (type) => this.#names.get(type) as Name);
    return this.definitions.reportUnknown("type", name, node, attribute, builtIn);
  }

  simpleTypeNamed(node: XmlNode, attribute: string, text: string): SimpleType | undefined {
    const type = this.typeNamed(node, attribute, text);
    if (type?.kind !== "complex") return type;
    return this.definitions.fault(
      node,
      attribute,
      `${quote(text)} is a complex type, but a simple one is needed here.`,
    );
  }

  /** Its type is settled later. */
  elementOf(node: XmlNode): ElementDeclaration {
    const element = this.#elements.get(node) ?? {
      kind: "element",
      ...declaredName(node, this.definitions),
      node,
      type: this.anyType,
      preset: presetOf(node, this.definitions),
      isNillable: flagOf(node, "nillable") ?? false,
      isAbstract: flagOf(node, "abstract") ?? false,
      blocked: blockedOf(node),
      hasSubstitutes: false,
      constraints: [],
    };
    this.#elements.set(node, element);
    return element;
  }

  #addBuiltIn(name: Name, type: Type): Type {
    this.#builtIn.set(keyOf(name), type);
    this.#names.set(type, { ...name, isAnonymous: false });
    return type;
  }

  /** Schemas that were written for EMF use Ecore's types, from a file that only Eclipse has. */
  #ecoreType(name: Name): Type | undefined {
    const classifier = name.namespace === ECORE_NAMESPACE ? Ecore.ePackage.getEClassifier(name.name) : null;
    if (!classifier) return undefined;
    const base = isA(classifier, "EClass") ? this.anyType : builtInType("anySimpleType");
    return this.#addBuiltIn(name, { ...base, base } as Type);
  }

  #isRedefined(node: XmlNode): boolean {
    return this.definitions.table("type").get(keyOf(this.definitions.nameOf(node))) !== node;
  }

  #typeName(node: XmlNode): string {
    if (isGlobal(node)) return `${tokenOf(node, "name")}${this.#isRedefined(node) ? "_._base" : ""}`;
    const parent = node.parent as XmlNode;
    if (parent.name === "element" || parent.name === "attribute") return `${tokenOf(parent, "name")}_._type`;
    let owner = parent;
    while (!owner.name.endsWith("Type")) owner = owner.parent as XmlNode;
    const named = words(tokenOf(parent, "memberTypes") ?? "");
    const member = `member_._${named.length + childrenOf(parent, "simpleType").indexOf(node)}`;
    return `${this.#typeName(owner)}_._${parent.name === "union" ? member : parent.name === "list" ? "item" : "base"}`;
  }

  #linkToHead(element: ElementDeclaration): void {
    const target = this.definitions.follow("element", element.node, "substitutionGroup");
    const head = target && this.elementOf(target);
    let above = head;
    for (let steps = 0; above && above !== element && steps < DEEPEST_DEFINITION; steps++) above = above.head;
    if (above) {
      const why = above === element ? "stands in for itself" : `stands in for more than ${DEEPEST_DEFINITION} elements`;
      this.definitions.fault(element.node, "substitutionGroup", `${quote(element.name)} ${why}.`);
    } else if (head) [element.head, head.hasSubstitutes] = [head, true];
  }

  #settle(element: ElementDeclaration): void {
    const { node } = element;
    const [typeName, inner] = [tokenOf(node, "type"), childOf(node, "simpleType", "complexType")];
    element.type =
      (typeName === undefined ? inner && this.typeOf(inner) : this.typeNamed(node, "type", typeName)) ?? this.anyType;
    const constraints = childrenOf(node, "key", "keyref", "unique");
    element.constraints = constraints.flatMap((child) => identityConstraintOf(child, this.definitions) ?? []);
  }

  #inheritType(element: ElementDeclaration): void {
    const hasType = (node: XmlNode): boolean =>
      Boolean(tokenOf(node, "type") ?? childOf(node, "simpleType", "complexType"));
    let source = element;
    while (source.head && !hasType(source.node)) source = source.head;
    element.type = source.type;
    checkPreset(element.preset, element.type, this.definitions);
  }
}
