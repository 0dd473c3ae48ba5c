import { EOF, type IToken } from "chevrotain";
import { unescaped, wordOf } from "./base-parser.js";
import { lineEndOf } from "./layout.js";
import type * as Syntax from "./syntax.js";
import type { Word } from "./syntax.js";
import { createVocabulary, DEEPEST_NESTING, MODIFIERS, tokenize } from "./tokens.js";
import { TypeParser } from "./type-parser.js";

const DECLARATIONS = ["class", "abstract", "interface", "enum", "datatype", "mapentry", "package", "transient"];
const MEMBERS = ["attr", "ref", "val", "op"] as const;

type MemberPreamble = Syntax.Preamble & { readonly modifiers: readonly Syntax.Modifier[] };

/** Chevrotain first runs each rule on stand-in values, to learn the grammar: `ACTION` guards what needs real ones. */
class EmfaticParser extends TypeParser {
  constructor() {
    super(createVocabulary());
    this.performSelfAnalysis();
  }

  parse(text: string, tokens: IToken[], problems: Syntax.Problems): Syntax.FileSyntax | undefined {
    [this.text, this.problems, this.input] = [text, problems, tokens];
    this.lineEnd = lineEndOf(text);
    try {
      return this.file();
    } finally {
      [this.text, this.input] = ["", []];
    }
  }

