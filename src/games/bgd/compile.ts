// From a BGD model to a program that exports the routines of `Engine`.
import {
  byPosition,
  capitalised,
  type Diagnostic,
  error,
  isError,
  quote,
  throwIfErrors,
  warning,
} from "../../diagnostics/index.js";
import type { EObject } from "../../ecore/index.js";
import type { CompiledGame, CompileOptions } from "../compiled-game.js";
import { DEPTH, nameOfProgram, refuseSettings, runtime } from "../imperative/lowering.js";
import { nodeOf, placeOf } from "../imperative/nodes.js";
import { call, conditional, constant, evaluate, int, intTable, named, textTable, truth } from "../program/build.js";
import { folded } from "../program/fold.js";
import type { Block, Expression, Field, Routine, Type } from "../program/model.js";
import builtIns from "./built-ins.program?raw";
import commands from "./commands.program?raw";
import { ACTIONS, Declarations } from "./declarations.js";
import engine from "./engine.program?raw";
import { infoOf, listedVerbs, shownGlobals, symbolsOf, VERBS } from "./info.js";
import memory from "./memory.program?raw";
import notation from "./notation.program?raw";
import { checkSections, wordFor } from "./sections.js";
import { StatementLowering } from "./statements.js";
import type { Game } from "./syntax.js";
import { typeCode } from "./types.js";

const MOST_STEPS = 10_000_000;

interface Lowered {
  readonly declarations: Declarations;
  readonly routines: readonly Routine[];
  readonly problems: Diagnostic[];
}

/** All that is wrong with a game, and the warnings. */
export function checkBgd(root: EObject): Diagnostic[] {
  return lowered(nodeOf<Game>(root)).problems;
}

/** Throws an MddError with the errors of `checkBgd`. */
export function compileBgd(root: EObject, { settings, counts = false }: CompileOptions = {}): CompiledGame {
  refuseSettings(settings, "A BGD game");
  const { declarations, routines, problems } = lowered(nodeOf<Game>(root));
  throwIfErrors(problems);
  const support = runtime([memory, builtIns, engine, commands, notation], MOST_STEPS, "in one call of a rule");
  return {
    info: infoOf(declarations, nameOfProgram(root)),
    program: {
      fields: [...constantsOf(declarations), constant("COUNTS", counts), ...support.fields],
      routines: [...routines, ...actionRoutines(declarations), ...support.routines],
      places: declarations.places.all,
    },
  };
}

function lowered(game: Game): Lowered {
  const declarations = new Declarations(game);
  const functions = [...declarations.functions.values()];
  const parts = [
    (lowering: StatementLowering) => routine("setGlobals", [DEPTH], "void", lowering.globals()),
    (lowering: StatementLowering) => routine("placePieces", [DEPTH], "void", placements(lowering, declarations)),
    ...functions.map((signature) => (lowering: StatementLowering) => lowering.definition(signature)),
  ];
  const results: { routine: Routine; problems: Diagnostic[] }[] = [];
  declarations.inference.run(
    parts.map((lower, index) => () => {
      const lowering = new StatementLowering(declarations);
      results[index] = { routine: lower(lowering), problems: lowering.problems };
    }),
  );
  const problems = [...checkSections(game), ...results.flatMap((it) => it.problems)];
  if (!problems.some(isError)) problems.push(...openTypes(declarations));
  for (const { node, isCalled } of functions)
    if (!isCalled) problems.push(warning("unused-function", `Nothing calls ${quote(node.name)}.`, placeOf(node)));
  return { declarations, routines: results.map((it) => it.routine), problems: problems.sort(byPosition) };
}

/** What depends only on itself, as the result of a function that does nothing but call itself. */
function openTypes({ functions, globals }: Declarations): Diagnostic[] {
  const isOpen = ({ type }: { type: string }): boolean => type === "unknown";
  const open = [
    ...[...functions.values()].filter(
      (it) => it.isCalled && !it.parameters.some(isOpen) && [it.result, ...it.locals.values()].some(isOpen),
    ),
    ...[...globals.values()].filter(({ entry }) => isOpen(entry)),
  ];
  return open.map(({ node }) =>
    error(
      "unknown-type",
      `A value in ${quote(node.name)} depends only on itself, so it has no type.`,
      placeOf(node),
      "Give its recursion a case that ends.",
    ),
  );
}

