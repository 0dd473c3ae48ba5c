// Checks BGGL's expressions, and lowers them to calls of the run-time support.
import { count, didYouMean, quote } from "../../diagnostics/index.js";
import { BodyLowering, COMPARISONS, isComparison, UNKNOWN } from "../imperative/lowering.js";
import { type Binary, type Call, type Node, spellingOf, type Variable } from "../imperative/syntax.js";
import { binary, builtin, call, conditional, int, intTable, named, not, text, truth } from "../program/build.js";
import type { Expression as Code } from "../program/model.js";
import { type Declarations, described, ITEM_TYPES, type ItemType, type Value, type ValueType } from "./declarations.js";
import {
  AXES,
  type Definition,
  DIRECTIONS,
  type Expression,
  type ListLiteral,
  MOVE_KINDS,
  type MoveLiteral,
  OPERATORS,
  type Statement,
  type Test,
  TYPES,
} from "./syntax.js";

/** The last parameter of a rule's routine. */
export const JUDGED = { name: "judged", type: { item: "int" } } as const;

const ints = (items: readonly Code[]): Code => ({ kind: "array", item: "int", items });
const itemCode = (type: string): number => ITEM_TYPES.indexOf(type.replace(/^list of (\w+)s$/, "$1") as ItemType);
const asInt = ({ code, type }: Value): Code => (type === "boolean" ? conditional(code, int(1), int(0)) : code);

/** A type's name from a model that was not read from text may be any text. */
function typeNamed(name: string): ValueType {
  return TYPES.find((type) => type === name) ?? "unknown";
}

export abstract class ExpressionLowering extends BodyLowering<Expression, Statement> {
  constructor(
    protected readonly declarations: Declarations,
    /** The function or rule whose body this is. */
    protected readonly definition?: Definition,
  ) {
    super(declarations.places);
  }

  protected abstract variable(node: Variable): Value;

  protected expect(node: Expression, wanted: ValueType, role: string): Code {
    const { code, type } = this.value(node);
    if (type !== wanted && type !== "unknown" && wanted !== "unknown")
      this.clash(node, `${role} must be ${described(wanted)}, and this is ${described(type)}.`);
    return code;
  }

  protected checkedType(node: Node, name: string): ValueType {
    if (typeNamed(name) === "unknown")
      this.report(node, "unknown-name", `There is no type ${quote(name)}.`, didYouMean(name, TYPES));
    return typeNamed(name);
  }

  protected shown(value: Value): Code {
    const { code, type } = value;
    if (type === "string") return code;
    if (type === "move" || type === "board") return call(`${type}Text`, code);
    return call(type.startsWith("list") ? "listText" : "itemText", asInt(value), int(itemCode(type)));
  }

  protected value(node: Expression): Value {
    switch (node.kind) {
      case "IntLiteral":
        return { code: int(node.value), type: "int" };
      case "StringLiteral":
        return { code: text(node.value), type: "string" };
      case "BooleanLiteral":
        return { code: truth(node.value), type: "boolean" };
      case "NoPiece":
        return { code: int(0), type: "piece" };
      case "TheBoard":
        return { code: named("board"), type: "board" };
      case "Variable":
        return this.variable(node);
      case "Call": {
        const result = this.call(node);
        return result.type === "nothing" ? this.clash(node, `${quote(node.name)} returns no value.`) : result;
      }
      case "Judgement":
        return this.call(node.rule, node.move);
      case "ListLiteral":
        return this.#list(node);
      case "BoardLiteral":
        return this.#board(node.rows);
      case "Slice": {
        const index = this.expect(node.index, "int", "A slice's number");
        return {
          code: call("slice", int(Object.keys(AXES).indexOf(node.axis)), index, this.places.of(node)),
          type: "list of pieces",
        };
      }
      case "MoveLiteral":
        return this.#move(node);
      case "Input":
        return this.#input(node, node.prompt, this.checkedType(node, node.type));
      case "Test":
        return this.#test(node);
      case "Unary":
        if (node.operator === "not")
          return { code: not(this.expect(node.operand, "boolean", "What follows '!'")), type: "boolean" };
        return {
          code: this.arithmetic(node, int(0), "minus", this.expect(node.operand, "int", "What follows '-'")),
          type: "int",
        };
      case "Binary":
        return this.#binary(node);
    }
  }

  /** Calls a function, or asks a rule about `move`. */
  protected call(node: Call<Expression>, move?: Expression): Value {
    const { routines } = this.declarations;
    const name = quote(node.name);
    const target = routines.get(node.name);
    const judged = move ? [this.expect(move, "move", "What a rule is asked about")] : [];
    if (!target)
      this.report(
        node,
        "unknown-name",
        `There is no ${move ? "rule" : "function"} ${name}.`,
        didYouMean(node.name, routines.keys()),
      );
    else if (move && target.node.kind !== "Rule")
      this.clash(node, `${name} is a function, and only a rule is asked about a move.`);
    else if (!move && target.node.kind === "Rule")
      this.clash(node, `${name} is a rule, so it needs a move.`, `Write ${node.name}(…):m.`);
    else if (this.checkCount(node, [target.node.parameters.length])) {
      const operands = target.node.parameters.map(({ type }, index) =>
        this.expect(node.arguments[index] as Expression, typeNamed(type), `Argument ${index + 1} of ${name}`),
      );
      return { code: this.callOf(target.identifier, [...operands, ...judged]), type: resultOf(target.node) };
    }
    for (const argument of node.arguments) this.value(argument);
    return UNKNOWN;
  }

