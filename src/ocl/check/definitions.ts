import { EObject } from "../../ecore/index.js";
import type { Extent } from "../compile/frame.js";
import { cachedByClass } from "../compile/model-access.js";
import { conforms, type Type, typeOfValue } from "../values/types.js";
import type { Value } from "../values/value.js";

/** A property or an operation that `def` adds to a type. */
export interface Definition {
  readonly context: Type;
  readonly name: string;
  /** Absent for a property. */
  readonly parameters?: readonly Type[];
  readonly isStatic: boolean;
  /** May have to be inferred, so it is asked for late. */
  result(): Type;
  run(self: Value, args: readonly Value[], extent: Extent): Value;
}

function mostSpecificFirst(definitions: readonly Definition[]): Definition[] {
  const generality = ({ context }: Definition): number =>
    definitions.filter((other) => conforms(other.context, context)).length;
  return definitions.toSorted((a, b) => generality(a) - generality(b));
}

export class Definitions {
  readonly #byName = new Map<string, Definition[]>();

  add(definition: Definition): void {
    this.#byName.set(definition.name, [...(this.#byName.get(definition.name) ?? []), definition]);
  }

  /** Those that values of `type` have, the most specific first. */
  find(type: Type, name: string): Definition[] {
    const applies = ({ context, isStatic }: Definition): boolean =>
      conforms(isStatic && type.kind === "meta" ? type.instance : type, context);
    return mostSpecificFirst(this.#byName.get(name)?.filter(applies) ?? []);
  }

  statics(name: string): Definition[] {
    return this.#byName.get(name)?.filter(({ isStatic }) => isStatic) ?? [];
  }

  namesFor(type: Type, areOperations: boolean): string[] {
    return [...this.#byName.keys()].filter((name) =>
      this.find(type, name).some(({ parameters }) => !!parameters === areOperations),
    );
  }

  /** Gives a function that finds what overrides `definition` for a receiver. */
  dispatcher(definition: Definition): (self: Value) => Definition {
    const { name, parameters } = definition;
    const overrides = (other: Definition): boolean =>
      other.parameters?.length === parameters?.length &&
      (other.parameters ?? []).every((type, index) => conforms(parameters?.[index] as Type, type));
    const forType = (type: Type): Definition => {
      const best = this.find(type, name).find(overrides);
      return best && !conforms(definition.context, best.context) ? best : definition;
    };
    const forClass = cachedByClass(({ eClass }) => forType({ kind: "model", classifier: eClass }));
    return (self) => {
      if (self instanceof EObject) return forClass(self.$table);
      return definition.isStatic || self === null || this.#byName.get(name)?.length === 1
        ? definition
        : forType(typeOfValue(self));
    };
  }
}
