// Moves the statements of a long routine into routines of their own. A Java method must stay under 64 KB, and virtual
// machines leave a function unoptimised long before that.
import { assign, binary, call, declare, evaluate, int, named, text, truth, when } from "./build.js";
import { operandsOf } from "./facts.js";
import type { Block, Expression, Field, Program, Routine, Statement, Type } from "./model.js";
import { blocksOf, completes, expressionsOf, withBlocks } from "./simplify.js";

type Locals = ReadonlyMap<string, Type>;
type Jump = Statement & { kind: "break" | "continue" | "return" };

/** Java allows 255, of which a double takes two. */
const MOST_PARAMETERS = 120;
/** A part must be well larger than the call that takes its place. */
const SMALLEST_SHARE = 1 / 8;

const sum = (numbers: readonly number[]): number => numbers.reduce((all, one) => all + one, 0);
const nodesIn = (expression: Expression): number => 1 + sum(operandsOf(expression).map(nodesIn));
const sizes = new WeakMap<Statement, number>();

/** The statements and the nodes of their expressions. Each takes two or three bytes on a JVM. */
export function sizeOf(block: Block): number {
  let size = 0;
  for (const statement of block) {
    if (!sizes.has(statement))
      sizes.set(statement, 1 + sum(expressionsOf(statement).map(nodesIn)) + sum(blocksOf(statement).map(sizeOf)));
    size += sizes.get(statement) as number;
  }
  return size;
}

/** Consecutive items, in groups that are at most `limit` large unless one item alone is larger. */
function runsOf<T>(items: readonly T[], size: (item: T) => number, limit: number): T[][] {
  const runs: T[][] = [];
  let room = -1;
  for (const item of items) {
    if (size(item) > room) {
      runs.push([]);
      room = limit;
    }
    runs.at(-1)?.push(item);
    room -= size(item);
  }
  return runs;
}

function namesIn(block: Block, found = { used: new Set<string>(), assigned: new Set<string>() }): typeof found {
  const note = (expression: Expression): void => {
    if (expression.kind === "name") found.used.add(expression.name);
    operandsOf(expression).forEach(note);
  };
  for (const statement of block) {
    if (statement.kind === "assign" && statement.target.kind === "name") found.assigned.add(statement.target.name);
    expressionsOf(statement).forEach(note);
    for (const inner of blocksOf(statement)) namesIn(inner, found);
  }
  return found;
}

const declaredBy = (block: Block): [string, Type][] =>
  block.flatMap((statement) => (statement.kind === "declare" ? [[statement.name, statement.type]] : []));

/** The block, with `replace` in the place of each jump that leaves it. */
function withExits(block: Block, replace: (jump: Jump) => Block, labels: string[] = [], isInLoop = false): Block {
  return block.flatMap((statement) => {
    const { kind } = statement;
    if (kind === "return") return replace(statement);
    if (kind === "break" && statement.label) return labels.includes(statement.label) ? statement : replace(statement);
    if (kind === "break" || kind === "continue") return isInLoop ? statement : replace(statement);
    const inner = kind === "labelled" ? [...labels, statement.label] : labels;
    return withBlocks(statement, (body) =>
      withExits(body, replace, inner, isInLoop || kind === "while" || kind === "for"),
    );
  });
}

function blank(type: Type): Expression {
  if (typeof type === "object") return { kind: "newArray", item: type.item, length: int(0) };
  return type === "string" ? text("") : type === "boolean" ? truth(false) : { kind: type, value: 0 };
}

/** Its names end in `$` and a number, which no compiler's do. */
class Splitter {
  readonly fields: Field[] = [];
  readonly parts: Routine[] = [];
  #names = 0;

  constructor(
    private readonly routine: Routine,
    private readonly limit: number,
  ) {}

  /** The same block, as near to the limit as it can be brought. */
  fit(block: Block, outer: Locals): Block {
    if (sizeOf(block) <= this.limit) return block;
    const locals = new Map(outer);
    let fitted: Block = block.flatMap((statement) => {
      if (statement.kind === "declare") locals.set(statement.name, statement.type);
      return sizeOf([statement]) <= this.limit ? statement : this.#fitInside(statement, locals);
    });
    while (sizeOf(fitted) > this.limit) {
      const shorter = this.#inParts(fitted, outer);
      if (sizeOf(shorter) >= sizeOf(fitted)) break;
      fitted = shorter;
    }
    return fitted;
  }

