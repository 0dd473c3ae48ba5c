// A schema with its references followed: what the metamodel is made from, and what documents are checked against.
import type { XmlNode } from "../tree.js";
import type { Group, Particle } from "../values/automaton.js";
import type { SimpleType } from "../values/simple-type.js";

export interface Name {
  /** "" for none. */
  readonly namespace: string;
  readonly name: string;
}

export function keyOf({ namespace, name }: Name): string {
  return `{${namespace}}${name}`;
}

export type Type = SimpleType | ComplexType;

/** An anonymous type has the name that EMF makes up for it, such as `item_._type`. */
export interface TypeName extends Name {
  readonly isAnonymous: boolean;
  /** Absent for a built-in type. */
  readonly node?: XmlNode;
}

export interface ComplexType {
  readonly kind: "complex";
  /** Absent for `anyType` alone. */
  readonly base: Type | undefined;
  readonly derivation: "extension" | "restriction";
  readonly isAbstract: boolean;
  readonly isMixed: boolean;
  /** The derivations that a document may not put in its place. */
  readonly blocked: readonly string[];
  readonly simpleContent?: SimpleType;
  /** All of its content, and the part that it does not inherit. */
  readonly content?: ContentParticle;
  readonly ownContent?: ContentParticle;
  /** By `keyOf`, the inherited ones too. */
  readonly attributes: ReadonlyMap<string, AttributeUse>;
  readonly attributeWildcard?: Wildcard;
}

export interface ContentParticle extends Particle<ContentLeaf> {
  readonly term: ContentLeaf | ContentGroup;
  readonly node?: XmlNode;
}

export interface ContentGroup extends Group<ContentLeaf> {
  readonly particles: readonly ContentParticle[];
  /** How many particles it has, with all named groups written out. */
  readonly size: number;
  readonly node?: XmlNode;
}

export type ContentLeaf = ElementDeclaration | Wildcard;

/** A `default` or a `fixed` value. */
export interface Preset {
  readonly text: string;
  readonly isFixed: boolean;
  readonly node: XmlNode;
}

export interface ElementDeclaration extends Name {
  readonly kind: "element";
  readonly node: XmlNode;
  type: Type;
  readonly preset: Preset | undefined;
  readonly isNillable: boolean;
  readonly isAbstract: boolean;
  readonly blocked: readonly string[];
  /** The element that it may stand in for. */
  head?: ElementDeclaration;
  hasSubstitutes: boolean;
  constraints: readonly IdentityConstraint[];
}

export interface AttributeDeclaration extends Name {
  readonly node: XmlNode;
  readonly type: SimpleType;
  readonly preset: Preset | undefined;
}

export interface AttributeUse {
  readonly node: XmlNode;
  readonly declaration: AttributeDeclaration;
  readonly isRequired: boolean;
  readonly preset: Preset | undefined;
}

export interface Wildcard {
  readonly kind: "wildcard";
  readonly node?: XmlNode;
  readonly processing: "strict" | "lax" | "skip";
  /** Whether it takes all but `namespaces`, and not only those. */
  readonly isExcluding: boolean;
  readonly namespaces: readonly string[];
}

export function admits(wildcard: Wildcard, namespace: string): boolean {
  return wildcard.namespaces.includes(namespace) !== wildcard.isExcluding;
}

/** A part that is absent matches anything. */
export type NameTest = Partial<Name>;

/** One branch of the small XPath that identity constraints use. */
export interface Path {
  /** Whether it starts with `.//`. */
  readonly isDeep: boolean;
  readonly elements: readonly NameTest[];
  readonly attribute?: NameTest;
}

export interface IdentityConstraint {
  readonly kind: "key" | "keyref" | "unique";
  readonly name: string;
  readonly selector: readonly Path[];
  readonly fields: readonly { readonly text: string; readonly paths: readonly Path[] }[];
  readonly refersTo?: IdentityConstraint;
}

export interface Schema {
  /** The `<schema>` elements of each target namespace. The main file's comes first. */
  readonly documents: ReadonlyMap<string, readonly XmlNode[]>;
  /** The global declarations, by `keyOf`. */
  readonly elements: ReadonlyMap<string, ElementDeclaration>;
  readonly attributes: ReadonlyMap<string, AttributeDeclaration>;
  readonly types: ReadonlyMap<string, Type>;
  /** Has every type, the anonymous ones too. */
  readonly names: ReadonlyMap<Type, TypeName>;
  readonly anyType: ComplexType;
}
