import type { SourceText } from "../../../diagnostics/index.js";
import type { Declaration, Expression, Parsed } from "../../../ocl/index.js";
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
import { HELPER_FORM, withHint } from "./hints.js";
import { StatementParser } from "./statement-parser.js";

const NO_MODELS = { outputs: [], inputs: [], isRefining: false };

/** Modules, libraries and queries. */
class AtlParser extends StatementParser {
  /** After a syntax error it goes on at the next rule or helper, to find the others. */
  unit(): Parsed<Unit> {
    const read = (): Unit => {
      const header = this.#header();
      this.expect(";");
      return { ...header, source: this.source, ...this.#members() };
    };
    const startsLine = (): boolean =>
      /[\r\n](\w+ )*$/.test(this.source.text.slice(Math.max(0, this.offset - 40), this.offset));
    const fits = (): boolean => this.seesOneOf(["rule", "helper"]) && startsLine();
    return this.readAll(read, { fits, read: () => this.#members() });
  }

  #identifier(): Named {
    return { start: this.offset, name: this.name() };
  }

  /** A name before a colon is not one of them: it starts the next element of a pattern. */
  #identifiersAfter(keyword: string): Named[] {
    const names = this.accept(keyword) ? [this.#identifier()] : [];
    while (names.length > 0 && this.peek(3).image !== ":" && this.accept(",")) names.push(this.#identifier());
    return names;
  }

  /** `name :`. */
  #label(): Named {
    const name = this.#identifier();
    this.expect(":");
    return name;
  }

  #header(): Header {
    const kind = this.expectOneOf(["module", "library", "query"] as const);
    const name = this.#identifier();
    if (kind === "library") return { kind, ...name, ...NO_MODELS };
    if (kind === "query") {
      this.expect("=");
      return { kind, ...name, ...NO_MODELS, body: this.expression() };
    }
    this.expect(";");
    this.expect("create");
    const outputs = this.#models();
    const isRefining = this.expectOneOf(["from", "refining"]) === "refining";
    return { kind, ...name, outputs, isRefining, inputs: this.#models() };
  }

  #models(): ModelDeclaration[] {
    return this.list(() => ({ ...this.#label(), metamodel: this.#identifier() }));
  }

  #members(): Pick<Unit, "uses" | "helpers" | "rules"> {
    const uses: Named[] = [];
    const helpers: Helper[] = [];
    const rules: RuleDeclaration[] = [];
    for (;;) {
      if (this.accept("uses")) {
        uses.push(this.#identifier());
        this.expect(";");
      } else if (this.accept("helper")) helpers.push(this.#helper());
      else if (this.sees("rule") || this.seesOneOf(RULE_MODIFIERS)) rules.push(this.#rule());
      else return { uses, helpers, rules };
    }
  }

  #helper(): Helper {
    const context = this.accept("context") ? this.type() : undefined;
    this.expect("def");
    this.expect(":", HELPER_FORM);
    const head = { start: this.offset, name: this.word(), parameters: this.parameters() };
    this.expect(":", HELPER_FORM);
    this.type();
    this.expect("=", HELPER_FORM);
    const body = this.expression();
    this.expect(";");
    return { kind: "helper", ...head, source: this.source, context, body };
  }

  #rule(): RuleDeclaration {
    const comments = this.source.text.slice(this.end, this.offset);
    const modifiers = new Set<RuleModifier>();
    while (this.seesOneOf(RULE_MODIFIERS)) modifiers.add(this.expectOneOf(RULE_MODIFIERS));
    this.expect("rule");
    const head = { ...this.#identifier(), parameters: this.parameters(), parents: this.#identifiersAfter("extends") };
    this.expect("{");
    const rule: RuleDeclaration = {
      kind: "rule",
      ...head,
      source: this.source,
      comments,
      modifiers,
      ...(head.parameters ? { sources: [] } : this.#sourcePattern()),
      variables: this.accept("using") ? this.#variables() : [],
      ...(this.accept("to") ? this.#targetPattern() : { drops: false, targets: [] }),
      actions: this.accept("do") ? this.block() : undefined,
    };
    this.expect("}");
    return rule;
  }

  #sourcePattern(): Pick<RuleDeclaration, "sources" | "guard"> {
    this.expect("from");
    const sources = this.list(
      (): SourceElement => ({ ...this.#label(), type: this.type(), models: this.#identifiersAfter("in") }),
    );
    return { sources, guard: this.sees("(") ? this.parenthesized() : undefined };
  }

  #variables(): Declaration[] {
    const variables: Declaration[] = [];
    this.expect("{");
    while (this.seesName()) {
      variables.push(this.definition());
      this.expect(";");
    }
    this.expect("}");
    return variables;
  }

  #targetPattern(): Pick<RuleDeclaration, "drops" | "targets"> {
    const drops = this.peek(2).image !== ":" && this.accept("drop");
    const hasTargets = this.seesName() && (!this.sees("do") || this.sees("do", ":"));
    return { drops, targets: hasTargets ? this.list(() => this.#target()) : [] };
  }

  #target(): TargetElement {
    const name = this.#label();
    if (this.peek(2).image !== "!") this.accept("distinct");
    return {
      ...name,
      type: this.type(),
      forEach: this.accept("foreach") ? this.loopHead() : undefined,
      model: this.accept("in") ? this.#identifier() : undefined,
      mapsTo: this.#identifiersAfter("mapsTo"),
      reverseBindings: this.accept("->") ? this.#reverseBindings() : [],
      bindings: this.accept("(") ? this.listUpTo(")", () => this.#binding()) : [],
    };
  }

  #reverseBindings(): Expression[] {
    this.expect("(");
    return this.listUpTo(")", () => this.expression());
  }

  #binding(): Binding {
    return { start: this.offset, name: this.word(), ...this.boundValue() };
  }
}

export function parseAtl(source: SourceText): Parsed<Unit> {
  const { result, diagnostics } = new AtlParser(source).unit();
  return { result, diagnostics: diagnostics.map(withHint) };
}
