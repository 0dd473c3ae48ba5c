import type { Declaration, TypeReference } from "./ast.js";
import { BaseParser, BY_GATES } from "./base-parser.js";
import { Name, nameOf, Word } from "./tokens.js";

/** The part of the grammar that has names, types and declarations. */
export abstract class TypeParser extends BaseParser {
  /** The types that are written with arguments or parts. */
  protected readonly typeConstructors = new Set([
    "Set",
    "OrderedSet",
    "Bag",
    "Sequence",
    "Collection",
    "Map",
    "Tuple",
    "TupleType",
  ]);

  /** `shop::Book`. */
  protected path = this.RULE("path", (): string[] => {
    const path = [nameOf(this.CONSUME(Name))];
    this.MANY(() => {
      this.CONSUME(this.t.DoubleColon);
      path.push(nameOf(this.CONSUME(Word)));
    });
    return path;
  });

  protected type = this.RULE("type", (): TypeReference => {
    const element = this.SUBRULE(this.bareType);
    const isMany = this.OPTION(() => this.SUBRULE(this.multiplicity));
    const isSet = this.ACTION(() => isMany && !this.typeConstructors.has(element.path[0] as string));
    return isSet ? { ...element, path: ["Set"], arguments: [element] } : element;
  });

  protected bareType = this.RULE("bareType", (): TypeReference => this.nested(() => this.#bareType()));

  #bareType(): TypeReference {
    const start = this.nextStart();
    const takesArguments = this.typeConstructors.has(this.LA(1).image);
    const path = this.SUBRULE(this.path);
    const types: TypeReference[] = [];
    const parts: Declaration[] = [];
    this.OPTION({
      GATE: () => takesArguments,
      DEF: () => {
        this.CONSUME(this.t.LeftParen);
        this.MANY_SEP({
          SEP: this.t.Comma,
          DEF: () =>
            this.OR({
              ...BY_GATES,
              ERR_MSG: "a type",
              DEF: [
                { GATE: () => this.sees(2, this.t.Colon), ALT: () => parts.push(this.SUBRULE(this.declaration)) },
                {
                  ALT: () => {
                    types.push(this.SUBRULE(this.bareType));
                    // Here it gives the bounds of the collection, not of its members.
                    this.OPTION2(() => this.SUBRULE(this.multiplicity));
                  },
                },
              ],
            }),
        });
        this.CONSUME(this.t.RightParen);
      },
    });
    return { path, arguments: types, parts, ...this.spanFrom(start) };
  }

  /** `[1]`, `[?]`, `[0..*|1]`. Gives whether it allows several values. */
  protected multiplicity = this.RULE("multiplicity", (): boolean => {
    const { LeftBracket, RightBracket, Range, Bar } = this.t;
    this.CONSUME(LeftBracket);
    const lower = this.SUBRULE(this.bound);
    const upper = this.OPTION(() => {
      this.CONSUME(Range);
      return this.SUBRULE2(this.bound);
    });
    this.OPTION2(() => {
      this.CONSUME(Bar);
      this.SUBRULE3(this.bound);
    });
    this.CONSUME(RightBracket);
    return !["0", "1", "?"].includes(upper ?? lower);
  });

  protected bound = this.RULE("bound", (): string => {
    const { Numeral, Star, Plus, Question } = this.t;
    return this.OR([Numeral, Star, Plus, Question].map((type) => ({ ALT: () => this.CONSUME(type).image })));
  });

  /** `name`, or `name : Type`. */
  protected declaration = this.RULE("declaration", (): Declaration => {
    const name = this.CONSUME(Name);
    const type = this.OPTION(() => {
      this.CONSUME(this.t.Colon);
      return this.SUBRULE(this.type);
    });
    return { name: nameOf(name), type, ...this.spanFrom(name.startOffset) };
  });

  /** `(a : A, b : B)`. */
  protected parameters = this.RULE("parameters", (): Declaration[] => {
    const parameters: Declaration[] = [];
    this.CONSUME(this.t.LeftParen);
    this.MANY_SEP({ SEP: this.t.Comma, DEF: () => parameters.push(this.SUBRULE(this.declaration)) });
    this.CONSUME(this.t.RightParen);
    return parameters;
  });
}
