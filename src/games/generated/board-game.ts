// Generated from metamodel/BoardGame.emf by scripts/generate-types.js. Do not edit.
import text from "../../../metamodel/BoardGame.emf?raw";
import type { EClass, EObject, EPackage } from "../../ecore/index.js";
import { sharedMetamodel } from "../../workspace/index.js";
import { classesByName } from "../classes-by-name.js";

export declare namespace BoardGame {
  /** What there is one value for. */
  type Per = "game" | "player" | "cell";

  /** A def may read the state; a const may not; a parameter is a const that can be set. */
  type DefinitionKind = "def" | "const" | "parameter" | "path" | "direction";

  /** When a rule runs, or a goal is tested. An untimed goal is tested as each turn starts. */
  type Timing = "untimed" | "before" | "after" | "on" | "onStart" | "onTurnStart" | "onTurnEnd";

  /** A whole game, and the root of its file. */
  interface GameEngine extends Scope {
    gameName: string | null;
    author: string | null;
    /** What the game is about, for its players. */
    description: string | null;
    /** Notes for those who read the model. */
    documentation: string | null;
    /** The name of the game whose members this one inherits. */
    extends: string | null;
    /** The names of inherited members that this game does without. */
    drops: string[];
    /** How a position is written and read. */
    notation: string | null;
    /** The starting position, in that notation. */
    setup: string | null;
    board: Board | null;
    dynamicGameElements: MovableElement[];
    /** The non-movable elements other than the board. */
    staticGameElements: NonMovableElement[];
    gamePlayers: Player[];
    gameState: GameState[];
    events: Event[];
    /** The actions that no rule set holds. */
    actions: Action[];
    gameRules: Rules[];
    /** In order: the first that is met ends the game. */
    goals: Goal[];
    /** Play starts in the first. */
    levels: Level[];
  }

  /** A part of a game that links can name. No two in one game have the same name. */
  interface Member extends EObject {
    name: string | null;
    documentation: string | null;
    /** It replaces the inherited member of its name. */
    override: boolean;
    /** It only stands in for the inherited member of its name, so that links can lead to it. */
    inherited: boolean;
  }

  /** Something that holds definitions and variables. */
  interface Scope extends EObject {
    definitions: Definition[];
    variables: Variable[];
  }

  /** A kind of object in the game. */
  interface GameElement extends Member, Scope {
    /** How positions write it: one symbol for each player, in their order. */
    symbols: string[];
    /** How it is drawn: one glyph for each player, in their order. */
    glyphs: string[];
    invisible: boolean;
  }

  /** A kind of piece, which players move through their actions. */
  interface MovableElement extends GameElement {
    /** The path to the cells that it attacks. */
    reach: string | null;
    /** How many of it each player has. */
    count: string | null;
    /** It has no owner. */
    neutral: boolean;
    /** In a puzzle, the values that blank cells are filled with. */
    fill: string | null;
  }

  /** An element that no player moves, such as a timer or dice. */
  interface NonMovableElement extends GameElement {}

  /** The graph of cells that pieces stand on. */
  interface Board extends NonMovableElement {
    /** Such as grid(8, 8) or hex(5). Without a shape, the labels span a grid. */
    shape: string | null;
    /** The test that a cell of the shape must pass to be part of the board. */
    filter: string | null;
    /** A cell may hold several pieces of one kind and owner. */
    stacks: boolean;
    /** From the left; a, b, c and so on unless given. */
    columnLabels: string[];
    /** From the bottom; 1, 2, 3 and so on unless given. */
    rowLabels: string[];
    /** Cells outside the shape, or all the cells of a board that is any graph. */
    cells: Cell[];
  }

  /** A cell with a name of its own, and where it is drawn. */
  interface Cell extends EObject {
    name: string | null;
    documentation: string | null;
    x: string | null;
    y: string | null;
  }

  /** A seat at the game. Its definitions are constants that differ between players. */
  interface Player extends Member, Scope {
    /** How many seats of this kind there are; one unless given. */
    count: string | null;
    movableElements: MovableElement[];
    actions: Action[];
    goals: Goal[];
  }

  /** A group of variables, and of definitions that read them. */
  interface GameState extends Member, Scope {}

  /** A value that play changes. */
  interface Variable extends Member {
    per: Per;
    /** It is left out when positions are compared, as a move counter is. */
    tally: boolean;
    type: string | null;
    /** The values that it, or each of its items, may have. */
    domain: string | null;
    /** The most items that it may hold. */
    max: string | null;
    /** The value that it starts with. */
    value: string | null;
  }

