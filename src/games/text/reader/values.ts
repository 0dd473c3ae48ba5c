// Variables and definitions.
import type { EObject } from "../../../ecore/index.js";
import { BoardGame } from "../../generated/board-game.js";
import { BOUND, EXPRESSION, PATH, TYPE } from "../embedding.js";
import { type Contents, firstWordOf, readBlock } from "./blocks.js";
import type { Builder } from "./builder.js";
import { alongWith, hold, type MemberReader, type MemberReaders, membersOf, readModifiers } from "./members.js";

type Value = BoardGame.Variable | BoardGame.Definition;

export function readParameters(builder: Builder): BoardGame.Parameter[] {
  const { cursor } = builder;
  const readParameter = (): BoardGame.Parameter => {
    const parameter = builder.create(BoardGame.Parameter);
    builder.name(parameter);
    if (cursor.accept(":")) builder.fragment(parameter, "type", TYPE);
    return parameter;
  };
  return cursor.accept("(") ? cursor.listUpTo(")", () => builder.documented(readParameter)) : [];
}

function readPer({ cursor }: Builder): BoardGame.Per {
  if (cursor.sees("player") || cursor.sees("cell")) return cursor.take().image as BoardGame.Per;
  throw cursor.mismatch("'player' or 'cell'");
}

/** The type, the value and the bounds, in any order. */
function readDetails(builder: Builder, value: Value, embedding = EXPRESSION): Value {
  const { cursor } = builder;
  // The next statement may start with a name that is spelt like one of these words.
  const accept = (word: string): boolean =>
    !["=", ":=", "-=", "."].includes(cursor.peek(2).image) && cursor.accept(word);
  for (;;) {
    if (cursor.accept(":")) builder.fragment(value, "type", TYPE);
    else if (cursor.accept("=")) builder.fragment(value, "value", embedding);
    else if (accept("per")) value.per = readPer(builder);
    else if (accept("within")) builder.fragment(value, "domain", BOUND);
    else if (value.$table.slotNamed("max") && accept("max")) builder.fragment(value, "max", BOUND);
    else if (cursor.sees(":=")) throw cursor.mismatch("'='", "':=' changes a variable, in an action or a rule.");
    else if (cursor.sees("in")) throw cursor.mismatch("'within'");
    else return value;
  }
}

const variable =
  (tally: boolean): MemberReader =>
  (builder, start) => {
    const made = Object.assign(builder.create(BoardGame.Variable, start), { tally });
    builder.name(made);
    return readDetails(builder, made);
  };

function readDefinition(builder: Builder, start: number, kind: BoardGame.DefinitionKind): Value {
  const made = Object.assign(builder.create(BoardGame.Definition, start), { kind });
  builder.name(made);
  made.parameters = readParameters(builder);
  return readDetails(builder, made, kind === "path" ? PATH : EXPRESSION);
}

const definition =
  (kind: BoardGame.DefinitionKind): MemberReader =>
  (builder, start) =>
    readDefinition(builder, start, kind);

const SINGLE_VALUES: MemberReaders = {
  var: variable(false),
  tally: variable(true),
  def: definition("def"),
  const: definition("const"),
  parameter: definition("parameter"),
  path: definition("path"),
  direction: definition("direction"),
};

/** Members, among which `name = value` is short for a const. */
export function withConstants(builder: Builder, owner: EObject, members: Contents): Contents {
  const { cursor } = builder;
  const startsOther = (ahead: number): boolean => cursor.seesName(ahead) && cursor.peek(ahead + 1).image === "=";
  const read = (): EObject => {
    const modify = readModifiers(builder);
    const constant = readDefinition(builder, cursor.offset, "const");
    modify(constant);
    hold(builder, owner, constant);
    return constant;
  };
  return alongWith(members, { keywords: [], startsOther, read }, () => startsOther(firstWordOf(cursor)));
}

/** `every player { … }` and `every cell { … }`. */
const readEvery: MemberReader = (builder, _, owner) => {
  const per = readPer(builder);
  const values = withConstants(builder, owner, membersOf(builder, owner, `'every ${per}'`, SINGLE_VALUES));
  readBlock(builder, { ...values, read: () => Object.assign(values.read() as Value, { per }) });
  return undefined;
};

export const VALUES: MemberReaders = { ...SINGLE_VALUES, every: readEvery };
