// What all of a game's functions share while they are checked.
import { Identifiers, Places } from "../imperative/lowering.js";
import { eachNode } from "../imperative/nodes.js";
import type { Definition, Game, Global } from "./syntax.js";
import { Inference, type Inferred, inferred, type ValueType } from "./types.js";

/** The parameters of each action's function. */
export const ACTIONS: ReadonlyMap<string, readonly ValueType[]> = new Map([
  ["add", ["string", "pos"]],
  ["remove", ["pos"]],
  ["move", ["pos", "pos"]],
  ["win", ["pos"]],
]);

export interface Form {
  /** In the run-time support. Those that can fail take a place after their arguments. */
  readonly routine: string;
  readonly parameters: readonly (ValueType | "player or int")[];
  readonly result: ValueType;
  readonly canFail: boolean;
}

const form = (routine: string, parameters: Form["parameters"], result: ValueType, canFail = false): Form => ({
  routine,
  parameters,
  result,
  canFail,
});

export const BUILT_INS: ReadonlyMap<string, readonly Form[]> = new Map(
  Object.entries({
    isEmpty: [form("isEmpty", ["pos"], "boolean")],
    isBoardFull: [form("isBoardFull", [], "boolean")],
    numberInRow: [form("numberInRow", ["pos"], "int")],
    getPiece: [form("getPiece", ["pos"], "piece"), form("getPieceAt", ["int", "int"], "piece")],
    getPieceType: [form("getPieceType", ["piece"], "string")],
    getPiecePlayer: [form("getPiecePlayer", ["piece"], "player")],
    getPiecePos: [form("getPiecePos", ["piece"], "pos")],
    pieceCount: [form("pieceCount", ["string"], "int")],
    getPiecefromPlayer: [
      form("getPieces", ["player or int"], "piece[]", true),
      form("getPiecesOfType", ["player or int", "string"], "piece[]", true),
    ],
    getAllPiecesPos: [form("getAllPiecesPos", [], "pos[]", true)],
    findNextInRow: [form("findNextInRow", ["pos", "int"], "piece", true)],
    findSameInCircle: [form("findSameInCircle", ["pos"], "pos[]", true)],
    create2DimArray: [form("create2DimArray", ["int", "int"], "int[][]", true)],
    removePiece: [form("removePiece", ["pos"], "boolean")],
  }),
);

export interface Signature {
  readonly node: Definition;
  readonly identifier: string;
  /** An action's types are given, and those of any other function come from its calls. */
  readonly isAction: boolean;
  readonly parameters: readonly Inferred[];
  readonly result: Inferred;
  readonly locals: Map<string, Inferred>;
  isCalled: boolean;
}

export interface GlobalVariable {
  readonly node: Global;
  readonly address: number;
  readonly entry: Inferred;
}

export class Declarations {
  readonly inference = new Inference();
  readonly places = new Places();
  /** Of two with one name, the first counts. */
  readonly functions = new Map<string, Signature>();
  readonly globals = new Map<string, GlobalVariable>();
  /** The address of each string literal. The piece types come first, so a type's address is its kind. */
  readonly texts = new Map<string, number>();

  constructor(readonly game: Game) {
    for (const { name } of game.pieceTypes) this.addressOf(name);
    for (const node of game.globals)
      if (!this.globals.has(node.name))
        this.globals.set(node.name, { node, address: this.globals.size + 1, entry: inferred() });
    const identifiers = new Identifiers("def");
    for (const node of game.functions)
      if (!this.functions.has(node.name)) this.functions.set(node.name, signatureOf(node, identifiers.take(node.name)));
  }

  addressOf(text: string): number {
    if (!this.texts.has(text)) this.texts.set(text, this.texts.size);
    return this.texts.get(text) as number;
  }
}

function signatureOf(node: Definition, identifier: string): Signature {
  const given = ACTIONS.get(node.name);
  let result: ValueType = given ? "unknown" : "nothing";
  eachNode(node, ({ kind }) => {
    if (kind === "Return") result = "unknown";
  });
  return {
    node,
    identifier,
    isAction: given !== undefined,
    parameters: node.parameters.map((_, index) => inferred(given?.[index])),
    result: inferred(given && node.name !== "win" ? "boolean" : result),
    locals: new Map(),
    isCalled: given !== undefined,
  };
}
