// Takes out what can never run. Compilers refuse such code, and readers are better off without it.
import { isPure, operandsOf } from "./facts.js";
import { folded, negation } from "./fold.js";
import type { Block, Expression, Program, Routine, Statement } from "./model.js";

/** The label of a block that only bounds its declarations. */
export const NO_LABEL = "";

/** Keeps what the exported routines reach, with constant ints and booleans written out, and no dead statement. */
export function simplified(program: Program): Program {
  const constants = new Map<string, Expression>();
  const fields = program.fields.map((field) => {
    const value = folded(field.value, constants);
    const isInlined = field.isConstant && (field.type === "int" || field.type === "boolean") && "value" in value;
    if (isInlined) constants.set(field.name, value);
    return { ...field, value };
  });
  const simplifier = new Simplifier(constants, new Set(fields.map(({ name }) => name)));
  const declared = new Map(program.routines.map((routine) => [routine.name, routine]));
  const reached = new Map<string, Routine>();
  const called = new Set(program.routines.filter(({ isExported }) => isExported).map(({ name }) => name));
  const named = new Set<string>();
  const assigned = new Set<string>();
  const note = (expression: Expression): void => {
    if (expression.kind === "call") called.add(expression.name);
    else if (expression.kind === "name") named.add(expression.name);
    for (const operand of operandsOf(expression)) note(operand);
  };
  const noteAll = (block: Block): void => {
    for (const statement of block) {
      if (statement.kind === "assign" && statement.target.kind === "name") assigned.add(statement.target.name);
      expressionsOf(statement).forEach(note);
      blocksOf(statement).forEach(noteAll);
    }
  };
  for (const name of called) {
    const routine = declared.get(name);
    if (!routine) throw new Error(`The program calls '${name}', which it does not declare.`);
    const body = simplifier.bodyOf(routine);
    noteAll(body);
    reached.set(name, { ...routine, body });
  }
  for (const field of fields.toReversed()) if (named.has(field.name)) note(field.value);
  return {
    fields: fields.filter(({ name }) => named.has(name)).map((it) => ({ ...it, isConstant: !assigned.has(it.name) })),
    routines: program.routines.flatMap(({ name }) => reached.get(name) ?? []),
    places: program.places,
  };
}

/** Whether what follows a simplified block can be reached through it, by Java's rules. */
export function completes(block: Block): boolean {
  const last = block.at(-1);
  switch (last?.kind) {
    case "break":
    case "continue":
    case "return":
      return false;
    case "evaluate":
      return !(last.value.kind === "builtin" && last.value.name === "fail");
    case "if":
      return completes(last.whenFalse) || completes(last.whenTrue);
    case "while":
      return last.test.kind !== "boolean" || breaks(last.body, undefined);
    case "labelled":
      return last.label !== NO_LABEL || completes(last.body);
    default:
      return true;
  }
}

/** Whether the block leaves the block with that label, or with no label the loop whose body it is. */
function breaks(block: Block, label: string | undefined): boolean {
  return block.some((statement) => {
    if (statement.kind === "break") return statement.label === label;
    if (label === undefined && (statement.kind === "while" || statement.kind === "for")) return false;
    return blocksOf(statement).some((inner) => breaks(inner, label));
  });
}

export function blocksOf(statement: Statement): readonly Block[] {
  if (statement.kind === "if") return [statement.whenTrue, statement.whenFalse];
  if (statement.kind === "switch") return statement.cases.map(({ body }) => body);
  return "body" in statement ? [statement.body] : [];
}

/** The statement, with each block in it changed. */
export function withBlocks(statement: Statement, change: (block: Block) => Block): Statement {
  if (statement.kind === "if")
    return { ...statement, whenTrue: change(statement.whenTrue), whenFalse: change(statement.whenFalse) };
  if (statement.kind === "switch")
    return { ...statement, cases: statement.cases.map((it) => ({ ...it, body: change(it.body) })) };
  return "body" in statement ? { ...statement, body: change(statement.body) } : statement;
}

export function expressionsOf(statement: Statement): readonly Expression[] {
  if (statement.kind === "assign") return [statement.target, statement.value];
  if (statement.kind === "for") return [statement.from, statement.below];
  if ("test" in statement) return [statement.test];
  return "value" in statement && statement.value ? [statement.value] : [];
}

/** The statements themselves, unless their declarations could then clash with later ones. */
function spliced(body: Block): Block {
  return body.some(({ kind }) => kind === "declare") ? [{ kind: "labelled", label: NO_LABEL, body }] : body;
}

class Simplifier {
  #routine = "";

  constructor(
    private readonly constants: ReadonlyMap<string, Expression>,
    private readonly fieldNames: ReadonlySet<string>,
  ) {}

  bodyOf(routine: Routine): Block {
    this.#routine = routine.name;
    for (const { name } of routine.parameters) this.#checkLocal(name);
    return this.#block(routine.body);
  }

  #checkLocal(name: string): void {
    if (this.fieldNames.has(name)) throw new Error(`In '${this.#routine}', the local '${name}' hides a field.`);
  }

  #block(block: Block): Block {
    const kept: Statement[] = [];
    for (const statement of block) {
      for (const part of this.#statement(statement)) kept.push(part);
      if (!completes(kept)) break;
    }
    return kept;
  }

  #statement(statement: Statement): Block {
    const fold = (expression: Expression): Expression => folded(expression, this.constants);
    if ("name" in statement) this.#checkLocal(statement.name);
    switch (statement.kind) {
      case "declare":
      case "return":
        return [statement.value ? { ...statement, value: fold(statement.value) } : statement];
      case "assign":
        return [{ kind: "assign", target: fold(statement.target), value: fold(statement.value) }];
      case "evaluate":
        return evaluation(fold(statement.value));
      case "if":
        return this.#branch(fold(statement.test), statement.whenTrue, statement.whenFalse);
      case "while": {
        const test = fold(statement.test);
        return test.kind === "boolean" && !test.value
          ? []
          : [{ ...statement, test, body: this.#block(statement.body) }];
      }
      case "for": {
        const [from, below] = [fold(statement.from), fold(statement.below)];
        if (from.kind === "int" && below.kind === "int" && from.value >= below.value) return [];
        return [{ ...statement, from, below, body: this.#block(statement.body) }];
      }
      case "switch": {
        const value = fold(statement.value);
        if (value.kind === "int")
          return spliced(this.#block(statement.cases.find((it) => it.value === value.value)?.body ?? []));
        const cases = statement.cases
          .map((it) => ({ ...it, body: this.#block(it.body) }))
          .filter(({ body }) => body.length > 0);
        return cases.length > 0 ? [{ kind: "switch", value, cases }] : evaluation(value);
      }
      case "labelled": {
        const body = this.#block(statement.body);
        return breaks(body, statement.label) ? [{ ...statement, body }] : spliced(body);
      }
      default:
        return [statement];
    }
  }

  #branch(test: Expression, first: Block, second: Block): Block {
    if (test.kind === "boolean") return spliced(this.#block(test.value ? first : second));
    const [whenTrue, whenFalse] = [this.#block(first), this.#block(second)];
    if (whenTrue.length > 0) return [{ kind: "if", test, whenTrue, whenFalse }];
    if (whenFalse.length > 0) return [{ kind: "if", test: negation(test), whenTrue: whenFalse, whenFalse: [] }];
    return evaluation(test);
  }
}

function evaluation(value: Expression): Block {
  return isPure(value) ? [] : [{ kind: "evaluate", value }];
}
