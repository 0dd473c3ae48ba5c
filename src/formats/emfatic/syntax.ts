// An Emfatic file as it is parsed. Offsets count from the start of the text.

/** A name without its `~`, or a string without its quotes. */
export interface Word {
  readonly text: string;
  readonly offset: number;
}

export interface TypeSyntax {
  /** Dotted, and with any `~`, which takes part in the look-up. A wildcard's is `?`. */
  readonly name: Word;
  readonly typeArguments: readonly TypeSyntax[];
  readonly bound?: { readonly keyword: "extends" | "super"; readonly type: TypeSyntax };
}

export interface Multiplicity {
  readonly offset: number;
  readonly lower?: Word;
  readonly upper?: Word;
}

export interface CountedType {
  readonly type: TypeSyntax;
  readonly multiplicity?: Multiplicity;
}

export interface AnnotationSyntax {
  readonly start: number;
  readonly source: Word;
  readonly details: readonly { readonly key: Word; readonly value: Word }[];
}

export interface Modifier extends Word {
  readonly isNegated: boolean;
}

/** What stands before a declaration's own words, which begin at `start`. */
export interface Preamble {
  readonly annotations: readonly AnnotationSyntax[];
  readonly start: number;
}

export interface Named extends Preamble {
  readonly name: Word;
}

export interface TypeParameterSyntax {
  readonly name: Word;
  readonly bounds: readonly TypeSyntax[];
}

export interface TypedSyntax extends Named, Partial<CountedType> {
  readonly modifiers: readonly Modifier[];
}

export interface FeatureSyntax extends TypedSyntax {
  readonly kind: "attr" | "ref" | "val";
  readonly opposite?: Word;
  readonly defaultValue?: Word;
}

export interface OperationSyntax extends TypedSyntax {
  readonly kind: "op";
  readonly typeParameters: readonly TypeParameterSyntax[];
  readonly parameters: readonly TypedSyntax[];
  readonly exceptions: readonly TypeSyntax[];
}

export type MemberSyntax = FeatureSyntax | OperationSyntax;

export interface Body<Item> {
  readonly items: readonly Item[];
  /** The offset of the closing brace, or of the end of the file. */
  readonly end: number;
}

export interface ClassSyntax extends Named, Body<MemberSyntax> {
  readonly kind: "class" | "interface";
  readonly isAbstract: boolean;
  readonly typeParameters: readonly TypeParameterSyntax[];
  readonly superTypes: readonly TypeSyntax[];
  readonly javaType?: TypeSyntax;
}

export interface DataTypeSyntax extends Named {
  readonly kind: "datatype";
  readonly isTransient: boolean;
  readonly javaType: Word;
}

export interface LiteralSyntax extends Named {
  readonly value?: Word;
}

export interface EnumSyntax extends Named, Body<LiteralSyntax> {
  readonly kind: "enum";
}

export interface MapEntrySyntax extends Named {
  readonly kind: "mapentry";
  readonly key: CountedType;
  readonly value: CountedType;
}

export interface PackageSyntax extends Named, Body<DeclarationSyntax> {
  readonly kind: "package";
}

export type DeclarationSyntax = PackageSyntax | ClassSyntax | DataTypeSyntax | EnumSyntax | MapEntrySyntax;

export interface ImportSyntax {
  readonly start: number;
  readonly alias?: Word;
  readonly uri: Word;
}

export interface FileSyntax {
  readonly root: PackageSyntax;
  readonly imports: readonly ImportSyntax[];
}

/** How the parts of the reader tell of a problem at an offset. */
export interface Problems {
  error(code: string, message: string, offset: number, hint?: string): void;
  warning(code: string, message: string, offset: number, hint?: string): void;
}
