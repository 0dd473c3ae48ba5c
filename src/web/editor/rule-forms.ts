// Rules, goals and moves as forms: event, condition, action, and the rules inside.
import { type Child, fill, html, select } from "../dom.js";
import type { Part } from "../shared/draft.js";
import { childrenOf, type Located, listOf, namesOf, textOf, unusedName, wordsOf } from "./draft-model.js";
import { addButton, checkbox, type Editing, input, listTools, nameInput, row, spot } from "./fields.js";
import { hasPattern, patternGrid } from "./pattern-grid.js";
import { CLAUSES, type ClauseWords, PARAMETER, PLAIN_PARTS, RESULTS, TIMINGS } from "./vocabulary.js";

const menuOf = (words: Readonly<Record<string, ClauseWords>>): [string, string][] =>
  Object.entries(words).map(([name, { label }]) => [name, label]);

function clauseFields(editing: Editing, clause: Located): Child {
  return CLAUSES[clause.part.$class]?.fields.map((words) => [
    words.label && html("span", { class: "muted" }, words.label),
    input(editing, clause, words),
  ]);
}

function clauseList(editing: Editing, owner: Located, feature: string): Child {
  const rows = childrenOf(owner, feature).map((clause) => {
    const { label, blocks = {} } = CLAUSES[clause.part.$class] as ClauseWords;
    const tools = listTools(editing, owner.part, feature, clause.part);
    const inner = Object.entries(blocks).map(([name, heading]) =>
      html("div", { class: "block" }, html("span", { class: "muted" }, heading), clauseList(editing, clause, name)),
    );
    const line = html("div", { class: "line" }, html("b", {}, label), clauseFields(editing, clause));
    return spot(clause.field, "clause", html("div", { class: "with-tools" }, line, tools), inner);
  });
  const add = (className: string): void => {
    listOf(owner.part, feature).push({ $class: className });
    editing.reshaped();
  };
  const kinds = menuOf(CLAUSES).filter(([name]) => feature !== "choices" || name === "Let");
  return [rows, select([["", "+ Step"], ...kinds], "", add, { class: "add", "aria-label": "Add a step" })];
}

function eventRow(editing: Editing, { part, field }: Located, untimed: string): Child {
  const timing = textOf(part, "timing") || "untimed";
  const waitsFor = TIMINGS.find(([name]) => name === timing)?.[2];
  const change = (values: Partial<Part>): void => {
    Object.assign(part, values);
    editing.reshaped();
  };
  const timings = [["untimed", untimed] as const, ...TIMINGS.map(([name, label]) => [name, label] as const)];
  const triggers = wordsOf(part, "triggers");
  const names = [...new Set([...namesOf(editing.game, waitsFor), ...triggers])];
  const triggerMenu = (index: number, blank: string) => {
    const choose = (name: string) =>
      change({ triggers: [...new Set(triggers.toSpliced(index, 1, name))].filter(Boolean) });
    return select([["", blank], ...names.map((name) => [name, name] as const)], triggers[index] ?? "", choose, {
      "aria-label": "Trigger",
    });
  };
  const blank = waitsFor === "Action" ? "any" : "choose…";
  const isOpen = triggers.length === 0 || triggers.length < names.length;
  const menus = [
    ...triggers.map((_, index) => triggerMenu(index, triggers.length > 1 ? "none" : blank)),
    isOpen && triggerMenu(triggers.length, triggers.length > 0 ? "or…" : blank),
  ];
  const timingMenu = select(timings, timing, (next) => change({ timing: next, triggers: [] }), {
    "aria-label": "Event",
  });
  return row("Event", spot(`${field}/triggers`, "line", timingMenu, waitsFor && menus));
}

function conditionRow(editing: Editing, reaction: Located): Child {
  const { part } = reaction;
  const field = input(editing, reaction, { feature: "condition", label: "Condition", example: "always" });
  const onChange = (expression: string): void => {
    part.condition = expression;
    (field.querySelector("textarea") as HTMLTextAreaElement).value = expression;
    editing.edited();
  };
  const now = (): string => textOf(part, "condition");
  return row("Condition", editing.info && hasPattern(now()) && patternGrid(editing.info, now, onChange), field);
}

