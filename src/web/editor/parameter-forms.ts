// A parameter is a row that sets its value, and unfolds into a card that changes all of it.
import { button, type Child, html } from "../dom.js";
import { parameterField } from "../lobby/parameter-fields.js";
import { labelOf } from "../shared/wording.js";
import { allIn, childrenOf, type Located, textOf } from "./draft-model.js";
import { type Editing, input, listTools, spot } from "./fields.js";
import { cellsOfPattern, hasPattern, patternGrid } from "./pattern-grid.js";
import { card } from "./rule-forms.js";

const LITERALS = { Integer: /^-?\d+$/, Boolean: /^(true|false)$/, String: /^'[^'\\]*'$/ };

const quoted = (text: string): string => `'${text.replace(/['\\]/g, "\\$&")}'`;

function valueField(editing: Editing, located: Located): HTMLElement {
  const { part } = located;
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
    return parameterField(parameter, (text) => change(type === "String" ? quoted(text) : text));
  }
  const isOfCells =
    textOf(part, "type").includes("Cell") ||
    info?.board.cells.some((cell) => cellsOfPattern(value).includes(cell.name));
  const entry =
    info && isOfCells && hasPattern(value)
      ? patternGrid(info, () => textOf(part, "value"), change)
      : input(editing, located, { feature: "value", label: name });
  const words = html("span", {}, html("b", {}, labelOf(name)), html("small", {}, documentation));
  return html("div", { class: "setting wide" }, words, entry);
}

function parameterForm(editing: Editing, owner: Located, located: Located): HTMLElement {
  const { part, field } = located;
  if (editing.unfolded.has(part)) {
    const whole = card(editing, located, listTools(editing, owner.part, "definitions", part));
    whole.addEventListener("toggle", () => whole.open || editing.reshaped());
    return whole;
  }
  const unfold = (): void => {
    editing.unfolded.add(part);
    editing.reshaped();
  };
  const edit = button("Edit", unfold, { class: "plain muted", "aria-label": `Edit ${textOf(part, "name")}` });
  return spot(field, "", html("div", { class: "parameter" }, valueField(editing, located), edit));
}

export function parameterForms(editing: Editing): Child {
  const forms = allIn({ part: editing.game, field: "" }).flatMap((owner) =>
    childrenOf(owner, "definitions")
      .filter(({ part }) => part.kind === "parameter")
      .map((located) => parameterForm(editing, owner, located)),
  );
  return forms.length > 0 && html("div", { class: "card" }, forms);
}
