import type { Position } from "../../../diagnostics/index.js";
import { constant, intTable, textTable } from "../../program/build.js";
import type { Block, Field, Program, Routine, Statement, Type } from "../../program/model.js";
import { type Code, int, known, named } from "./build.js";

export interface Signature {
  /** The name itself for a routine that the run-time support calls, and else what its name should start with. */
  readonly name: string;
  readonly isFixedName?: boolean;
  readonly parameters?: readonly { readonly name: string; readonly type: Type }[];
  readonly result?: Type;
  readonly comment?: string;
}

export interface Draft {
  readonly name: string;
  /** What its code, and that of its callees, was noted to do. */
  readonly notes: Set<unknown>;
  readonly callees: Set<Draft>;
  readonly scratch: Map<string, number>;
  routine?: Routine;
}

/** Noted by a routine that calls one which is not written yet. */
export const ANYTHING = Symbol("anything");

function isRecursive(draft: Draft): boolean {
  const reached = new Set(draft.callees);
  for (const callee of reached) for (const further of callee.callees) reached.add(further);
  return reached.has(draft);
}

/** The fields and routines of a program in the making. */
export abstract class ProgramParts {
  readonly #fields: Field[] = [];
  readonly #drafts = new Map<string, Draft>();
  readonly #tables = new Map<string, Code>();
  readonly #places: Position[] = [];
  readonly #counts = new Map<string, number>();
  #current: Draft | undefined;
  #notes = new Set<unknown>();

  protected abstract bodyOf(write: () => void): Block;

  /** A new name of ASCII letters and a number. No name of the run-time support ends in a digit. */
  fresh(hint: string): string {
    const stem = hint.replace(/[^A-Za-z]/g, "").slice(0, 40) || "value";
    const count = (this.#counts.get(stem) ?? 0) + 1;
    this.#counts.set(stem, count);
    return `${stem}${count}`;
  }

  place(at: Position | undefined): number {
    if (!at) return -1;
    const index = this.#places.findIndex(({ file, line, column }) => {
      return file === at.file && line === at.line && column === at.column;
    });
    return index >= 0 ? index : this.#places.push(at) - 1;
  }

  constant(name: string, value: number | boolean | string): void {
    this.#fields.push(constant(name, value));
  }

  numbers(name: string, values: readonly number[]): void {
    this.#fields.push(intTable(name, values));
  }

  texts(name: string, values: readonly string[]): void {
    this.#fields.push(textTable(name, values));
  }

  /** A table of these numbers, shared by all who ask for the same. */
  table(hint: string, values: readonly number[]): Code {
    const key = values.join();
    let table = this.#tables.get(key);
    if (!table) {
      const name = this.fresh(hint.toUpperCase());
      this.numbers(name, values);
      table = named(name);
      this.#tables.set(key, table);
    }
    return table;
  }

  /** An array for the use of the routine that is being written. It holds what its last use left. */
  scratch(hint: string, length: number): Code {
    const name = this.fresh(hint);
    this.#current?.scratch.set(name, length);
    return named(name);
  }

  /** Remembers something about the code that is being written, such as a variable that it reads. */
  note(fact: unknown): void {
    this.#notes.add(fact);
  }

  /** All that is noted while `write` runs. */
  noting(write: () => void, notes = new Set<unknown>()): Set<unknown> {
    const outer = this.#notes;
    this.#notes = notes;
    try {
      write();
    } finally {
      this.#notes = outer;
      for (const fact of notes) outer.add(fact);
    }
    return notes;
  }

  /** The routine that `key` stands for. It is written when first asked for, and may ask for itself. */
  routine(key: string, signature: Signature, write: (parameters: Code[]) => void): Draft {
    const draft = this.#drafts.get(key) ?? this.#write(key, signature, write);
    this.#current?.callees.add(draft);
    for (const fact of draft.routine ? draft.notes : [ANYTHING]) this.note(fact);
    return draft;
  }

  #write(key: string, signature: Signature, write: (parameters: Code[]) => void): Draft {
    const { isFixedName, result = "void", comment } = signature;
    const name = isFixedName ? signature.name : this.fresh(signature.name);
    const parameters = (signature.parameters ?? []).map(({ name, type }) => ({ name: this.fresh(name), type }));
    const draft: Draft = { name, notes: new Set(), callees: new Set(), scratch: new Map() };
    const caller = this.#current;
    this.#drafts.set(key, draft);
    this.#current = draft;
    try {
      const body = this.bodyOf(() => this.noting(() => write(parameters.map(({ name }) => named(name))), draft.notes));
      draft.routine = { name, isExported: false, parameters, result, body, comment };
    } finally {
      this.#current = caller;
      if (!draft.routine) this.#drafts.delete(key);
    }
    return draft;
  }

  /** Scratch arrays are made once, except for a routine that may run within itself. */
  finish(support: Pick<Program, "fields" | "routines">): Program {
    const fields = [...this.#fields, ...support.fields];
    const routines = [...this.#drafts.values()].flatMap((draft): Routine[] => {
      if (!draft.routine) return [];
      const arrays = [...draft.scratch].map(([name, length]) => {
        const value: Code = { kind: "newArray", item: "int", length: int(length) };
        return { name, type: { item: "int" } as const, value };
      });
      if (arrays.length > 0 && isRecursive(draft)) {
        const declarations = arrays.map((array): Statement => ({ kind: "declare", ...array }));
        return [{ ...draft.routine, body: [...declarations, ...draft.routine.body] }];
      }
      for (const array of arrays) fields.push({ ...array, isConstant: true });
      return [draft.routine];
    });
    return { fields, routines: [...support.routines, ...routines], places: this.#places };
  }
}

/** For the key of a routine: a known operand is written into it, and any other is a parameter. */
export function keyOfOperand(code: Code): string {
  return String(known(code) ?? "?");
}

/** Where each group starts once all stand in one table, and then where the last ends. */
export function startsOf(groups: readonly (readonly unknown[])[]): number[] {
  const starts = [0];
  for (const { length } of groups) starts.push((starts.at(-1) as number) + length);
  return starts;
}