  #block<Item>(read: () => Item, starters?: readonly string[]): Syntax.Body<Item> {
    this.CONSUME(this.types["{"]);
    const body = this.itemsUntil(this.types["}"], read, starters);
    this.CONSUME(this.types["}"]);
    return body;
  }

  #refuseFraction(digits: IToken): void {
    if (!this.sees(this.types["."]) || this.LA(2).tokenType !== this.types.Integer) return;
    const hint = `Write "${this.LA(-1).image === "-" ? "-" : ""}${digits.image}.${this.LA(2).image}".`;
    this.problems.error("syntax", "A number with a fraction needs double quotes.", digits.startOffset, hint);
    this.SKIP_TOKEN();
    this.SKIP_TOKEN();
  }

  #preamble(): Syntax.Preamble {
    return { annotations: this.SUBRULE(this.annotations), start: this.RECORDING_PHASE ? 0 : this.offset };
  }

  private readonly file = this.RULE("file", (): Syntax.FileSyntax | undefined => {
    try {
      const preamble = this.#preamble();
      this.oneOf(0, [this.types.package], "'package' and a name, as in 'package library;'");
      const name = unescaped(this.SUBRULE(this.dottedName));
      this.semicolon();
      const imports: Syntax.ImportSyntax[] = [];
      this.MANY(() => imports.push(this.SUBRULE(this.importStatement)));
      const body = this.itemsUntil(EOF, () => this.SUBRULE(this.declaration), DECLARATIONS);
      return { root: { kind: "package", ...preamble, name, ...body }, imports };
    } catch (fault) {
      this.explain(fault, ["package"]);
      return undefined;
    }
  });

  private readonly importStatement = this.RULE("importStatement", (): Syntax.ImportSyntax => {
    const start = this.CONSUME(this.types.import).startOffset;
    const first = this.SUBRULE(this.value);
    const second = this.after(0, this.types["="], () => this.SUBRULE1(this.value));
    this.semicolon();
    return second ? { start, alias: first, uri: second } : { start, uri: first };
  });

  private readonly annotations = this.RULE("annotations", (): Syntax.AnnotationSyntax[] => {
    const annotations: Syntax.AnnotationSyntax[] = [];
    this.MANY(() => {
      const start = this.CONSUME(this.types["@"]).startOffset;
      const source = this.SUBRULE(this.value);
      const details = this.after(0, this.types["("], () => this.SUBRULE(this.details));
      annotations.push({ start, source, details: details ?? [] });
    });
    return annotations;
  });

  private readonly details = this.RULE("details", (): Syntax.AnnotationSyntax["details"] => {
    const details: { key: Word; value: Word }[] = [];
    const DEF = (): void => {
      const key = this.SUBRULE(this.value);
      this.CONSUME(this.types["="]);
      details.push({ key, value: this.SUBRULE1(this.value) });
    };
    this.MANY_SEP({ SEP: this.types[","], DEF });
    this.oneOf(0, [this.types[")"]], "key=\"value\", ',' or ')'");
    return details;
  });

  private readonly declaration = this.RULE("declaration", (): Syntax.DeclarationSyntax => {
    const ARGS: [Syntax.Preamble] = [this.#preamble()];
    return this.OR<Syntax.DeclarationSyntax>([
      { ALT: () => this.SUBRULE(this.classDeclaration, { ARGS }) },
      { ALT: () => this.SUBRULE(this.enumDeclaration, { ARGS }) },
      { ALT: () => this.SUBRULE(this.dataTypeDeclaration, { ARGS }) },
      { ALT: () => this.SUBRULE(this.mapEntryDeclaration, { ARGS }) },
      { ALT: () => this.SUBRULE(this.packageDeclaration, { ARGS }) },
    ]);
  });

  private readonly packageDeclaration = this.RULE("package", (preamble: Syntax.Preamble): Syntax.PackageSyntax => {
    this.CONSUME(this.types.package);
    const name = this.takeName();
    return { kind: "package", ...preamble, name, ...this.#block(() => this.SUBRULE(this.declaration), DECLARATIONS) };
  });

  private readonly classDeclaration = this.RULE(
    "class",
    (preamble: Syntax.Preamble): Syntax.ClassSyntax => ({
      ...preamble,
      isAbstract: this.after(0, this.types.abstract, () => true) ?? false,
      kind: this.oneOf(0, [this.types.class, this.types.interface]).image as "class" | "interface",
      name: this.takeName(),
      typeParameters: this.OPTION(() => this.SUBRULE(this.typeParameters)) ?? [],
      superTypes: this.after(1, this.types.extends, () => this.SUBRULE(this.typeList)) ?? [],
      javaType: this.after(2, this.types[":"], () => this.SUBRULE(this.type)),
      ...this.#block(() => this.SUBRULE(this.member), MEMBERS),
    }),
  );

  private readonly dataTypeDeclaration = this.RULE("datatype", (preamble: Syntax.Preamble): Syntax.DataTypeSyntax => {
    const isTransient = this.after(0, this.types.transient, () => true) ?? false;
    this.CONSUME(this.types.datatype);
    const name = this.takeName();
    this.oneOf(0, [this.types[":"]], "':' and the Java class of the values");
    const javaType = this.SUBRULE(this.value);
    this.semicolon();
    return { kind: "datatype", ...preamble, isTransient, name, javaType };
  });

  private readonly enumDeclaration = this.RULE("enum", (preamble: Syntax.Preamble): Syntax.EnumSyntax => {
    this.CONSUME(this.types.enum);
    return { kind: "enum", ...preamble, name: this.takeName(), ...this.#block(() => this.SUBRULE(this.literal)) };
  });

  private readonly literal = this.RULE("literal", (): Syntax.LiteralSyntax => {
    const { annotations, start } = this.#preamble();
    const name = this.takeName();
    const value = this.after(0, this.types["="], () =>
      wordOf(this.oneOf(0, [this.types.Integer], "a whole number that is not negative")),
    );
    const trailing = this.SUBRULE1(this.annotations);
    this.semicolon();
    return this.ACTION(() => ({ annotations: [...annotations, ...trailing], start, name, value }));
  });

  private readonly mapEntryDeclaration = this.RULE("mapentry", (preamble: Syntax.Preamble): Syntax.MapEntrySyntax => {
    this.CONSUME(this.types.mapentry);
    const name = this.takeName();
    this.CONSUME(this.types[":"]);
    const key = this.SUBRULE(this.countedType);
    this.CONSUME(this.types["->"]);
    const value = this.SUBRULE1(this.countedType);
    this.semicolon();
    return { kind: "mapentry", ...preamble, name, key, value };
  });

  private readonly member = this.RULE("member", (): Syntax.MemberSyntax => {
    const ARGS: [MemberPreamble] = [{ ...this.#preamble(), modifiers: this.SUBRULE(this.modifiers) }];
    const member = this.OR<Syntax.MemberSyntax>([
      { ALT: () => this.SUBRULE(this.attribute, { ARGS }) },
      { ALT: () => this.SUBRULE(this.reference, { ARGS }) },
      { ALT: () => this.SUBRULE(this.operation, { ARGS }) },
    ]);
    this.semicolon();
    return member;
  });

  private readonly modifiers = this.RULE("modifiers", (): Syntax.Modifier[] => {
    const types = MODIFIERS.map((keyword) => this.types[keyword]);
    const modifiers: Syntax.Modifier[] = [];
    this.MANY(() => {
      const isNegated = this.after(0, this.types["!"], () => true) ?? false;
      modifiers.push({ ...wordOf(this.oneOf(0, types)), isNegated });
    });
    return modifiers;
  });

  private readonly attribute = this.RULE(
    "attribute",
    (preamble: MemberPreamble): Syntax.FeatureSyntax => ({
      ...preamble,
      kind: this.CONSUME(this.types.attr).image as "attr",
      ...this.SUBRULE(this.countedType),
      name: this.takeName(),
      defaultValue: this.after(0, this.types["="], () => this.SUBRULE(this.defaultValue)),
    }),
  );

  private readonly defaultValue = this.RULE("defaultValue", (): Word => {
    const { Text, Character, Integer } = this.types;
    const integer = (): Word => {
      const sign = this.OPTION(() => this.CONSUME(this.types["-"]));
      const digits = this.CONSUME(Integer);
      this.ACTION(() => this.#refuseFraction(digits));
      return { text: (sign ? "-" : "") + digits.image, offset: (sign ?? digits).startOffset };
    };
    const DEF = [
      { ALT: () => this.unquoted(this.oneOf(0, [Text, Character])) },
      { ALT: () => wordOf(this.oneOf(1, [this.types.true, this.types.false])) },
      { ALT: integer },
    ];
    return this.OR({ DEF, ERR_MSG: "true, false, a whole number or any other value in double quotes" });
  });

  private readonly reference = this.RULE(
    "reference",
    (preamble: MemberPreamble): Syntax.FeatureSyntax => ({
      ...preamble,
      kind: this.oneOf(0, [this.types.ref, this.types.val]).image as "ref" | "val",
      ...this.SUBRULE(this.countedType),
      opposite: this.after(0, this.types["#"], () => this.takeName()),
      name: this.takeName(),
    }),
  );

  private readonly operation = this.RULE("operation", (preamble: MemberPreamble): Syntax.OperationSyntax => {
    this.CONSUME(this.types.op);
    const typeParameters = this.OPTION(() => this.SUBRULE(this.typeParameters)) ?? [];
    const result = this.OR<Partial<Syntax.CountedType>>([
      { ALT: () => this.SUBRULE(this.countedType) },
      { ALT: () => this.CONSUME(this.types.void) && {} },
    ]);
    const name = this.takeName();
    const parameters: Syntax.TypedSyntax[] = [];
    this.CONSUME(this.types["("]);
    this.MANY_SEP({ SEP: this.types[","], DEF: () => parameters.push(this.SUBRULE(this.parameter)) });
    this.CONSUME(this.types[")"]);
    const exceptions = this.after(0, this.types.throws, () => this.SUBRULE(this.typeList)) ?? [];
    return { kind: "op", ...preamble, typeParameters, ...result, name, parameters, exceptions };
  });

  private readonly parameter = this.RULE("parameter", (): Syntax.TypedSyntax => {
    const { annotations, start } = this.#preamble();
    const own = { modifiers: this.SUBRULE(this.modifiers), ...this.SUBRULE(this.countedType), name: this.takeName() };
    const trailing = this.SUBRULE1(this.annotations);
    return this.ACTION(() => ({ annotations: [...annotations, ...trailing], start, ...own }));
  });
}

/** The first token that is nested so deep that the parser's recursion must not reach it. */
function tooDeep(tokens: readonly IToken[]): IToken | undefined {
  let [blocks, angles] = [0, 0];
  return tokens.find(({ image }) => {
    if (image === "{") blocks++;
    else if (image === "}") blocks = Math.max(0, blocks - 1);
    else if (image === "<") angles++;
    else if (image === ">" || image === ";") angles = image === ";" ? 0 : Math.max(0, angles - 1);
    return blocks + angles > DEEPEST_NESTING;
  });
}

let parser: EmfaticParser | undefined;

/** After a syntax error, the result is incomplete or absent. */
export function parse(text: string, problems: Syntax.Problems): { file?: Syntax.FileSyntax; comments: Word[] } {
  parser ??= new EmfaticParser();
  const { tokens, comments } = tokenize(text, parser.types, problems);
  if (!tokens) return { comments };
  const deep = tooDeep(tokens);
  if (!deep) return { file: parser.parse(text, tokens, problems), comments };
  problems.error("too-deep", `Packages and types nest at most ${DEEPEST_NESTING} deep.`, deep.startOffset);
  return { comments };
}
