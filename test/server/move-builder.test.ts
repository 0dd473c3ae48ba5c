import { expect, test } from "vitest";
import { MoveBuilder } from "../../src/web/player/move-builder.js";

const choices = (...types: string[]) => types.map((type) => ({ name: type.toLowerCase(), type }));
const info: any = {
  board: { cells: ["1", "2", "3"].map((name) => ({ name })) },
  actions: [
    { name: "jump", choices: choices("Cell", "Cell") },
    { name: "advance", choices: choices("Cell", "Integer") },
    { name: "add", choices: choices("Cell") },
    { name: "remove", choices: choices("Cell") },
    { name: "buy", choices: choices("Integer") },
    { name: "sell", choices: choices("Integer") },
    { name: "pass", choices: [] },
  ],
};

/** A cell is picked as `@1`, and a button as `1`. */
function after(spellings: string[], picks: string[]) {
  const nameOf = ({ cell, word }: any) => (cell === undefined ? word : `@${word}`);
  let builder = MoveBuilder.of(spellings.join("\n"), info);
  for (const name of picks)
    builder = builder.after(
      builder.options.find((pick) => nameOf(pick) === name),
      () => true,
    );
  return builder.move ?? [...builder.options.map(nameOf), ...builder.finished];
}

test.each([
  ["a lone move still needs its click", ["pass"], [], ["pass"]],
  [
    "a number is a cell or a button, as its choice says",
    ["advance 1 2", "advance 1 3", "jump 1 2"],
    ["@1"],
    ["2", "3", "@2"],
  ],
  ["each action that starts with a button has its own", ["buy 1", "sell 1"], [], ["1", "1"]],
  ["a lone button is pressed", ["advance 1 2", "advance 2 2"], ["@1"], "advance 1 2"],
  ["a chain goes on from where it has led", ["jump 1 2, jump 2 3", "jump 1 2, jump 2 1"], ["@1", "@2"], ["@3", "@1"]],
  ["actions with the same choices are offered", ["add 1", "remove 1", "jump 1 2"], ["@1"], ["@2", "add 1", "remove 1"]],
])("%s", (_, spellings, picks, expected) => {
  expect(after(spellings, picks)).toEqual(expected);
});
