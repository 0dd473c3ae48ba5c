import type { IToken, TokenType } from "chevrotain";
import { BaseParser, unescaped, wordOf } from "./base-parser.js";
import type * as Syntax from "./syntax.js";
import type { Word } from "./syntax.js";

/** The part of the grammar that declarations are built from: names, values, types and multiplicities. */
export abstract class TypeParser extends BaseParser {
  protected lineEnd = "\n";

  protected oneOf(index: number, types: readonly TokenType[], description?: string): IToken {
    const DEF = types.map((type) => ({ ALT: () => this.consume(50 + index, type) }));
    return this.or(50 + index, { DEF, ERR_MSG: description });
  }

  /** What `read` gives after `opener`, if that comes next. */
  protected after<Result>(index: number, opener: TokenType, read: () => Result): Result | undefined {
    return this.option(60 + index, () => {
      this.consume(60 + index, opener);
      return read();
    });
  }

  protected list<Item>(separator: TokenType, read: () => Item): Item[] {
    const items: Item[] = [];
    this.AT_LEAST_ONE_SEP({ SEP: separator, DEF: () => items.push(read()) });
    return items;
  }

  protected takeName(): Word {
    return unescaped(wordOf(this.takeKeywordAsName() ?? this.CONSUME(this.types.Name)));
  }

  protected unquoted(token: IToken): Word {
    const text = this.RECORDING_PHASE ? "" : token.image.slice(1, -1);
    return { text: text.replaceAll(this.lineEnd, "\n"), offset: token.startOffset };
  }

  protected readonly dottedName = this.RULE("dottedName", (): Word => {
    const first = this.CONSUME(this.types.Name);
    let text = first.image;
    this.MANY(() => {
      text += this.oneOf(0, [this.types["."], this.types.$]).image;
      text += (this.takeKeywordAsName() ?? this.CONSUME1(this.types.Name)).image;
    });
    return { text, offset: first.startOffset };
  });

  protected readonly value = this.RULE("value", (): Word => {
    const DEF = [
      { ALT: () => this.unquoted(this.CONSUME(this.types.Text)) },
      { ALT: () => unescaped(this.SUBRULE(this.dottedName)) },
    ];
    return this.OR({ DEF, ERR_MSG: "a name or a string in double quotes" });
  });

  protected readonly countedType = this.RULE(
    "countedType",
    (): Syntax.CountedType => ({
      type: this.SUBRULE(this.type),
      multiplicity: this.OPTION(() => this.SUBRULE(this.multiplicity)),
    }),
  );

  private readonly multiplicity = this.RULE("multiplicity", (): Syntax.Multiplicity => {
    const bounds = [this.types.Integer, this.types["*"], this.types["+"], this.types["?"]];
    const offset = this.CONSUME(this.types["["]).startOffset;
    const range = this.OPTION(() => ({
      lower: wordOf(this.oneOf(0, bounds)),
      upper: this.after(0, this.types[".."], () => wordOf(this.oneOf(1, bounds))),
    }));
    this.CONSUME(this.types["]"]);
    return { offset, ...range };
  });

  protected readonly typeParameters = this.RULE("typeParameters", (): Syntax.TypeParameterSyntax[] => {
    this.CONSUME(this.types["<"]);
    const parameters = this.list(this.types[","], () => ({
      name: this.takeName(),
      bounds: this.after(0, this.types.extends, () => this.SUBRULE(this.bounds)) ?? [],
    }));
    this.CONSUME(this.types[">"]);
    return parameters;
  });

  private readonly bounds = this.RULE("bounds", () => this.list(this.types["&"], () => this.SUBRULE(this.type)));

  protected readonly typeList = this.RULE("typeList", () => this.list(this.types[","], () => this.SUBRULE(this.type)));

  protected readonly type = this.RULE("type", (): Syntax.TypeSyntax => {
    const name = this.OR({ DEF: [{ ALT: () => this.SUBRULE(this.dottedName) }], ERR_MSG: "the name of a type" });
    const typeArguments = this.after(0, this.types["<"], () => {
      const types = this.list(this.types[","], () => this.SUBRULE(this.typeArgument));
      this.CONSUME(this.types[">"]);
      return types;
    });
    return { name, typeArguments: typeArguments ?? [] };
  });

  private readonly typeArgument = this.RULE("typeArgument", (): Syntax.TypeSyntax => {
    const wildcard = (): Syntax.TypeSyntax => ({
      name: wordOf(this.CONSUME(this.types["?"])),
      typeArguments: [],
      bound: this.OPTION(() => ({
        keyword: this.oneOf(0, [this.types.extends, this.types.super]).image as "extends" | "super",
        type: this.SUBRULE1(this.type),
      })),
    });
    return this.OR([{ ALT: () => this.SUBRULE(this.type) }, { ALT: wildcard }]);
  });
}
