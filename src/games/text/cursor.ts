import { MddError, type SourceText } from "../../diagnostics/index.js";
import {
  type Binary,
  type Expression,
  ExpressionParser,
  precedenceTable,
  unquote,
  Vocabulary,
} from "../../ocl/index.js";
import { spellOutRanges } from "./ranges.js";

const VOCABULARY = new Vocabulary({ marks: [":=", "-="] });
const PRECEDENCE = precedenceTable("implies", "xor", "or", "and", "= <>", "< > <= >=", "..", "+ -", "* / div mod");

/** A place in a game's text, for the readers of paths, notations and whole games. It reads the OCL among them. */
export class Cursor extends ExpressionParser {
  protected readonly precedence = PRECEDENCE;

  /** Has `read` take all of `source`. Throws MddError. */
  static over<T>(source: SourceText, read: (cursor: Cursor) => T): T {
    const cursor = new Cursor(source, VOCABULARY);
    const { result, diagnostics } = cursor.readAll(() => read(cursor));
    if (diagnostics.length > 0) throw new MddError(diagnostics);
    return result as T;
  }

  override name(what = "a name"): string {
    const { kind, image } = this.peek();
    if (kind === "string") throw this.mismatch(what, `A name stands bare, or in double quotes: "${unquote(image)}".`);
    if (kind !== "reserved") return super.name(what);
    throw this.mismatch(what, `As a name, this word needs double quotes: "${image}".`);
  }

  string(what = "a string"): string {
    if (this.seesString()) return unquote(this.take().image);
    const hint = this.seesName() ? "Strings stand in single quotes: 'text'." : undefined;
    throw this.mismatch(what, hint);
  }

  readExpression(): Expression {
    return spellOutRanges(this.expression());
  }

  /** An expression that an `=` ends, as in `within 1..9 = 3`. */
  readUpToEquals(): Expression {
    const tree = this.expression();
    let equals: Binary | undefined;
    for (let node = tree; node.kind === "binary" && node.start === node.left.start; node = node.left)
      if (node.operator === "=") equals = node;
    if (equals) this.rewindTo(equals.operatorStart);
    return spellOutRanges(equals?.left ?? tree);
  }

  /** An expression without operators: `me.forward`, `slide(adjacent)`. */
  readOperand(): Expression {
    return spellOutRanges(this.postfix(this.primary()));
  }

  /** In a game, `@` starts the documentation of what follows. */
  protected override acceptAtPre(): boolean {
    return false;
  }

  protected override hint(): string | undefined {
    const [before = "", { image }] = [this.source.text[this.offset - 1], this.peek()];
    if (before === "=" && image === ">")
      return "Write '>=' to compare, '->' after a collection, and 'x | …' to name an item.";
    const isPath = (image === "(" && before === ".") || (image === "[" && /\w/.test(before));
    const hint = "A path is declared, as in 'path run = north[empty]+', and then used as 'c.run'.";
    return isPath ? [super.hint(), hint].filter(Boolean).join(" ") : super.hint();
  }
}