  /** A name for an expression or a path. Only expressions use it, so each player may have its own. */
  interface Definition extends EObject {
    name: string | null;
    documentation: string | null;
    /** It replaces the inherited definition of its name. */
    override: boolean;
    kind: DefinitionKind;
    per: Per;
    type: string | null;
    /** The values that a parameter may be set to. */
    domain: string | null;
    value: string | null;
    parameters: Parameter[];
  }

  /** A value that a definition or an event is given. */
  interface Parameter extends EObject {
    name: string | null;
    documentation: string | null;
    type: string | null;
  }

  /** Something that rules and goals can wait for. */
  interface Trigger extends Member {}

  /** One kind of step: its choices and conditions, then its effects. */
  interface Action extends Trigger {
    /** No player chooses: all its outcomes are equally likely. */
    chance: boolean;
    /** The events that it may lead to. */
    events: Event[];
    clauses: Clause[];
  }

  /** Something that an action or a rule raises. */
  interface Event extends Trigger {
    parameters: Parameter[];
  }

  /** The event and the condition of a rule or a goal. */
  interface Reaction extends Member {
    timing: Timing;
    /** Actions for before and after, where none means any player's action; events for on. */
    triggers: Trigger[];
    condition: string | null;
  }

  /** One rule, or a set of rules with the actions that it governs. */
  interface Rules extends Reaction, Scope {
    clauses: Clause[];
    actions: Action[];
    rules: Rules[];
  }

  /** A way for the game to end. */
  interface Goal extends Reaction {
    /** An umpire's ruling, such as a draw by repetition, which counts of moves ignore. */
    adjudicated: boolean;
    result: Result | null;
    /** They are met in order, and each stays met. */
    subGoals: SubGoal[];
  }

  /** A step towards a goal. */
  interface SubGoal extends Goal {
    /** Another goal, whose conditions it shares. */
    sameAs: Goal | null;
  }

  /** A phase of the game. What no level names belongs to the level main. */
  interface Level extends Member {
    actions: Action[];
    rules: Rules[];
    goals: Goal[];
  }

  /** One statement of an action, a rule or a goal. */
  interface Clause extends EObject {
    documentation: string | null;
  }

  /** The player, or chance, picks one of some values. */
  interface Choose extends Clause {
    name: string | null;
    among: string | null;
  }

  /** Names a value, read before the step changes anything. */
  interface Let extends Clause {
    name: string | null;
    value: string | null;
  }

  /** A clause that forbids what fails its test. */
  interface Condition extends Clause {
    test: string | null;
  }

  /** Must hold before the step. */
  interface Require extends Condition {}

  /** Must hold after the step. */
  interface Ensure extends Condition {}

  /** Must never become false. */
  interface Always extends Condition {}

  /** Puts a new element on a cell. */
  interface Put extends Clause {
    element: string | null;
    cell: string | null;
    /** The player to move, unless given. */
    owner: string | null;
  }

  /** Moves a piece from one cell to another. */
  interface Move extends Clause {
    source: string | null;
    target: string | null;
  }

  /** Takes a piece off a cell. */
  interface Remove extends Clause {
    cell: string | null;
  }

  /** A change to a variable. */
  interface Update extends Clause {
    variable: Variable | null;
    /** The player or cell, for a variable that each of them has. */
    holder: string | null;
    value: string | null;
  }

  /** Gives a variable a value. */
  interface Assign extends Update {}

  /** Takes one item out of a collection. */
  interface TakeOut extends Update {}

  /** Makes a player the one to move. */
  interface GiveTurn extends Clause {
    player: string | null;
  }

  /** Runs its clauses if the test holds, and the others if not. */
  interface If extends Clause {
    test: string | null;
    clauses: Clause[];
    otherwise: Clause[];
  }

  /** Runs its clauses for each of some values. */
  interface For extends Clause {
    name: string | null;
    among: string | null;
    clauses: Clause[];
  }

  /** Runs the rules that wait for an event. */
  interface Raise extends Clause {
    event: Event | null;
    arguments: string[];
  }

  /** Tells the players the value of an expression. */
  interface Say extends Clause {
    text: string | null;
  }

  /** Goes on in another level. */
  interface Goto extends Clause {
    level: Level | null;
  }

  /** The player must go on with an action, if a step of it is legal. */
  interface Again extends Clause {
    action: Action | null;
    /** Those choices of the action that are fixed. */
    choices: Let[];
  }

  /** While this action has a legal step, the others are dropped. */
  interface Prefer extends Clause {
    action: Action | null;
  }

  /** Keeps only the plays that leave a value at its best. */
  interface Preference extends Clause {
    value: string | null;
  }

  /** The least value is best. */
  interface PreferMin extends Preference {}

  /** The greatest value is best. */
  interface PreferMax extends Preference {}

