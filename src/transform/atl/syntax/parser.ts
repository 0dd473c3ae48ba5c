import type { IToken } from "chevrotain";
import type { SourceText } from "../../../diagnostics/index.js";
import { type Declaration, type Expression, nameOf, type Parsed, Word } from "../../../ocl/index.js";
import {
  type Binding,
  type Header,
  type Helper,
  type ModelDeclaration,
  type Named,
  RULE_MODIFIERS,
  type RuleDeclaration,
  type RuleModifier,
  type SourceElement,
  type TargetElement,
  type Unit,
} from "./ast.js";
import { withHint } from "./hints.js";
import { StatementParser } from "./statement-parser.js";

type Members = Pick<Unit, "uses" | "helpers" | "rules">;

const NO_MODELS = { outputs: [], inputs: [], isRefining: false };

/** Modules, libraries and queries. */
export class AtlParser extends StatementParser {
  /** After a syntax error it goes on at the next rule or helper, to find the others. */
  parseUnit(source: SourceText): Parsed<Unit> {
    let isResumed = false;
    const { rule, helper } = this.k;
    const resume = (tokens: readonly IToken[], failed: number): number => {
      isResumed = true;
      const startsLine = ({ startOffset }: IToken): boolean =>
        /[\r\n](\w+ )*$/.test(source.text.slice(Math.max(0, startOffset - 40), startOffset));
      return tokens.findIndex(
        (token, index) => index > failed && [rule, helper].includes(token.tokenType) && startsLine(token),
      );
    };
    return this.parseWith(source, () => (isResumed ? (this.members() as Unit) : this.unit()), resume);
  }

  protected unit = this.RULE("unit", (): Unit => {
    const header: Header = this.OR([
      { ALT: () => this.SUBRULE(this.moduleHeader) },
      {
        ALT: () => {
          this.CONSUME(this.k.library);
          return { kind: "library", ...this.SUBRULE(this.identifier), ...NO_MODELS };
        },
      },
      {
        ALT: () => {
          this.CONSUME(this.k.query);
          const name = this.SUBRULE2(this.identifier);
          this.CONSUME(this.t.Equals);
          return { kind: "query", ...name, ...NO_MODELS, body: this.SUBRULE(this.expression) };
        },
      },
    ]);
    this.CONSUME(this.t.Semicolon);
    return { ...header, source: this.source, ...this.SUBRULE(this.members) };
  });

  protected moduleHeader = this.RULE("moduleHeader", (): Header => {
    this.CONSUME(this.k.module);
    const name = this.SUBRULE(this.identifier);
    this.CONSUME(this.t.Semicolon);
    this.CONSUME(this.k.create);
    const outputs = this.SUBRULE(this.models);
    const word: IToken = this.OR([this.k.from, this.k.refining].map((type) => ({ ALT: () => this.CONSUME(type) })));
    return {
      kind: "module",
      ...name,
      outputs,
      isRefining: word.image === "refining",
      inputs: this.SUBRULE2(this.models),
    };
  });

  protected models = this.RULE("models", (): ModelDeclaration[] => {
    const models: ModelDeclaration[] = [];
    this.AT_LEAST_ONE_SEP({
      SEP: this.t.Comma,
      DEF: () => {
        const name = this.SUBRULE(this.identifier);
        this.CONSUME(this.t.Colon);
        models.push({ ...name, metamodel: this.SUBRULE2(this.identifier) });
      },
    });
    return models;
  });

  protected members = this.RULE("members", (): Members => {
    const uses: Named[] = [];
    const helpers: Helper[] = [];
    const rules: RuleDeclaration[] = [];
    this.MANY(() =>
      this.OR([
        {
          ALT: () => {
            this.CONSUME(this.k.uses);
            uses.push(this.SUBRULE(this.identifier));
            this.CONSUME(this.t.Semicolon);
          },
        },
        { ALT: () => helpers.push(this.SUBRULE(this.helper)) },
        { ALT: () => rules.push(this.SUBRULE(this.rule)) },
      ]),
    );
    return { uses, helpers, rules };
  });

  protected helper = this.RULE("helper", (): Helper => {
    this.CONSUME(this.k.helper);
    const context = this.OPTION(() => {
      this.CONSUME(this.k.context);
      return this.SUBRULE(this.type);
    });
    this.CONSUME(this.k.def);
    this.CONSUME(this.t.Colon);
    const word = this.CONSUME(Word);
    const parameters = this.OPTION2(() => this.SUBRULE(this.parameters));
    this.CONSUME2(this.t.Colon);
    this.SUBRULE2(this.type);
    this.CONSUME(this.t.Equals);
    const body = this.SUBRULE(this.expression);
    this.CONSUME(this.t.Semicolon);
    return {
      kind: "helper",
      name: nameOf(word),
      start: word.startOffset,
      source: this.source,
      context,
      parameters,
      body,
    };
  });

