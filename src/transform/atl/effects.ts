// What a program may do besides computing values, as far as its text tells.
import { type Call, childrenOf, type Expression } from "../../ocl/index.js";
import type { Program } from "./program.js";
import type { RuleDeclaration } from "./syntax/ast.js";
import { allExpressions, allNodes, allStatements, isVariable } from "./syntax/walk.js";

const CHANGING = ["refSetValue", "refUnsetValue", "refInvokeOperation", "eSet", "eUnset"];
const ACTING = [
  ...CHANGING,
  "debug",
  "println",
  "writeTo",
  "writeToWithCharset",
  "newInstance",
  "newInstanceIn",
  "resolveApply",
];
/** They have no effect, but their answer changes while the rules run. */
const UNSTEADY = ["resolveTemp", "resolve", "refGetValue"];

function isChange(node: Expression): node is Call {
  return node.kind === "call" && CHANGING.includes(node.name);
}

function assignedPlaces(rule: RuleDeclaration): Expression[] {
  return allStatements(rule.actions).flatMap((statement) => (statement.kind === "assign" ? [statement.place] : []));
}

/** Whether it may set a feature of an input's object, which it must then do to a copy. */
export function mayChangeInputs(program: Program): boolean {
  const setsOther = (rule: RuleDeclaration): boolean => {
    const own = ["thisModule", ...rule.targets.map(({ name }) => name)];
    return assignedPlaces(rule).some((place) => place.kind === "property" && !isVariable(place.source, ...own));
  };
  return (
    program.rules.some(setsOther) ||
    allExpressions(program).some((node) => isChange(node) && !isVariable(node.source, "thisModule"))
  );
}

/** Tells the expressions that may be skipped, or evaluated once for many uses. It goes by names alone. */
export class Effects {
  readonly #impureNames: Set<string>;
  readonly #verdicts = new Map<Expression, boolean>();

  constructor(program: Program) {
    const { rules, helpers } = program;
    const setsAny = allExpressions(program).some(
      (node) => isChange(node) && isVariable(node.source, "thisModule", "self"),
    );
    const assigned = rules
      .flatMap(assignedPlaces)
      .flatMap((place) =>
        place.kind === "property" && isVariable(place.source, "thisModule", "self") ? [place.name] : [],
      );
    this.#impureNames = new Set([
      ...[...ACTING, ...UNSTEADY, ...rules.map(({ name }) => name)].map((name) => `${name}()`),
      ...(setsAny ? helpers.filter(({ context }) => !context).map(({ name }) => name) : assigned),
    ]);
    const users = new Map<string, string[]>();
    for (const { name, parameters, body } of helpers) {
      for (const used of allNodes([body]).map(memberOf)) {
        const user = parameters ? `${name}()` : name;
        if (!users.get(used)?.push(user)) users.set(used, [user]);
      }
    }
    for (const name of this.#impureNames) for (const user of users.get(name) ?? []) this.#impureNames.add(user);
  }

  isPure(node: Expression): boolean {
    const verdict =
      this.#verdicts.get(node) ??
      (!this.#impureNames.has(memberOf(node)) && childrenOf(node).every((child) => this.isPure(child)));
    this.#verdicts.set(node, verdict);
    return verdict;
  }
}

function memberOf(node: Expression): string {
  if (node.kind === "binary") return `${node.operator}()`;
  return node.kind === "call" ? `${node.name}()` : node.kind === "property" ? node.name : "";
}
