// Checks BGD's expressions, and lowers them to calls of the run-time support.
import { didYouMean, quote, warning } from "../../diagnostics/index.js";
import { BodyLowering, COMPARISONS, isComparison, UNKNOWN } from "../imperative/lowering.js";
import { placeOf } from "../imperative/nodes.js";
import { type Binary, type Call, type Node, spellingOf, type Unary, type Variable } from "../imperative/syntax.js";
import { binary, builtin, call, conditional, int, named, not, truth } from "../program/build.js";
import type { Expression as Code } from "../program/model.js";
import { BUILT_INS, type Declarations, type Form, type Signature } from "./declarations.js";
import { type Expression, type Item, OPERATORS, type Property, type Statement } from "./syntax.js";
import { commonType, described, fits, isNumber, itemTypeOf, typeCode, type Value, type ValueType } from "./types.js";

const DOUBLE_OPERATORS = { plus: "+", minus: "-", times: "*", divide: "/", remainder: "%" } as const;
const PROPERTIES: Partial<Record<ValueType, string>> = {
  pos: "It has x and y.",
  player: "It has id.",
  piece: "Use getPieceType, getPiecePlayer or getPiecePos.",
};

/** Globals and the items of arrays are all kept as doubles. */
export function stored({ code, type }: Value): Code {
  return type === "boolean" ? conditional(code, int(1), int(0)) : code;
}

export function loaded(code: Code, type: ValueType): Value {
  if (type === "boolean") return { code: binary(code, "!=", int(0)), type };
  return { code: type === "double" ? code : builtin("truncated", code), type };
}

export abstract class ExpressionLowering extends BodyLowering<Expression, Statement> {
  constructor(protected readonly declarations: Declarations) {
    super(declarations.places);
  }

  protected abstract variable(node: Variable): Value;

  expect(node: Expression, wanted: ValueType, role: string): Code {
    const { code, type } = this.value(node);
    const hint = type === "player" && wanted === "int" ? "A player's number is its .id." : undefined;
    if (!fits(type, wanted))
      this.clash(node, `${role} must be ${described(wanted)}, and this is ${described(type)}.`, hint);
    return code;
  }

  protected value(node: Expression): Value {
    switch (node.kind) {
      case "IntLiteral":
        return { code: int(node.value), type: "int" };
      case "DecimalLiteral":
        return { code: { kind: "double", value: node.value }, type: "double" };
      case "StringLiteral":
        if (/['\r\n]/.test(node.value))
          this.report(node, "bad-string", "A string can hold no single quote and no line break.");
        return { code: int(this.declarations.addressOf(node.value)), type: "string" };
      case "BooleanLiteral":
        return { code: truth(node.value), type: "boolean" };
      case "Nil":
        return { code: named("NIL"), type: "NIL" };
      case "PositionLiteral": {
        const parts = [this.expect(node.row, "int", "A row"), this.expect(node.column, "int", "A column")];
        return { code: call("positionAt", ...parts, this.places.of(node)), type: "pos" };
      }
      case "ArrayLiteral":
        return this.#array(node, node.items);
      case "Variable":
        return this.variable(node);
      case "Call": {
        const result = this.call(node);
        return result.type === "nothing" ? this.clash(node, `${quote(node.name)} returns no value.`) : result;
      }
      case "Property":
        return this.#property(node);
      case "Item": {
        const { operands, type } = this.item(node);
        return loaded(call("itemOf", ...operands), type);
      }
      case "Unary":
        return this.#unary(node);
      case "Binary":
        return this.#binary(node);
    }
  }

  /** The array, the index and the place, and the type of the item. */
  protected item(node: Item): { operands: Code[]; type: ValueType } {
    const array = this.array(node.array);
    return {
      operands: [array.code, this.expect(node.index, "int", "An index"), this.places.of(node)],
      type: array.type,
    };
  }

  /** The array's address, with the type of its items. */
  protected array(node: Expression): Value {
    const { code, type } = this.value(node);
    const item = type === "unknown" ? type : itemTypeOf(type);
    return item ? { code, type: item } : this.clash(node, `This is ${described(type)}, and only an array has items.`);
  }

  protected call(node: Call<Expression>): Value {
    const { functions } = this.declarations;
    const [own, forms] = [functions.get(node.name), BUILT_INS.get(node.name)];
    if (own) own.isCalled = true;
    if (own && this.checkCount(node, [own.parameters.length])) return this.#ownCall(node, own);
    const counts = forms?.map(({ parameters }) => parameters.length) ?? [];
    if (!own && forms && this.checkCount(node, counts))
      return this.#builtInCall(node, forms[counts.indexOf(node.arguments.length)] as Form);
    const hint = didYouMean(node.name, [...functions.keys(), ...BUILT_INS.keys()]);
    if (!own && !forms) this.report(node, "unknown-name", `There is no function ${quote(node.name)}.`, hint);
    for (const argument of node.arguments) this.value(argument);
    return UNKNOWN;
  }

  #ownCall(node: Call<Expression>, { identifier, isAction, parameters, result }: Signature): Value {
    const { inference } = this.declarations;
    const operands = parameters.map((parameter, index) => {
      const [argument, role] = [node.arguments[index] as Expression, `Argument ${index + 1} of ${quote(node.name)}`];
      if (isAction) return this.expect(argument, parameter.type, role);
      const { code, type } = this.value(argument);
      if (!inference.widen(parameter, type))
        this.clash(argument, `${role} is ${described(type)} here, and ${described(parameter.type)} in another call.`);
      return code;
    });
    return { code: this.callOf(identifier, operands), type: inference.read(result) };
  }

  #builtInCall(node: Call<Expression>, { routine, parameters, result, canFail }: Form): Value {
    const operands = parameters.map((wanted, index) => {
      const [argument, role] = [node.arguments[index] as Expression, `Argument ${index + 1} of ${quote(node.name)}`];
      if (wanted === "string") this.#checkPieceType(argument);
      if (wanted !== "player or int") return this.expect(argument, wanted, role);
      const { code, type } = this.value(argument);
      if (type !== "int" && !fits(type, "player"))
        this.clash(argument, `${role} must be a player, and this is ${described(type)}.`);
      return code;
    });
    return { code: call(routine, ...operands, ...(canFail ? [this.places.of(node)] : [])), type: result };
  }

