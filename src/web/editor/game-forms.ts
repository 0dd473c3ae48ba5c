// All the forms of a game, section by section.
import { button, type Child, html } from "../dom.js";
import { parameterField } from "../lobby/parameter-fields.js";
import type { Part } from "../shared/draft.js";
import { labelOf } from "../shared/wording.js";
import { allIn, type Located, listOf, textOf, unusedName } from "./draft-model.js";
import { addButton, type Editing, input, row, spot } from "./fields.js";
import { cellsOfPattern, hasPattern, patternGrid } from "./pattern-grid.js";
import { addRule, cards } from "./rule-forms.js";

const LITERALS = { Integer: /^-?\d+$/, Boolean: /^(true|false)$/, String: /^'[^'\\]*'$/ };

function parameterForm(editing: Editing, located: Located): Child {
  const { part, field } = located;
  const { info } = editing;
  const [name, value, documentation] = [textOf(part, "name"), textOf(part, "value"), textOf(part, "documentation")];
  const change = (next: string): void => {
    part.value = next;
    editing.edited();
  };
  const type = (["Integer", "Boolean", "String"] as const).find((one) => LITERALS[one].test(value));
  if (type) {
    const choices = info?.parameters.find((parameter) => parameter.name === name)?.choices;
    const parameter = { name, documentation, type, choices, value: type === "String" ? value.slice(1, -1) : value };
    const quoted = (text: string): string => `'${text.replace(/['\\]/g, "\\$&")}'`;
    return spot(
      field,
      "",
      parameterField(parameter, (text) => change(type === "String" ? quoted(text) : text)),
    );
  }
  const isOfCells =
    textOf(part, "type").includes("Cell") ||
    info?.board.cells.some((cell) => cellsOfPattern(value).includes(cell.name));
  const entry =
    info && isOfCells && hasPattern(value)
      ? patternGrid(info, () => textOf(part, "value"), change)
      : input(editing, located, { feature: "value", label: name });
  const words = html("span", {}, html("b", {}, labelOf(name)), html("small", {}, documentation));
  return spot(field, "", html("div", { class: "setting wide" }, words, entry));
}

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
  const parameters = allIn(top).filter(({ part }) => part.kind === "parameter");
  const prose = (feature: string, label: string) => row(label, input(editing, top, { feature, label }));
  return [
    parameters.length > 0 &&
      section(
        "Parameters",
        "",
        html(
          "div",
          { class: "card" },
          parameters.map((one) => parameterForm(editing, one)),
        ),
      ),
    section(
      "Goals",
      "The first that is met ends the game.",
      list("goals"),
      add("Goal", "goals", "Goal", "newGoal", { condition: "stuck", result: { $class: "Draw" } }),
      info?.board.shape === "grid" && !info.puzzle && addPatternGoal(editing),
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
