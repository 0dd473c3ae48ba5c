import type { Declaration, TypeReference } from "./ast.js";
import { TokenCursor } from "./token-cursor.js";

/** The types that are written with arguments or parts. */
export const TYPE_CONSTRUCTORS = ["Set", "OrderedSet", "Bag", "Sequence", "Collection", "Map", "Tuple", "TupleType"];

/** The part of the grammar that has names, types and declarations. */
export class TypeParser extends TokenCursor {
  /** `shop::Book`. */
  protected path(): string[] {
    const path = [this.name()];
    while (this.accept("::")) path.push(this.word());
    return path;
  }

  protected type(): TypeReference {
    const element = this.bareType();
    const isSet = this.#multiplicity() && !TYPE_CONSTRUCTORS.includes(element.path[0] as string);
    return isSet ? { ...element, path: ["Set"], arguments: [element] } : element;
  }

  /** A type without a multiplicity. */
  bareType(): TypeReference {
    return this.nested(() => {
      const start = this.offset;
      const takesArguments = this.seesOneOf(TYPE_CONSTRUCTORS);
      const path = this.path();
      const types: TypeReference[] = [];
      const parts: Declaration[] = [];
      const argument = (): void => {
        if (!this.seesName()) throw this.mismatch("a type");
        if (this.peek(2).image === ":") parts.push(this.declaration());
        else {
          types.push(this.bareType());
          // Here it gives the bounds of the collection, not of its members.
          this.#multiplicity();
        }
      };
      if (takesArguments && this.accept("(")) this.listUpTo(")", argument);
      return { path, arguments: types, parts, start, end: this.end };
    });
  }

  /** `[1]`, `[?]`, `[0..*|1]` or nothing. Gives whether it allows several values. */
  #multiplicity(): boolean {
    if (!this.accept("[")) return false;
    const lower = this.#bound();
    const upper = this.accept("..") ? this.#bound() : lower;
    if (this.accept("|")) this.#bound();
    this.expect("]");
    return !["0", "1", "?"].includes(upper);
  }

  #bound(): string {
    if (this.peek().kind === "number" || this.seesOneOf(["*", "+", "?"])) return this.take().image;
    throw this.mismatch("a number, '*', '+' or '?'");
  }

  /** `name`, or `name : Type`. */
  protected declaration(): Declaration {
    const start = this.offset;
    return { name: this.name(), type: this.accept(":") ? this.type() : undefined, start, end: this.end };
  }

  /** `(a : A, b : B)` or nothing. */
  protected parameters(): Declaration[] | undefined {
    return this.accept("(") ? this.listUpTo(")", () => this.declaration()) : undefined;
  }
}