  #checkPieceType(node: Expression): void {
    const names = this.declarations.game.pieceTypes.map(({ name }) => name);
    if (node.kind !== "StringLiteral" || names.includes(node.value)) return;
    const message = `${quote(node.value)} is no piece type, so no piece has it.`;
    this.problems.push(warning("unknown-piece", message, placeOf(node), didYouMean(node.value, names)));
  }

  #array(node: Node, items: readonly Expression[]): Value {
    let common: ValueType = "unknown";
    const values = items.map((item) => {
      const value = this.value(item);
      const wider = commonType(common, value.type);
      if (wider) common = wider;
      else this.clash(item, `This item is ${described(value.type)}, and one before it is ${described(common)}.`);
      return value;
    });
    if (values.some(({ type }) => type === "unknown")) return UNKNOWN;
    const code = call("arrayOf", { kind: "array", item: "double", items: values.map(stored) }, this.places.of(node));
    return { code, type: `${common}[]` };
  }

  #property(node: Property): Value {
    const { code, type } = this.value(node.owner);
    if (type === "unknown") return UNKNOWN;
    if (itemTypeOf(type) && node.name === "length") return { code: call("sizeOf", code), type: "int" };
    const present = call("present", code, this.places.of(node));
    if (type === "player" && node.name === "id") return { code: present, type: "int" };
    if (type === "pos" && (node.name === "x" || node.name === "y"))
      return { code: call(node.name === "x" ? "rowOf" : "columnOf", present), type: "int" };
    const hint = itemTypeOf(type) ? "It has length." : PROPERTIES[type];
    return this.clash(node, `This is ${described(type)}, which has no ${quote(node.name)}.`, hint);
  }

  #unary(node: Unary<Expression>): Value {
    if (node.operator === "not")
      return { code: not(this.expect(node.operand, "boolean", "What follows NOT")), type: "boolean" };
    const operand = this.value(node.operand);
    if (!fits(operand.type, "double"))
      return this.clash(node, `A sign needs a number, and this is ${described(operand.type)}.`);
    if (node.operator === "plus") return operand;
    const code: Code = { kind: "unary", operator: "-", operand: operand.code };
    return { code: operand.type === "int" ? builtin("wrap", code) : code, type: operand.type };
  }

  #binary(node: Binary<Expression>): Value {
    const { operator } = node;
    const sign = quote(spellingOf(OPERATORS, node)[0]);
    if (operator === "and" || operator === "or") return { code: this.logical(node, sign), type: "boolean" };
    const [left, right] = [this.value(node.left), this.value(node.right)];
    const both = `${described(left.type)} and ${described(right.type)}`;
    const hint = [left.type, right.type].sort().join() === "int,player" ? "A player's number is its .id." : undefined;
    if (operator === "equal" || operator === "unequal") {
      const type = commonType(left.type, right.type);
      if (!type) this.clash(node, `${sign} cannot compare ${both}.`, hint);
      const same =
        type && (type === "string" || itemTypeOf(type))
          ? call("isSame", left.code, right.code, int(typeCode(type)))
          : binary(left.code, "==", right.code);
      return { code: operator === "equal" ? same : not(same), type: "boolean" };
    }
    if (operator === "plus" && (left.type === "string" || right.type === "string")) {
      const shown = (side: Value): Code => call("shown", stored(side), int(typeCode(side.type)));
      return { code: call("newString", shown(left), shown(right), this.places.of(node)), type: "string" };
    }
    if (left.type === "unknown" || right.type === "unknown")
      return isComparison(operator) ? { ...UNKNOWN, type: "boolean" } : UNKNOWN;
    if (!isNumber(left.type) || !isNumber(right.type))
      return this.clash(node, `${sign} needs two numbers, and these are ${both}.`, hint);
    if (isComparison(operator)) return { code: binary(left.code, COMPARISONS[operator], right.code), type: "boolean" };
    if (left.type === "int" && right.type === "int")
      return { code: this.arithmetic(node, left.code, operator, right.code), type: "int" };
    const divides = operator === "divide" || operator === "remainder";
    const second = divides ? call("doubleDivisor", right.code, this.places.of(node)) : right.code;
    return { code: binary(left.code, DOUBLE_OPERATORS[operator], second), type: "double" };
  }
}
