// The inputs that forms are made of. Each changes the model in place.
import type { GameInfo } from "../../games/game-info.js";
import { button, type Child, html, select } from "../dom.js";
import type { Part } from "../shared/draft.js";
import { type Located, linksTo, listOf, namesOf, textOf, wordsOf } from "./draft-model.js";
import type { FieldWords } from "./vocabulary.js";

export interface Editing {
  readonly game: Part;
  /** As the game last compiled. */
  readonly info: GameInfo | undefined;
  /** The cards that are unfolded. */
  readonly unfolded: WeakSet<Part>;
  /** A value has changed, and the forms show it already. */
  edited(): void;
  /** The forms must be drawn again. */
  reshaped(): void;
}

/** Where the problems of a field, or of a part, are shown. */
export const spot = (field: string, className: string, ...content: Child[]): HTMLElement =>
  html("div", { class: className, "data-field": field }, content);

export const row = (label: string, ...content: Child[]): HTMLElement =>
  html(
    "div",
    { class: "row" },
    html("span", { class: "row-label" }, label),
    html("div", { class: "row-body" }, content),
  );

function menu(editing: Editing, part: Part, { feature, linksTo: className, options }: FieldWords): HTMLElement {
  const chosen = textOf(part, feature) || (options?.[0]?.[0] ?? "");
  const names = [...new Set([chosen, ...namesOf(editing.game, className)])];
  const onChoose = (name: string): void => {
    part[feature] = name || undefined;
    editing.edited();
  };
  return select(options ?? names.map((name) => [name, name || "choose…"]), chosen, onChoose, { "aria-label": feature });
}

export function input(editing: Editing, { part, field }: Located, words: FieldWords): HTMLElement {
  const { feature, label, example, separator } = words;
  if (words.linksTo || words.options) return spot(`${field}/${feature}`, "field menu", menu(editing, part, words));
  const oninput = (): void => {
    const text = area.value.trim();
    const items = text.split(separator?.trim() || /\s/).map((item) => item.trim());
    part[feature] = text === "" ? undefined : separator ? items.filter(Boolean) : text;
    editing.edited();
  };
  const attributes = {
    class: "code",
    rows: 1,
    placeholder: example,
    "aria-label": label || feature,
    name: feature,
    spellcheck: "false",
  };
  const area: HTMLTextAreaElement = html(
    "textarea",
    { ...attributes, oninput },
    wordsOf(part, feature).join(separator),
  );
  return spot(`${field}/${feature}`, "field", area);
}

export function nameInput(editing: Editing, { part, field }: Located): HTMLElement {
  // Found before typing starts, since on the way the name may be that of something else.
  let relink: ((name: string) => void) | undefined;
  const box: HTMLInputElement = html("input", {
    name: "name",
    "aria-label": "Name",
    value: textOf(part, "name"),
    spellcheck: "false",
    oninput: () => {
      relink ??= linksTo(editing.game, textOf(part, "name"));
      part.name = box.value.trim();
      if (part.$class !== "Definition") relink(part.name);
      editing.edited();
    },
    onblur: () => {
      relink = undefined;
    },
  });
  return spot(`${field}/name`, "field", box);
}

export function checkbox(editing: Editing, part: Part, feature: string, label: string): HTMLElement {
  const onchange = (): void => {
    part[feature] = box.checked;
    editing.edited();
  };
  const box: HTMLInputElement = html("input", { type: "checkbox", checked: part[feature] === true, onchange });
  return html("label", { class: "check" }, box, label);
}

/** The buttons that move a part up its list, and remove it. */
export function listTools(editing: Editing, owner: Part, feature: string, part: Part): HTMLElement {
  const list = listOf(owner, feature);
  const index = list.indexOf(part);
  const tool = (face: string, label: string, change: () => unknown, disabled = false) => {
    const act = (): void => {
      change();
      editing.reshaped();
    };
    return button(face, act, { class: "plain", "aria-label": label, title: label, disabled });
  };
  const raise = () => list.splice(index - 1, 2, part, list[index - 1] as Part);
  return html(
    "span",
    { class: "list-tools" },
    tool("↑", "Move up", raise, index === 0),
    tool("×", "Remove", () => list.splice(index, 1)),
  );
}

export function addButton(
  editing: Editing,
  label: string,
  owner: Part,
  feature: string,
  make: () => Part,
): HTMLElement {
  const add = (): void => {
    const part = make();
    listOf(owner, feature).push(part);
    editing.unfolded.add(part);
    editing.reshaped();
  };
  return button(`+ ${label}`, add, { class: "add" });
}