  /** Plays with the same outcome count as one. */
  interface Merge extends Clause {}

  /** How a game ends. */
  interface Result extends Clause {}

  /** One player wins. */
  interface Win extends Result {
    player: string | null;
  }

  /** Nobody wins. */
  interface Draw extends Result {}

  /** The player with the highest score wins; a tie is a draw. */
  interface Most extends Result {
    /** What the score calls the player. */
    name: string | null;
    score: string | null;
  }
}

interface Classes {
  readonly ePackage: EPackage;
  readonly GameEngine: EClass<BoardGame.GameEngine>;
  readonly Member: EClass<BoardGame.Member>;
  readonly Scope: EClass<BoardGame.Scope>;
  readonly GameElement: EClass<BoardGame.GameElement>;
  readonly MovableElement: EClass<BoardGame.MovableElement>;
  readonly NonMovableElement: EClass<BoardGame.NonMovableElement>;
  readonly Board: EClass<BoardGame.Board>;
  readonly Cell: EClass<BoardGame.Cell>;
  readonly Player: EClass<BoardGame.Player>;
  readonly GameState: EClass<BoardGame.GameState>;
  readonly Variable: EClass<BoardGame.Variable>;
  readonly Definition: EClass<BoardGame.Definition>;
  readonly Parameter: EClass<BoardGame.Parameter>;
  readonly Trigger: EClass<BoardGame.Trigger>;
  readonly Action: EClass<BoardGame.Action>;
  readonly Event: EClass<BoardGame.Event>;
  readonly Reaction: EClass<BoardGame.Reaction>;
  readonly Rules: EClass<BoardGame.Rules>;
  readonly Goal: EClass<BoardGame.Goal>;
  readonly SubGoal: EClass<BoardGame.SubGoal>;
  readonly Level: EClass<BoardGame.Level>;
  readonly Clause: EClass<BoardGame.Clause>;
  readonly Choose: EClass<BoardGame.Choose>;
  readonly Let: EClass<BoardGame.Let>;
  readonly Condition: EClass<BoardGame.Condition>;
  readonly Require: EClass<BoardGame.Require>;
  readonly Ensure: EClass<BoardGame.Ensure>;
  readonly Always: EClass<BoardGame.Always>;
  readonly Put: EClass<BoardGame.Put>;
  readonly Move: EClass<BoardGame.Move>;
  readonly Remove: EClass<BoardGame.Remove>;
  readonly Update: EClass<BoardGame.Update>;
  readonly Assign: EClass<BoardGame.Assign>;
  readonly TakeOut: EClass<BoardGame.TakeOut>;
  readonly GiveTurn: EClass<BoardGame.GiveTurn>;
  readonly If: EClass<BoardGame.If>;
  readonly For: EClass<BoardGame.For>;
  readonly Raise: EClass<BoardGame.Raise>;
  readonly Say: EClass<BoardGame.Say>;
  readonly Goto: EClass<BoardGame.Goto>;
  readonly Again: EClass<BoardGame.Again>;
  readonly Prefer: EClass<BoardGame.Prefer>;
  readonly Preference: EClass<BoardGame.Preference>;
  readonly PreferMin: EClass<BoardGame.PreferMin>;
  readonly PreferMax: EClass<BoardGame.PreferMax>;
  readonly Merge: EClass<BoardGame.Merge>;
  readonly Result: EClass<BoardGame.Result>;
  readonly Win: EClass<BoardGame.Win>;
  readonly Draw: EClass<BoardGame.Draw>;
  readonly Most: EClass<BoardGame.Most>;
}

/** The classes of the BoardGame metamodel, which is read when the first of them is used. */
export const BoardGame: Classes = classesByName(sharedMetamodel("BoardGame.emf", text), [
  "GameEngine",
  "Member",
  "Scope",
  "GameElement",
  "MovableElement",
  "NonMovableElement",
  "Board",
  "Cell",
  "Player",
  "GameState",
  "Variable",
  "Definition",
  "Parameter",
  "Trigger",
  "Action",
  "Event",
  "Reaction",
  "Rules",
  "Goal",
  "SubGoal",
  "Level",
  "Clause",
  "Choose",
  "Let",
  "Condition",
  "Require",
  "Ensure",
  "Always",
  "Put",
  "Move",
  "Remove",
  "Update",
  "Assign",
  "TakeOut",
  "GiveTurn",
  "If",
  "For",
  "Raise",
  "Say",
  "Goto",
  "Again",
  "Prefer",
  "Preference",
  "PreferMin",
  "PreferMax",
  "Merge",
  "Result",
  "Win",
  "Draw",
  "Most",
]);
