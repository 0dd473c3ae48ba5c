// All the forms of a game, section by section.
import { button, type Child, html } from "../dom.js";
import type { Part } from "../shared/draft.js";
import { type Located, listOf, unusedName } from "./draft-model.js";
import { addButton, type Editing, input, row } from "./fields.js";
import { parameterForms } from "./parameter-forms.js";
import { addRule, cards } from "./rule-forms.js";

/** It comes first, so that a pattern made with the last move counts before a full board does. */
function addPatternGoal(editing: Editing): HTMLElement {
  const add = (): void => {
    const goal: Part = {
      $class: "Goal",
      name: unusedName(editing.game, "shape"),
      timing: "after",
      condition: `placements(Set{${editing.info?.board.cells
        .slice(0, 2)
        .map(({ name }) => name)
        .join(", ")}})->exists(way | way->forAll(mine))`,
      result: { $class: "Win", player: "me" },
    };
    listOf(editing.game, "goals").unshift(goal);
    editing.unfolded.add(goal);
    editing.reshaped();
  };
  return button("+ Winning pattern", add, { class: "add" });
}

function addBoard(editing: Editing): HTMLElement {
  const add = (): void => {
    editing.game.board = { $class: "Board", name: "Board", shape: "grid(8, 8)" };
    editing.unfolded.add(editing.game.board);
    editing.reshaped();
  };
  return button("+ Board", add, { class: "add" });
}

export function gameForms(editing: Editing): Child {
  const { game, info } = editing;
  const top: Located = { part: game, field: "" };
  const section = (heading: string, note: string, ...content: Child[]) =>
    html(
      "section",
      { "aria-label": heading },
      html("h2", {}, heading),
      note && html("p", { class: "muted" }, note),
      content,
    );
  const list = (...features: string[]): Child => features.map((feature) => cards(editing, top, feature));
  const add = (label: string, feature: string, className: string, stem: string, values: Partial<Part> = {}) =>
    addButton(editing, label, game, feature, () => ({ ...values, $class: className, name: unusedName(game, stem) }));
  const prose = (feature: string, label: string) => row(label, input(editing, top, { feature, label }));
  return [
    section(
      "Parameters",
      "Players set them before a match. Rules and the board use them by name.",
      parameterForms(editing),
      add("Parameter", "definitions", "Definition", "newParameter", { kind: "parameter", value: "3" }),
    ),
    section(
      "Goals",
      "The first that is met ends the game.",
      list("goals"),
      add("Goal", "goals", "Goal", "newGoal", { condition: "stuck", result: { $class: "Draw" } }),
      info?.board.shape === "grid" && info.board.cells.length > 0 && !info.puzzle && addPatternGoal(editing),
    ),
    section(
      "Rules",
      "On an event, if a condition holds, an action follows.",
      list("gameRules"),
      addRule(editing, game, "gameRules"),
    ),
    section("Moves", "What a player, or chance, can do.", list("actions"), add("Move", "actions", "Action", "newMove")),
    section(
      "Board, players and pieces",
      "",
      list("board", "gamePlayers", "dynamicGameElements", "staticGameElements"),
      !game.board && !game.extends && addBoard(editing),
      add("Player", "gamePlayers", "Player", "NewPlayer"),
      add("Piece", "dynamicGameElements", "MovableElement", "Piece"),
    ),
    section(
      "Definitions, variables and events",
      "",
      list("definitions", "variables", "gameState", "events"),
      add("Definition", "definitions", "Definition", "newName", { value: "true" }),
      add("Variable", "variables", "Variable", "counter", { type: "Integer", value: "0" }),
      add("Event", "events", "Event", "NewEvent"),
    ),
    section(
      "About",
      "",
      html(
        "div",
        { class: "card" },
        prose("gameName", "Name"),
        prose("description", "Description"),
        prose("setup", "Starting position"),
      ),
    ),
  ];
}
