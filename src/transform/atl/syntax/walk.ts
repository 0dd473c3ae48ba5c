import { childrenOf, type Expression } from "../../../ocl/index.js";
import type { Helper, RuleDeclaration, Statement } from "./ast.js";

/** The expressions and the statements that stand directly in a statement. */
export function partsOf(statement: Statement): { expressions: Expression[]; statements: Statement[] } {
  switch (statement.kind) {
    case "expression":
      return { expressions: [statement.value], statements: [] };
    case "assign":
      return { expressions: [statement.place, statement.value], statements: [] };
    case "for":
      return { expressions: [statement.value], statements: statement.body };
    case "if":
      return {
        expressions: statement.branches.map(({ condition }) => condition),
        statements: [...statement.branches.flatMap(({ body }) => body), ...statement.otherwise],
      };
  }
}

/** The statements of a block, with those inside them. */
export function allStatements(block: readonly Statement[] = []): Statement[] {
  return block.flatMap((statement) => [statement, ...allStatements(partsOf(statement).statements)]);
}

/** `roots` and all that is inside them. */
export function allNodes(roots: readonly (Expression | undefined)[]): Expression[] {
  const nodes = roots.filter((root) => root !== undefined);
  for (const node of nodes) for (const child of childrenOf(node)) nodes.push(child);
  return nodes;
}

function expressionsOf(rule: RuleDeclaration): (Expression | undefined)[] {
  return [
    rule.guard,
    ...rule.variables.map(({ value }) => value),
    ...rule.targets.flatMap(({ forEach, reverseBindings, bindings }) => [
      forEach?.collection,
      ...reverseBindings,
      ...bindings.map(({ value }) => value),
    ]),
    ...allStatements(rule.actions).flatMap((statement) => partsOf(statement).expressions),
  ];
}

/** One file, or a whole program. */
export interface Code {
  /** Of a query. */
  readonly body?: Expression;
  readonly helpers: readonly Helper[];
  readonly rules: readonly RuleDeclaration[];
}

function rootsOf({ body, helpers, rules }: Code): Expression[] {
  return [body, ...helpers.map((helper) => helper.body), ...rules.flatMap(expressionsOf)].filter((root) => !!root);
}

export function allExpressions(code: Code): Expression[] {
  return allNodes(rootsOf(code));
}

/** An expression that lies within `depth` others, if there is one. */
export function nodeAtDepth(code: Code, depth: number): Expression | undefined {
  let level = rootsOf(code);
  for (let above = 0; above < depth && level.length > 0; above++) level = level.flatMap(childrenOf);
  return level[0];
}

export function isVariable(node: Expression | null, ...names: string[]): boolean {
  return node?.kind === "name" && node.path.length === 1 && names.includes(node.path[0] as string);
}