  protected rule = this.RULE("rule", (): RuleDeclaration => {
    const comments = this.ACTION(() => this.source.text.slice(this.spanFrom(0).end, this.nextStart()));
    const modifiers = new Set<RuleModifier>();
    this.MANY(() =>
      this.OR(RULE_MODIFIERS.map((word) => ({ ALT: () => this.CONSUME(this.k[word]) && modifiers.add(word) }))),
    );
    this.CONSUME(this.k.rule);
    const name = this.SUBRULE(this.identifier);
    const parameters = this.OPTION(() => this.SUBRULE(this.parameters));
    const parents = this.OPTION2(() => {
      this.CONSUME(this.k.extends);
      return this.SUBRULE(this.identifiers);
    });
    this.CONSUME(this.t.LeftBrace);
    const pattern = this.OR2<Pick<RuleDeclaration, "sources" | "guard">>({
      IGNORE_AMBIGUITIES: true,
      DEF: [
        { GATE: () => !parameters, ALT: () => this.SUBRULE(this.sourcePattern) },
        { GATE: () => !!parameters, ALT: () => ({ sources: [] }) },
      ],
      ERR_MSG: "'from'",
    });
    const variables = this.OPTION3(() => this.SUBRULE(this.variables)) ?? [];
    const targets = this.OPTION4(() => this.SUBRULE(this.targetPattern)) ?? { drops: false, targets: [] };
    const actions = this.OPTION5(() => {
      this.CONSUME(this.k.do);
      return this.SUBRULE(this.block);
    });
    this.CONSUME(this.t.RightBrace);
    const head = { ...name, source: this.source, comments, modifiers, parameters, parents: parents ?? [] };
    return { kind: "rule", ...head, ...pattern, variables, ...targets, actions };
  });

  /** A name before a colon is not one of them: it starts the next element of a pattern. */
  protected identifiers = this.RULE("identifiers", (): Named[] => {
    const names = [this.SUBRULE(this.identifier)];
    this.MANY({
      GATE: () => !this.sees(3, this.t.Colon),
      DEF: () => {
        this.CONSUME(this.t.Comma);
        names.push(this.SUBRULE2(this.identifier));
      },
    });
    return names;
  });

  protected sourcePattern = this.RULE("sourcePattern", (): Pick<RuleDeclaration, "sources" | "guard"> => {
    const sources: SourceElement[] = [];
    this.CONSUME(this.k.from);
    this.AT_LEAST_ONE_SEP({
      SEP: this.t.Comma,
      DEF: () => {
        const name = this.SUBRULE(this.identifier);
        this.CONSUME(this.t.Colon);
        const type = this.SUBRULE(this.type);
        const models = this.OPTION(() => {
          this.CONSUME(this.t.In);
          return this.SUBRULE(this.identifiers);
        });
        sources.push({ ...name, type, models: models ?? [] });
      },
    });
    return { sources, guard: this.OPTION2(() => this.SUBRULE(this.parenthesized)) };
  });

  protected variables = this.RULE("variables", (): Declaration[] => {
    const variables: Declaration[] = [];
    this.CONSUME(this.k.using);
    this.CONSUME(this.t.LeftBrace);
    this.MANY(() => {
      variables.push(this.SUBRULE(this.definition));
      this.CONSUME(this.t.Semicolon);
    });
    this.CONSUME(this.t.RightBrace);
    return variables;
  });

  protected targetPattern = this.RULE("targetPattern", (): Pick<RuleDeclaration, "drops" | "targets"> => {
    const targets: TargetElement[] = [];
    this.CONSUME(this.k.to);
    const drop = this.OPTION({ GATE: () => !this.sees(2, this.t.Colon), DEF: () => this.CONSUME(this.k.drop) });
    this.OPTION2({
      GATE: () => !this.sees(1, this.k.do) || this.sees(2, this.t.Colon),
      DEF: () => this.AT_LEAST_ONE_SEP({ SEP: this.t.Comma, DEF: () => targets.push(this.SUBRULE(this.target)) }),
    });
    return { drops: drop !== undefined, targets };
  });

  protected target = this.RULE("target", (): TargetElement => {
    const name = this.SUBRULE(this.identifier);
    this.CONSUME(this.t.Colon);
    this.OPTION({ GATE: () => !this.sees(2, this.k.Bang), DEF: () => this.CONSUME(this.k.distinct) });
    const type = this.SUBRULE(this.type);
    const forEach = this.OPTION2(() => {
      this.CONSUME(this.k.foreach);
      return this.SUBRULE(this.loopHead);
    });
    const model = this.OPTION3(() => {
      this.CONSUME(this.t.In);
      return this.SUBRULE2(this.identifier);
    });
    const mapsTo = this.OPTION4(() => {
      this.CONSUME(this.k.mapsTo);
      return this.SUBRULE(this.identifiers);
    });
    const reverseBindings = this.OPTION5(() => this.SUBRULE(this.reverseBindings)) ?? [];
    const bindings: Binding[] = [];
    this.OPTION6(() => {
      this.CONSUME(this.t.LeftParen);
      this.MANY_SEP({ SEP: this.t.Comma, DEF: () => bindings.push(this.SUBRULE(this.binding)) });
      this.CONSUME(this.t.RightParen);
    });
    return { ...name, type, forEach, model, mapsTo: mapsTo ?? [], reverseBindings, bindings };
  });

  protected reverseBindings = this.RULE("reverseBindings", (): Expression[] => {
    const places: Expression[] = [];
    this.CONSUME(this.t.Arrow);
    this.CONSUME(this.t.LeftParen);
    this.MANY_SEP({ SEP: this.t.Comma, DEF: () => places.push(this.SUBRULE(this.expression)) });
    this.CONSUME(this.t.RightParen);
    return places;
  });

  protected binding = this.RULE("binding", (): Binding => {
    const word = this.CONSUME(Word);
    const isAssignment = this.SUBRULE(this.arrow);
    return { name: nameOf(word), start: word.startOffset, isAssignment, value: this.SUBRULE(this.expression) };
  });
}

let parser: AtlParser | undefined;

export function parseAtl(source: SourceText): Parsed<Unit> {
  parser ??= new AtlParser();
  const { result, diagnostics } = parser.parseUnit(source);
  return { result, diagnostics: diagnostics.map(withHint) };
}
