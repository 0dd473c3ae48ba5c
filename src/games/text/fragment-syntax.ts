// The trees of the texts that a game's attributes hold, beside OCL's own `Expression` and `TypeReference`.
import type { Position } from "../../diagnostics/index.js";
import type { Expression, Span } from "../../ocl/index.js";

/** A parsed attribute. In an expression, `a..b` outside braces is parsed as `Sequence{a..b}`. */
export interface Fragment<Tree> {
  readonly tree: Tree;
  /** What the tree's offsets count in. */
  readonly text: string;
  /** The place of an offset in the game's file. */
  at(offset: number): Position | undefined;
}

export type PathSyntax = Span &
  /** A direction, a set of directions, or a named path: `north`, `me.forward`, `slide(adjacent)`. */
  (
    | { readonly kind: "named"; readonly value: Expression }
    /** `[test]`. `d[test]` is a sequence of the two. */
    | { readonly kind: "test"; readonly test: Expression }
    /** `a / b` */
    | { readonly kind: "sequence"; readonly parts: readonly PathSyntax[] }
    /** `a | b` */
    | { readonly kind: "either"; readonly parts: readonly PathSyntax[] }
    /** `a*`, `a+` */
    | { readonly kind: "repeat"; readonly body: PathSyntax; readonly atLeastOnce: boolean }
    /** `any d in ds: body` */
    | { readonly kind: "any"; readonly name: string; readonly among: Expression; readonly body: PathSyntax }
  );

export type NotationItem = Span &
  (
    | { readonly kind: "text"; readonly text: string }
    | { readonly kind: "optional"; readonly items: readonly NotationItem[] }
    /** `each([among,] item [, 'separator'])` */
    | { readonly kind: "each"; readonly among?: Expression; readonly item: NotationItem; readonly separator: string }
    /** `symbol`, `count(White)`, `me`, `dice`, `White.score`; then `as {value 'text', …}`; then `or 'text'` or `or runs`. */
    | {
        readonly kind: "field";
        readonly value: Expression;
        readonly spellings?: readonly { readonly value: Expression; readonly text: string }[];
        readonly blank?: string;
        readonly hasRuns: boolean;
      }
  );