  #list({ items }: ListLiteral): Value {
    const [first, ...others] = items as [Expression, ...Expression[]];
    const head = this.value(first);
    const rest = others.map((item) =>
      asInt({ code: this.expect(item, head.type, "Like the first, each item"), type: head.type }),
    );
    const type = ITEM_TYPES.find((it) => it === head.type);
    if (type) return { code: ints([asInt(head), ...rest]), type: `list of ${type}s` };
    return head.type === "unknown"
      ? UNKNOWN
      : this.clash(first, `A list holds pieces, players, ints or booleans, and this is ${described(head.type)}.`);
  }

  #board(rows: readonly ListLiteral[]): Value {
    const columns = rows[0]?.items.length ?? 0;
    const squares = rows.flatMap((row) => {
      if (row.items.length !== columns)
        this.report(
          row,
          "ragged-board",
          `This row has ${count(row.items.length, "square")}, and the first has ${columns}.`,
        );
      return row.items.map((item) => this.expect(item, "piece", "What stands on a square"));
    });
    const items = [int(rows.length), int(columns), ...squares];
    const values = items.flatMap((item) => (item.kind === "int" ? item.value : []));
    if (values.length < items.length) return { code: ints(items), type: "board" };
    const { boards } = this.declarations;
    const table = intTable(`BOARD${boards.length + 1}`, values);
    boards.push(table);
    return { code: builtin("resized", named(table.name), int(values.length)), type: "board" };
  }

  #move(node: MoveLiteral): Value {
    const wanted = node.action === "shift" ? 4 : 2;
    if (node.coordinates.length !== wanted)
      return this.clash(node, `This move needs ${wanted} coordinates, not ${node.coordinates.length}.`);
    const piece = this.expect(node.piece, "piece", "What is moved");
    const squares = node.coordinates.map((it, index) => this.expect(it, "int", index % 2 === 0 ? "A row" : "A column"));
    return { code: ints([int(Object.keys(MOVE_KINDS).indexOf(node.action)), piece, ...squares]), type: "move" };
  }

  #input(node: Node, prompt: string, type: ValueType): Value {
    if (type === "move")
      return this.clash(node, "A move cannot be typed in.", "Ask for its piece, rows and columns one by one.");
    if (type === "string") return { code: call("askWord", text(prompt), this.places.of(node)), type };
    const code = call("askItem", text(prompt), int(itemCode(type)), this.places.of(node));
    return { code: type === "boolean" ? binary(code, "!=", int(0)) : code, type };
  }

  #test(node: Test): Value {
    if (this.definition?.kind !== "Rule")
      this.report(node, "outside-rule", "'test' stands only in a rule, whose move it tests.");
    const of = (routine: string): Code => call(routine, named(JUDGED.name));
    const fields = [
      node.length && binary(of("lengthOf"), "==", this.expect(node.length, "int", "A test's length")),
      node.direction !== "any" && binary(of("directionOf"), "==", int(DIRECTIONS.indexOf(node.direction))),
      node.jumps && binary(of("jumps"), "==", this.expect(node.jumps, "boolean", "A test's third field")),
      node.landsOnEmpty &&
        binary(of("landsOnEmpty"), "==", this.expect(node.landsOnEmpty, "boolean", "A test's fourth field")),
    ];
    return {
      code: fields.reduce<Code>((all, field) => (field ? binary(all, "&&", field) : all), truth(true)),
      type: "boolean",
    };
  }

  #binary(node: Binary<Expression>): Value {
    const { operator } = node;
    const sign = quote(spellingOf(OPERATORS, node)[0]);
    if (operator === "and" || operator === "or") return { code: this.logical(node, sign), type: "boolean" };
    const [left, right] = [this.value(node.left), this.value(node.right)];
    if (operator === "plus" && (left.type === "string" || right.type === "string"))
      return { code: call("joined", this.shown(left), this.shown(right), this.places.of(node)), type: "string" };
    if (left.type === "unknown" || right.type === "unknown") return UNKNOWN;
    const both = `${described(left.type)} and ${described(right.type)}`;
    if (operator === "equal" || operator === "unequal") {
      if (left.type !== right.type) return this.clash(node, `${sign} cannot compare ${both}.`);
      const same = equality(left.code, right.code, left.type);
      return { code: operator === "equal" ? same : not(same), type: "boolean" };
    }
    if (left.type !== "int" || right.type !== "int")
      return this.clash(
        node,
        `${sign} needs two ints, and these are ${both}.`,
        operator === "plus" ? 'To join them as text, start with "" +.' : undefined,
      );
    if (isComparison(operator)) return { code: binary(left.code, COMPARISONS[operator], right.code), type: "boolean" };
    return { code: this.arithmetic(node, left.code, operator, right.code), type: "int" };
  }
}

export function resultOf(definition: Definition | undefined): ValueType {
  if (definition?.kind === "Rule") return "boolean";
  return definition?.result === undefined ? "nothing" : typeNamed(definition.result);
}

function equality(left: Code, right: Code, type: ValueType): Code {
  if (type === "string") return builtin("sameText", left, right);
  return ITEM_TYPES.includes(type as ItemType) ? binary(left, "==", right) : call("sameItems", left, right);
}
