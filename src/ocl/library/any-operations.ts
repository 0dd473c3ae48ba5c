import { contentsOf, EObject } from "../../ecore/index.js";
import { Collection } from "../values/collection.js";
import { equal } from "../values/equality.js";
import { isInteger, toDouble } from "../values/numbers.js";
import { briefly, textOf } from "../values/print.js";
import {
  conforms,
  isOfType,
  REAL,
  type Type,
  typeFromValue,
  typeName,
  typeOfValue,
  typeToValue,
} from "../values/types.js";
import { Invalid, Real, type Value } from "../values/value.js";
import type { Operations } from "./library.js";
import { comparisons } from "./ordering.js";

const asType = (value: Value): Type => typeFromValue(value) as Type;
const oclType = (value: Value): Value => typeToValue(typeOfValue(value));

/** `oclIsTypeOf`. */
export function isExactly(value: Value, type: Value): boolean {
  if (value instanceof EObject && value.$table.eClass === type) return true;
  const wanted = asType(type);
  if (wanted.kind === "model" && !(value instanceof EObject && value.$table.ecoreName !== "EEnumLiteral")) {
    return value !== null && isOfType(value, wanted);
  }
  return !(value instanceof EObject) && equal(oclType(value), typeToValue(wanted));
}

function cast(value: Value, target: Value): Value {
  const type = asType(target);
  if (!isOfType(value, type)) return new Invalid(`${briefly(value)} is no ${typeName(type)}`);
  return type === REAL && isInteger(value) ? new Real(toDouble(value)) : value;
}

export function anyOperations(): Operations {
  return {
    "OclAny.=(OclAny): Boolean": equal,
    "OclAny.<>(OclAny): Boolean": (a: Value, b: Value) => !equal(a, b),
    "OclAny.oclIsUndefined(): Boolean": (self: Value) => self === null,
    "OclInvalid.oclIsUndefined(): Boolean": () => true,
    "OclAny.oclIsInvalid(): Boolean": () => false,
    "OclInvalid.oclIsInvalid(): Boolean": () => true,
    "OclAny.oclIsKindOf(OclType(U)): Boolean": (self: Value, type: Value) => isOfType(self, asType(type)),
    "OclAny.oclIsTypeOf(OclType(U)): Boolean": isExactly,
    "OclAny.oclAsType(OclType(U)): U": cast,
    "OclAny.oclAsSet(): Set(Self)": (self: Value) => new Collection("Set", self === null ? [] : [self]),
    "OclAny.oclType(): OclType(Self)": oclType,
    "OclAny.oclTypes(): Set(OclType(Self))": (self: Value) => new Collection("Set", [oclType(self)]),
    "OclAny.oclIsNew(): Boolean": () => new Invalid("'oclIsNew' has a value only after an operation has run"),
    "OclAny.oclLog(): Self": (self: Value) => self,
    "OclAny.oclLog(String): Self": (self: Value) => self,
    "OclAny.toString(): String": textOf,

    "OclElement.oclContainer(): OclElement": (self: EObject) => self.$container,
    "OclElement.oclContents(): Set(OclElement)": (self: EObject) => new Collection("Set", contentsOf(self)),
    "OclElement.oclModelType(): OclType(Self)": oclType,
    "OclElement.oclIsModelKindOf(OclType(U)): Boolean": (self: Value, type: Value) => isOfType(self, asType(type)),
    "OclElement.oclAsModelType(OclType(U)): U": cast,

    "OclType.conformsTo(OclType(U)): Boolean": conformsTo,
    "OclElement.conformsTo(OclType(U)): Boolean": conformsTo,

    "Boolean.not(): Boolean": (self: boolean) => !self,
    "OclVoid.not(): Boolean": () => null,
    "Boolean.xor(Boolean): Boolean": (a: boolean, b: boolean) => a !== b,
    "Boolean.xor(OclVoid): Boolean": () => null,
    "OclVoid.xor(OclAny): Boolean": () => null,

    ...comparisons("Date"),
  };
}

function conformsTo(self: Value, other: Value): Value {
  const type = typeFromValue(self);
  return type ? conforms(type, asType(other)) : new Invalid(`${briefly(self)} is no type`);
}
