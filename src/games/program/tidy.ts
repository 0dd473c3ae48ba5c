// Takes out the variables that nothing reads, of which strict compilers complain. Code that only runs can keep them.
import { isPure, operandsOf } from "./facts.js";
import type { Block, Expression, Program, Statement } from "./model.js";
import { blocksOf, expressionsOf, simplified, withBlocks } from "./simplify.js";

/** A simplified program in which every variable is read. A parameter may not be. */
export function tidied(program: Program): Program {
  for (let current = simplified(program); ; ) {
    const read = namesRead([
      ...current.routines.flatMap(({ body }) => body),
      ...current.fields.map(({ value }) => evaluating(value)),
    ]);
    const unread = current.fields.map(({ name }) => name).filter((name) => !read.has(name));
    const routines = current.routines.map((routine) => {
      const own = namesRead(routine.body);
      const parameters = routine.parameters.map(({ name }) => name).filter((name) => !own.has(name));
      return { ...routine, body: withoutStores(routine.body, new Set([...unread, ...parameters])) };
    });
    const next = simplified({ ...current, routines });
    if (storesIn(next) === storesIn(current)) return next;
    current = next;
  }
}

/** To count a variable up is not to read it. */
export function namesRead(block: Block, found = new Set<string>()): Set<string> {
  const note = (expression: Expression, except: string | undefined): void => {
    if (expression.kind === "name" && expression.name !== except) found.add(expression.name);
    for (const operand of operandsOf(expression)) note(operand, except);
  };
  for (const statement of block) {
    if (statement.kind === "assign" && statement.target.kind === "name")
      note(statement.value, isPure(statement.value) ? statement.target.name : undefined);
    else for (const expression of expressionsOf(statement)) note(expression, undefined);
    for (const inner of blocksOf(statement)) namesRead(inner, found);
  }
  return found;
}

function evaluating(value: Expression): Statement {
  return { kind: "evaluate", value };
}

function storesIn({ routines }: Program): number {
  const stores = (block: Block): number =>
    block.reduce(
      (sum, it) => sum + Number(it.kind === "assign" || it.kind === "declare") + stores(blocksOf(it).flat()),
      0,
    );
  return stores(routines.flatMap(({ body }) => body));
}

function withoutStores(block: Block, outer: ReadonlySet<string>): Block {
  const unread = new Set(outer);
  const readLater = new Set<string>();
  for (const statement of block.toReversed()) {
    if (statement.kind === "declare" && !readLater.has(statement.name)) unread.add(statement.name);
    namesRead([statement], readLater);
  }
  // An inner block may have a local of the same name as one that is declared after it.
  const inSight = new Set(outer);
  const inner = (body: Block): Block => withoutStores(body, inSight);
  return block.map((statement): Statement => {
    switch (statement.kind) {
      case "declare":
        if (!unread.has(statement.name)) return statement;
        inSight.add(statement.name);
        return evaluating(statement.value);
      case "assign":
        return statement.target.kind === "name" && inSight.has(statement.target.name)
          ? evaluating(statement.value)
          : statement;
      default:
        return withBlocks(statement, inner);
    }
  });
}
