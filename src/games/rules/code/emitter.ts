import type { Position } from "../../../diagnostics/index.js";
import type { Block, Statement, Type } from "../../program/model.js";
import { MAX_STATEMENTS } from "../limits.js";
import { Misuse } from "../misuse.js";
import { and, builtin, type Code, codeOf, known, named, not, type Operand, plus, TRUE } from "./build.js";
import { ProgramParts } from "./program-parts.js";

/** How often one piece of a rule may be written out, each time for another direction, kind or player. */
const MAX_COPIES = 64;

/** Writes the statements of one routine after another. */
export class Emitter extends ProgramParts {
  /** While set, tests become guards in place of statements, so that a constraint comes out as one formula. */
  isGrounding = false;
  /** While grounding, what must hold for the present code to be reached. */
  guard: Code = TRUE;
  #block: Statement[] = [];
  #copies = 1;
  #statements = 0;

  constructor(readonly cellCount: number) {
    super();
  }

  emit(...statements: Block): void {
    this.#statements += statements.length;
    if (this.#statements > MAX_STATEMENTS)
      throw new Misuse("The rules are too large to compile.", "Split long expressions into defs.", "too-large");
    this.#block.push(...statements);
  }

  /** Keeps what `write` writes apart. */
  capture<T>(write: () => T): { block: Block; result: T } {
    const outer = this.#block;
    const block: Statement[] = [];
    this.#block = block;
    try {
      return { result: write(), block };
    } finally {
      this.#block = outer;
    }
  }

  /** The result of `write`, if it needs no statement. */
  attempt<T>(write: () => T): T | undefined {
    const { block, result } = this.capture(write);
    return block.length === 0 ? result : undefined;
  }

  protected override bodyOf(write: () => void): Block {
    const outer = { copies: this.#copies, isGrounding: this.isGrounding };
    [this.#copies, this.isGrounding] = [1, false];
    try {
      return this.capture(write).block;
    } finally {
      [this.#copies, this.isGrounding] = [outer.copies, outer.isGrounding];
    }
  }

  canCopy(times: number): boolean {
    return this.#copies * times <= MAX_COPIES;
  }

  /** Writes the same piece of a rule once for each item. */
  copies<T>(items: readonly T[], write: (item: T) => void): void {
    const outer = this.#copies;
    this.#copies *= items.length;
    try {
      for (const item of items) write(item);
    } finally {
      this.#copies = outer;
    }
  }

  variable(hint: string, value: Operand, type: Type = "int"): Code {
    const name = this.fresh(hint);
    this.emit({ kind: "declare", type, name, value: codeOf(value) });
    return named(name);
  }

  /** The same value, worked out once and here. */
  hold(hint: string, value: Code, type: Type = "int"): Code {
    const isPlain = value.kind === "name" || value.kind === "string" || known(value) !== undefined;
    return isPlain || this.isGrounding ? value : this.variable(hint, value, type);
  }

  assign(target: Code, value: Operand): void {
    this.emit({ kind: "assign", target, value: codeOf(value) });
  }

  increase(target: Code, by: Operand = 1): void {
    this.assign(target, plus(target, by));
  }

  run(value: Code): void {
    this.emit({ kind: "evaluate", value });
  }

  return(value?: Operand): void {
    this.emit({ kind: "return", value: value === undefined ? undefined : codeOf(value) });
  }

  fail(at: Position | undefined, message: Code): void {
    this.run(builtin("fail", this.place(at), message));
  }

  when(test: Code, then: () => void, otherwise?: () => void): void {
    if (known(test) !== undefined) (known(test) ? then : otherwise)?.();
    else if (this.isGrounding) {
      this.guarded(and(this.guard, test), then);
      if (otherwise) this.guarded(and(this.guard, not(test)), otherwise);
    } else {
      const whenTrue = this.capture(then).block;
      const whenFalse = otherwise ? this.capture(otherwise).block : [];
      if (whenTrue.length > 0) this.emit({ kind: "if", test, whenTrue, whenFalse });
      else if (whenFalse.length > 0) this.emit({ kind: "if", test: not(test), whenTrue: whenFalse, whenFalse: [] });
    }
  }

  guarded(guard: Code, write: () => void): void {
    const outer = this.guard;
    this.guard = guard;
    try {
      write();
    } finally {
      this.guard = outer;
    }
  }

  switch(value: Code, options: readonly number[], write: (option: number) => void): void {
    const only = known(value);
    if (only !== undefined) {
      if (options.includes(only)) write(only);
      return;
    }
    const cases = options.map((option) => ({ value: option, body: this.capture(() => write(option)).block }));
    const used = cases.filter(({ body }) => body.length > 0);
    if (used.length > 0) this.emit({ kind: "switch", value, cases: used });
  }

  loop(hint: string, from: Operand, below: Operand, write: (counter: Code) => void): void {
    const name = this.fresh(hint);
    const body = this.capture(() => write(named(name))).block;
    if (body.length > 0) this.emit({ kind: "for", name, from: codeOf(from), below: codeOf(below), body });
  }

  /** `stopIf` may be used only outside any inner loop. */
  while(test: Code, write: (stopIf: (test: Code) => void) => void): void {
    const stopIf = (done: Code): void => this.when(done, () => this.emit({ kind: "break" }));
    this.emit({ kind: "while", test, body: this.capture(() => write(stopIf)).block });
  }

  /** Code that may skip its own rest. */
  escapable(write: (leave: () => void) => void): void {
    const label = this.fresh("search");
    const body = this.capture(() => write(() => this.emit({ kind: "break", label }))).block;
    if (body.length > 0) this.emit({ kind: "labelled", label, body });
  }
}
