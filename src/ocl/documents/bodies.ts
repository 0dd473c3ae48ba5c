import { inputError, quote } from "../../diagnostics/index.js";
import {
  type Body,
  describeObject,
  type EClass,
  type EObject,
  type EOperation,
  type EStructuralFeature,
  isA,
  setBody,
} from "../../ecore/index.js";
import { coerce } from "../check/conformance.js";
import type { Context } from "../check/context.js";
import { tableOfType, typeOfElement } from "../check/model-types.js";
import { extentAround } from "../compile/extent.js";
import type { Extent, Frame } from "../compile/frame.js";
import { type Routine, routines } from "../compile/model-access.js";
import { invoke } from "../compile/recursion.js";
import { withinLimits } from "../limits.js";
import type { Expression } from "../syntax/ast.js";
import { exporter, type Import, importer } from "../values/model-values.js";
import { BOOLEAN } from "../values/types.js";
import { Invalid, type Value } from "../values/value.js";
import { whyInvalid } from "./explanation.js";
import type { Expectation, Program } from "./program.js";

export type Member = EStructuralFeature | EOperation;

/** Finding the extent takes a climb to the root, which most bodies can be spared. */
class BodyFrame implements Frame {
  #extent: Extent | undefined;

  constructor(
    readonly variables: Value[],
    readonly self: EObject,
  ) {}

  get extent(): Extent {
    this.#extent ??= extentAround(this.self);
    return this.#extent;
  }
}

export function expectResultOf(member: Member): Expectation {
  return (typed, context) => coerce(typed, typeOfElement(member), `The value of ${quote(member.name)}`, context, true);
}

/** UML writes a body as `result = (…)`. Without the parentheses, a Boolean one may compare something of that name. */
export function withoutResult(body: Expression, member: Member, context: Context): Expression {
  if (body.kind !== "binary" || body.operator !== "=" || context.textOf(body.left) !== "result") return body;
  const isTaken = context.variables.some(
    ({ name, type, isImplicit }) => name === "result" || (isImplicit && tableOfType(type)?.slotNamed("result")),
  );
  const isParenthesized = /^result ?= ?\(/.test(context.textOf(body));
  return isTaken && !isParenthesized && typeOfElement(member) === BOOLEAN ? body : body.right;
}

/** Makes an expression the body of a feature or an operation. `obtain` is called when the body first runs. */
export function giveBody(eClass: EClass, member: Member, obtain: () => Program): void {
  let program: Program | undefined;
  let conversions: { parameters: Import[]; result: (value: Value) => unknown } | undefined;
  const routine: Routine = (self, args) => {
    program ??= obtain();
    return invoke(program, new BodyFrame([self, ...args], self));
  };
  const body: Body = (self: EObject, ...args) => {
    program ??= obtain();
    conversions ??= {
      parameters: isA(member, "EOperation") ? member.eParameters.map((parameter) => importer(parameter)) : [],
      result: exporter(member),
    };
    const values = conversions.parameters.map((convert, index) => convert(args[index]));
    const value = withinLimits(() => routine(self, values), program.locate);
    if (!(value instanceof Invalid)) return conversions.result(value);
    const at = value.position;
    throw inputError(
      "invalid-value",
      `${quote(member.name)} of ${describeObject(self)} has no value: ${whyInvalid(value)}.`,
      at,
    );
  };
  routines.set(body, routine);
  setBody(eClass, member, body);
}
