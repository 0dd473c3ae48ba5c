// OCL's grammar, lent to the hand-written readers of paths, notations and whole games. Those add nothing to the
// analysis that chevrotain runs before the first parse, which every command on a game has to wait for.
import { type IOrAlt, type IToken, isRecognitionException } from "chevrotain";
import { type Diagnostic, MddError, type SourceText } from "../../diagnostics/index.js";
import {
  type Binary,
  type CollectionLiteral,
  childrenOf,
  type Expression,
  ExpressionParser,
  Operator,
  precedenceTable,
  punctuation,
  type TypeReference,
  Vocabulary,
} from "../../ocl/index.js";

function isBareRange(node: Expression): node is Binary {
  return node.kind === "binary" && node.operator === ".." && node.start === node.left.start;
}

/** `..` is parsed as an operator. In braces it is OCL's range, and elsewhere short for a sequence of one. */
function spellOutRanges(root: Expression): Expression {
  const open = [root];
  for (let node = open.pop(); node; node = open.pop()) {
    if (node.kind === "binary" && node.operator === "..") {
      const { start, end, left, right } = node;
      const type = { path: ["Sequence"], arguments: [], parts: [], start, end };
      const range: CollectionLiteral = { kind: "collection", type, items: [{ first: left, last: right }], start, end };
      for (const key of Object.keys(node)) Reflect.deleteProperty(node, key);
      Object.assign(node, range);
    } else if (node.kind === "collection") {
      for (const item of node.items)
        if (isBareRange(item.first)) Object.assign(item, { first: item.first.left, last: item.first.right });
    }
    for (const child of childrenOf(node)) open.push(child);
  }
  return root;
}

export class GameParser extends ExpressionParser {
  protected override precedence = precedenceTable(
    ...["implies", "xor", "or", "and", "= <>", "< > <= >=", "..", "+ -", "* / div mod"],
  );

  constructor() {
    const own = [punctuation("Becomes", ":="), punctuation("TakesOut", "-="), punctuation("UpTo", "..", Operator)];
    super(new Vocabulary(own), { maxLookahead: 1 });
  }

  protected lent = this.RULE("lent", (run: () => unknown): unknown => this.ACTION(run));

  protected override suffixes(source: Expression): IOrAlt<Expression>[] {
    return [{ ALT: () => this.SUBRULE(this.navigation, { ARGS: [source] }) }];
  }

  protected override syntaxError(message: string, token: IToken): Diagnostic {
    const problem = super.syntaxError(message, token);
    const before = this.source.text[token.startOffset - 1] ?? "";
    const isPath = (token.image === "(" && before === ".") || (token.image === "[" && /\w/.test(before));
    const hint = "A path is declared, as in 'path run = north[empty]+', and then used as 'c.run'.";
    return isPath ? { ...problem, hint: [problem.hint, hint].filter(Boolean).join(" ") } : problem;
  }

  /** Runs `read`, which may use the methods below. Throws MddError. */
  lend<T>(source: SourceText, read: () => T): T {
    const { result, diagnostics } = this.parseWith(source, () => this.lent(read));
    if (diagnostics.length > 0) throw new MddError(diagnostics);
    return result as T;
  }

  /** `ahead` is 1 for the next token, and 0 for the last that was taken. */
  peek(ahead = 1): IToken {
    return this.LA(ahead);
  }

  take(): IToken {
    const token = this.LA(1);
    if (!Number.isNaN(token.startOffset)) this.SKIP_TOKEN();
    return token;
  }

  /** Goes back, so that the token at `offset` is the next. */
  rewindTo(offset: number): void {
    // Chevrotain's types leave out the two methods that move it.
    const lexer = this as unknown as { exportLexerState(): number; importLexerState(index: number): void };
    while (this.LA(0).startOffset >= offset) lexer.importLexerState(lexer.exportLexerState() - 1);
  }

  deeper<T>(read: () => T): T {
    return this.nested(read);
  }

  problem(message: string, token: IToken): Diagnostic {
    return this.syntaxError(message, token);
  }

  readExpression(): Expression {
    return spellOutRanges(this.#run(() => this.SUBRULE(this.expression)));
  }

  /** An expression that an `=` ends, as in `within 1..9 = 3`. */
  readUpToEquals(): Expression {
    let tree = this.#run(() => this.SUBRULE(this.expression));
    let equals: Binary | undefined;
    for (let node = tree; node.kind === "binary" && node.start === node.left.start; node = node.left)
      if (node.operator === "=") equals = node;
    if (equals) {
      this.rewindTo(equals.operatorStart);
      tree = equals.left;
    }
    return spellOutRanges(tree);
  }

  /** An expression without operators: `me.forward`, `slide(adjacent)`. */
  readOperand(): Expression {
    return spellOutRanges(this.#run(() => this.SUBRULE(this.postfix)));
  }

  readType(): TypeReference {
    return this.#run(() => this.SUBRULE(this.bareType));
  }

  #run<T>(rule: () => T): T {
    try {
      return rule();
    } catch (thrown) {
      if (!(thrown instanceof Error && isRecognitionException(thrown))) throw thrown;
      const [failure] = this.errors;
      this.errors = [];
      throw failure ? new MddError([this.syntaxError(failure.message, failure.token)]) : thrown;
    }
  }
}
