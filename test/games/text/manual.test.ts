import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BUILT_IN_NAMES, FUNCTIONS } from "../../../src/games/rules/expressions/built-ins.js";
import { COLLECTION_OPERATIONS } from "../../../src/games/rules/expressions/collection-operations.js";
import { ITERATIONS } from "../../../src/games/rules/expressions/iterations.js";
import * as limits from "../../../src/games/rules/limits.js";
import { BOARD_OPTIONS, CLAUSE_KEYWORDS, MEMBER_KEYWORDS } from "../../../src/games/text/keywords.js";
import { validate } from "../../../src/index.js";
import { PROJECT } from "../../support/cli.js";
import { table } from "../bundled/support.js";
import { listingsIn } from "../support.js";
import { readGame } from "./support.js";

const scripts = listingsIn("rules.md", "moves");
const examples = listingsIn("rules.md", "game").map((text, index) => [text.split(" ")[1], text, scripts[index]]);

test.each(examples)("the manual's %s is valid, and its moves end as it says", async (_, text, script) => {
  const model = readGame(text);
  expect(validate(model)).toEqual([]);
  const [moves, result] = script.split("\n");
  const game = await table(model);
  game.play(moves);
  expect(game.result()).toBe(result);
});

test("the reference has every keyword, built-in name and limit", () => {
  const [, reference] = readFileSync(join(PROJECT, "docs", "rules.md"), "utf8").split("# Reference");
  const code = new Set(reference.match(/`[^`\n]+`/g)?.flatMap((span) => span.match(/\w+/g)));
  const keywords = [...MEMBER_KEYWORDS, ...CLAUSE_KEYWORDS, ...BOARD_OPTIONS];
  const builtIns = [...BUILT_IN_NAMES, ...FUNCTIONS.keys(), ...COLLECTION_OPERATIONS.keys(), ...ITERATIONS.keys()];
  expect([...keywords, ...builtIns].filter((word) => !code.has(word))).toEqual([]);
  for (const limit of Object.values(limits)) expect(reference).toContain(`| ${limit.toLocaleString("en-US")} `);
});