  #fresh(hint: string): string {
    return `${hint}$${++this.#names}`;
  }

  #fitInside(statement: Statement, outer: Locals): Block {
    const locals = statement.kind === "for" ? new Map(outer).set(statement.name, "int") : outer;
    const fitted = withBlocks(statement, (body) => this.fit(body, locals));
    if (sizeOf([fitted]) <= this.limit) return [fitted];
    const moved = withBlocks(fitted, (body) => this.#moved(body, locals, []));
    if (moved.kind !== "switch" || sizeOf([moved]) <= this.limit) return [moved];
    const value = this.#fresh("value");
    const groups = runsOf(moved.cases, ({ body }) => sizeOf(body), this.limit - 2);
    return [
      declare("int", value, moved.value),
      ...groups.map((cases): Statement => ({ kind: "switch", value: named(value), cases })),
    ];
  }

  #inParts(block: Block, outer: Locals): Block {
    let done = 0;
    return runsOf(block, (statement) => sizeOf([statement]), this.limit).flatMap((run) => {
      const locals = new Map([...outer, ...declaredBy(block.slice(0, done))]);
      done += run.length;
      return this.#moved(run, locals, block.slice(done));
    });
  }

  /** A field that takes a value from a part to its caller. No call comes between the two, so recursion is safe. */
  #carrier(type: Type): string {
    const name = this.#fresh(`${this.routine.name}Value`);
    this.fields.push({ name, type, isConstant: false, value: blank(type) });
    return name;
  }

  /** A call in the place of `run`. The part gives the number of the jump that left it, and the caller makes that jump. */
  #moved(run: Block, locals: Locals, rest: Block): Block {
    if (sizeOf(run) < this.limit * SMALLEST_SHARE) return run;
    const { used, assigned } = namesIn(run);
    const parameters = [...locals].filter(([name]) => used.has(name)).map(([name, type]) => ({ name, type }));
    if (parameters.length > MOST_PARAMETERS) return run;
    const carried = ({ name, type }: (typeof parameters)[number]) => ({ name, type, field: this.#carrier(type) });
    const changed = parameters.filter(({ name }) => assigned.has(name)).map(carried);
    const usedLater = namesIn(rest).used;
    const made = declaredBy(run).flatMap(([name, type]) => (usedLater.has(name) ? carried({ name, type }) : []));
    const saved = (values: typeof changed): Block => values.map(({ name, field }) => assign(field, named(name)));

    const jumps: Jump[] = [];
    let result: string | undefined;
    const leave = (jump: Jump): Block => {
      const value = jump.kind === "return" ? jump.value : undefined;
      if (value) result ??= this.#carrier(this.routine.result as Type);
      const again: Jump = value && result ? { kind: "return", value: named(result) } : jump;
      const known = jumps.findIndex((other) => JSON.stringify(other) === JSON.stringify(again));
      const exit: Statement = { kind: "return", value: int(known < 0 ? jumps.push(again) : known + 1) };
      return [...(value && result ? [assign(result, value)] : []), ...saved(changed), exit];
    };
    const body = withExits(run, leave);
    const end: Block = [...saved([...changed, ...made]), { kind: "return", value: int(0) }];
    const name = this.#fresh(this.routine.name);
    this.parts.push({
      name,
      isExported: false,
      parameters,
      result: "int",
      body: completes(run) ? [...body, ...end] : body,
    });

    const exit = this.#fresh("exit");
    const called = call(name, ...parameters.map((parameter) => named(parameter.name)));
    return [
      jumps.length > 0 ? declare("int", exit, called) : evaluate(called),
      ...changed.map(({ name, field }) => assign(name, named(field))),
      ...jumps.map((jump, index) => when(binary(named(exit), "==", int(index + 1)), [jump])),
      ...made.map(({ name, type, field }) => declare(type, name, named(field))),
    ];
  }
}

/** A simplified program whose routines are at most about `limit` large, unless a single expression is larger. */
export function split(program: Program, limit: number): Program {
  const fields = [...program.fields];
  const routines = program.routines.flatMap((routine) => {
    const splitter = new Splitter(routine, limit);
    const body = splitter.fit(routine.body, new Map(routine.parameters.map(({ name, type }) => [name, type])));
    fields.push(...splitter.fields);
    return [{ ...routine, body }, ...splitter.parts];
  });
  return { ...program, fields, routines };
}