function placements(lowering: StatementLowering, declarations: Declarations): Block {
  const { board, placements: all } = declarations.game;
  const taken = new Set<string>();
  return all.map((node) => {
    const parts = [lowering.expect(node.row, "int", "A row"), lowering.expect(node.column, "int", "A column")];
    const [row, column] = parts.map((part) => folded(part, new Map()));
    if (
      row?.kind === "int" &&
      column?.kind === "int" &&
      lowering.problems.every(({ code }) => code === "bad-placement")
    ) {
      const cell = `(${row.value}, ${column.value})`;
      if (Math.min(row.value, column.value) < 0 || row.value >= board.rows || column.value >= board.columns)
        lowering.report(
          node,
          "bad-placement",
          `${cell} is off the board, whose last cell is (${board.rows - 1}, ${board.columns - 1}).`,
        );
      else if (taken.has(cell)) lowering.report(node, "bad-placement", `An earlier line puts a piece on ${cell}.`);
      taken.add(cell);
    }
    return evaluate(
      call(
        "setUp",
        int(declarations.addressOf(node.pieceType)),
        int(node.owner),
        ...parts,
        declarations.places.of(node),
      ),
    );
  });
}

function routine(name: string, parameters: Routine["parameters"], result: Type | "void", body: Block): Routine {
  return { name, isExported: false, parameters, result, body };
}

/** `askAdd`, `askRemove`, `askMove` and `askWin`, through which the engine reaches the game's functions. */
function actionRoutines({ functions, places }: Declarations): Routine[] {
  return [...ACTIONS].map(([action, types]) => {
    const parameters = types.map((_, index) => ({ name: `operand${index + 1}`, type: "int" as const }));
    const own = functions.get(action);
    let value: Expression = own
      ? call(own.identifier, int(0), ...parameters.map(({ name }) => named(name)))
      : truth(true);
    if (own && action === "win")
      value =
        own.result.type === "boolean"
          ? conditional(value, call("mover"), int(-1))
          : call("winnerFrom", value, places.of(own.node));
    const name = `ask${capitalised(action)}`;
    return routine(name, parameters, action === "win" ? "int" : "boolean", [{ kind: "return", value }]);
  });
}

function constantsOf(declarations: Declarations): Field[] {
  const { game, functions, texts } = declarations;
  const globals = [...declarations.globals.values()];
  const verbs = listedVerbs(game);
  const lineOf = (verb: string): number => placeOf(functions.get(verb)?.node ?? { kind: "" })?.line ?? 0;
  return [
    constant("ROWS", game.board.rows),
    constant("COLUMNS", game.board.columns),
    constant("SEATS", game.players.count),
    constant("KINDS", game.pieceTypes.length),
    constant("GLOBALS", globals.length),
    constant("ACTIONS", verbs.length),
    {
      ...intTable(
        "ACTION_OF",
        VERBS.map((verb) => verbs.indexOf(verb)),
      ),
      comment: "Where each verb stands among the listed ones, or -1.",
    },
    intTable("GUARD_LINES", VERBS.map(lineOf)),
    intTable(
      "LIMITS",
      game.pieceTypes.map(({ limit }) => limit),
    ),
    textTable(
      "KIND_WORDS",
      game.pieceTypes.map(({ name }) => wordFor(name)),
    ),
    textTable("SYMBOLS", [".", ...symbolsOf(game).flat()]),
    textTable("LITERALS", [...texts.keys()]),
    textTable(
      "GLOBAL_NAMES",
      globals.map(({ node }) => node.name),
    ),
    intTable(
      "GLOBAL_TYPES",
      globals.map(({ entry }) => typeCode(entry.type)),
    ),
    intTable(
      "SHOWN_GLOBALS",
      shownGlobals(declarations).map(({ address }) => address),
    ),
  ];
}
