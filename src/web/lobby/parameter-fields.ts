import type { ParameterInfo } from "../../games/game-info.js";
import { html, select } from "../dom.js";
import { labelOf } from "../shared/wording.js";

const LONGEST_MENU = 30;

function inputFor({ name, type, value, choices = [] }: ParameterInfo, onChange: (value: string) => void): HTMLElement {
  if (type === "Boolean") {
    const box: HTMLInputElement = html("input", {
      name,
      type: "checkbox",
      checked: value === "true",
      onchange: () => onChange(String(box.checked)),
    });
    return box;
  }
  if (choices.includes(value) && choices.length <= LONGEST_MENU)
    return select(
      choices.map((choice) => [choice, choice]),
      value,
      onChange,
      { name },
    );
  const kind = type === "Integer" ? "number" : "text";
  const input: HTMLInputElement = html("input", {
    name,
    type: kind,
    value,
    spellcheck: "false",
    oninput: () => onChange(input.value),
  });
  return input;
}

/** A labelled input that suits a parameter. Values are as `--set` takes them. */
export function parameterField(parameter: ParameterInfo, onChange: (value: string) => void): HTMLElement {
  const words = html("span", {}, html("b", {}, labelOf(parameter.name)), html("small", {}, parameter.documentation));
  return html("label", { class: "setting" }, words, inputFor(parameter, onChange));
}
