import {
  type AttributeDeclaration,
  builtInType,
  type ElementDeclaration,
  isGlobal,
  keyOf,
  type Schema,
  type Type,
} from "../../formats/index.js";

/** The schema of a document's root, then the others that are open: those may declare what its wildcards take. */
export class SchemaSet {
  constructor(readonly schemas: readonly [Schema, ...Schema[]]) {}

  get anyType(): Type {
    return this.schemas[0].anyType;
  }

  element(key: string): ElementDeclaration | undefined {
    return this.#first(({ elements }) => elements.get(key));
  }

  attribute(key: string): AttributeDeclaration | undefined {
    return this.#first(({ attributes }) => attributes.get(key));
  }

  type(key: string): Type | undefined {
    return this.#first(({ types }) => types.get(key));
  }

  /** The elements that a document may write for `head`, itself among them. */
  standIns(head: ElementDeclaration): ElementDeclaration[] {
    const members = head.hasSubstitutes ? [...this.schemas[0].elements.values()] : [];
    return [head, ...members.filter((member) => this.substitutes(member, head))].filter(
      ({ isAbstract }) => !isAbstract,
    );
  }

  substitutes(member: ElementDeclaration | undefined, head: ElementDeclaration): boolean {
    if (!member?.head || !isGlobal(head.node) || head.blocked.includes("substitution")) return false;
    let above: ElementDeclaration | undefined = member.head;
    while (above && keyOf(above) !== keyOf(head)) above = above.head;
    return above !== undefined && this.mayReplace(member.type, above);
  }

  /** Whether `type` derives from the type of `element` in ways that neither of them blocks. */
  mayReplace(type: Type, element: ElementDeclaration): boolean {
    const blocked = [...element.blocked, ...(element.type.kind === "complex" ? element.type.blocked : [])];
    // A union's members count as its restrictions.
    const targets = new Set([element.type]);
    for (const target of blocked.includes("restriction") ? [] : targets) {
      if (target.kind === "simple" && target.variety.of === "union")
        for (const member of target.variety.members) targets.add(member);
    }
    for (let next: Type | undefined = type; next; next = this.#baseOf(next)) {
      for (const target of targets) if (this.#isSame(next, target)) return true;
      if (blocked.includes(next.kind === "complex" ? next.derivation : "restriction")) return false;
    }
    return false;
  }

  #baseOf(type: Type): Type | undefined {
    if (type.base || type.kind === "complex") return type.base;
    return type === builtInType("anySimpleType") ? this.anyType : builtInType("anySimpleType");
  }

  /** Two schemas that import one file each have their own components of it. */
  #isSame(a: Type, b: Type): boolean {
    if (a === b || this.schemas.length === 1) return a === b;
    const [first, second] = [a, b].map((type) => this.#first(({ names }) => names.get(type)));
    return first?.isAnonymous === false && second !== undefined && keyOf(first) === keyOf(second);
  }

  #first<T>(find: (schema: Schema) => T | undefined): T | undefined {
    for (const schema of this.schemas) {
      const found = find(schema);
      if (found) return found;
    }
    return undefined;
  }
}
