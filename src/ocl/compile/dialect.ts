import { revision, type Slot } from "../../ecore/index.js";
import { anyOperations } from "../library/any-operations.js";
import { classicIterations, classicOperations } from "../library/classic.js";
import { collectionOperations } from "../library/collection-operations.js";
import { decimalOperations } from "../library/decimal-operations.js";
import { type Iterations, standardIterations } from "../library/iterations.js";
import { Library } from "../library/library.js";
import { mapOperations } from "../library/map-operations.js";
import { numberOperations } from "../library/number-operations.js";
import { stringOperations } from "../library/string-operations.js";
import type { Invalid, Value } from "../values/value.js";
import { featureReader, type Reader } from "./model-access.js";

/** What a language that is built on OCL may decide otherwise. For anything else, it subclasses the Compiler. */
export interface Dialect {
  /** Operators are operations too, save `and`, `or` and `implies`. */
  readonly library: Library;
  readonly iterations: Iterations;
  /** Is given each `invalid` where it arises. It may throw. */
  fail(invalid: Invalid): Value;
  /** Is asked once for each place in the text and each class that is met there. */
  featureReader(slot: Slot): Reader;
  /**
   * A number that changes whenever something that expressions read has changed. Where it is given, expressions count
   * as free of effects: results are remembered, and look-ups skip members by an index.
   */
  readonly revision?: () => number;
}

let standard: Dialect | undefined;
let pivot: Dialect | undefined;
let classic: Dialect | undefined;

/** The ground that the other dialects share. Its Reals are doubles. */
export function standardDialect(): Dialect {
  standard ??= {
    library: new Library(
      anyOperations(),
      numberOperations(),
      stringOperations(),
      collectionOperations(),
      mapOperations(),
    ),
    iterations: standardIterations(),
    fail: (invalid) => invalid,
    featureReader,
    revision,
  };
  return standard;
}

/** OCL as Eclipse's Pivot evaluator has it, which is mdd's own. */
export function pivotDialect(): Dialect {
  const base = standardDialect();
  pivot ??= { ...base, library: base.library.with(decimalOperations()) };
  return pivot;
}

/** OCL as Eclipse's older evaluator has it, for the annotations that were written for that one. */
export function classicDialect(): Dialect {
  const base = standardDialect();
  classic ??= {
    ...base,
    library: base.library.with(classicOperations(base.library)),
    iterations: { ...base.iterations, ...classicIterations() },
  };
  return classic;
}