function ruleBody(editing: Editing, rule: Located): Child {
  return [
    eventRow(editing, rule, "No event of its own"),
    conditionRow(editing, rule),
    row("Action", clauseList(editing, rule, "clauses")),
    Object.entries({ definitions: "Defines", variables: "Variables", actions: "Moves" }).map(([feature, heading]) => {
      const inner = cards(editing, rule, feature);
      return inner.length > 0 && row(heading, inner);
    }),
    row("Component rules", cards(editing, rule, "rules"), addRule(editing, rule.part, "rules")),
  ];
}

function goalBody(editing: Editing, goal: Located): Child {
  const [result] = childrenOf(goal, "result");
  const choose = (className: string): void => {
    const player = ["Win", "Lose"].includes(className) ? "me" : undefined;
    goal.part.result = className ? { $class: className, player } : undefined;
    editing.reshaped();
  };
  const menu = select([["", "Nothing"], ...menuOf(RESULTS)], result?.part.$class ?? "", choose, {
    "aria-label": "Result",
  });
  const subGoal = (): Part => ({ $class: "SubGoal", name: unusedName(editing.game, "step") });
  return [
    eventRow(editing, goal, "At each turn"),
    conditionRow(editing, goal),
    row("Result", spot(`${goal.field}/result`, "line", menu, result && clauseFields(editing, result))),
    row("Sub-goals", cards(editing, goal, "subGoals"), addButton(editing, "Sub-goal", goal.part, "subGoals", subGoal)),
  ];
}

function bodyOf(editing: Editing, located: Located): Child {
  const { part } = located;
  if (part.$class === "Rules") return ruleBody(editing, located);
  if (part.$class === "Goal" || part.$class === "SubGoal") return goalBody(editing, located);
  if (part.$class === "Action")
    return [
      row("", checkbox(editing, part, "chance", "Chance makes this move")),
      row("Steps", clauseList(editing, located, "clauses")),
    ];
  const inner = [...cards(editing, located, "definitions"), ...cards(editing, located, "variables")];
  const fields = part.kind === "parameter" ? PARAMETER : PLAIN_PARTS[part.$class];
  return [
    fields?.map((words) => row(words.label, input(editing, located, words))),
    inner.length > 0 && row("Has", inner),
  ];
}

function headingOf(part: Part): Child {
  const gist = ["documentation", "condition", "value", "shape"].map((feature) => textOf(part, feature)).find(Boolean);
  return [html("b", {}, textOf(part, "name")), html("span", { class: "muted" }, gist)];
}

export function card(editing: Editing, located: Located, tools: Child): HTMLDetailsElement {
  const { part, field } = located;
  const summary = html("summary", {}, headingOf(part));
  const name = nameInput(editing, located);
  const oninput = () => fill(summary, headingOf(part));
  const ontoggle = () => (details.open ? editing.unfolded.add(part) : editing.unfolded.delete(part));
  const details: HTMLDetailsElement = html(
    "details",
    { class: "card part", open: editing.unfolded.has(part), ontoggle, oninput, "data-name": part.name },
    summary,
    spot(field, "part-body", row("Name", html("div", { class: "with-tools" }, name, tools)), bodyOf(editing, located)),
  );
  return details;
}

/** A card for each of the owner's own parts in a feature. Parameters have forms of their own. */
export function cards(editing: Editing, owner: Located, feature: string): HTMLElement[] {
  return childrenOf(owner, feature)
    .filter(({ part }) => !part.inherited && part.kind !== "parameter")
    .map((child) =>
      card(editing, child, Array.isArray(owner.part[feature]) && listTools(editing, owner.part, feature, child.part)),
    );
}

export function addRule(editing: Editing, owner: Part, feature: string): HTMLElement {
  const timing = owner === editing.game ? "after" : undefined;
  return addButton(editing, "Rule", owner, feature, () => ({
    $class: "Rules",
    name: unusedName(editing.game, "newRule"),
    timing,
  }));
}
