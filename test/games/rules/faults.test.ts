import { expect, test } from "vitest";
import { failureOf } from "../../support/workspace.js";
import { compiled, faultOf, PLACING, started, TABLE } from "./support.js";

test.each([
  ["def d = cells->select(emtpy)", "emtpy", "The name 'emtpy' is not known here. Did you mean 'empty'?"],
  ["def d = a1.onwer = me", "onwer", "A Cell has no 'onwer'. Did you mean 'owner'?"],
  ["def d = cells.size()", "size", "For a collection, write '->size(…)'."],
  ["def d = a1.kind = me", "= me", "This compares a Kind with a Player."],
  ["def d = not a1.x = 1", "not", "Write 'not (a = b)'"],
  ["def d = a1.row", "row", "A cell's row is its 'y'"],
  ["def d = me.pieces", "pieces", "Pieces are known by their cells"],
  ["def d = opponent", "opponent", "The next player is 'me.next'"],
  ["def d = cells.select(empty)", "select", "For a collection, write '->select(…)'."],
  ["def d = cells->filter(empty)", "filter", "Write '->select(…)'."],
  ["def d = cells->count()", "count", "write '->size()'."],
  ["def d = random(6)", "random", "Luck is an action of its own"],
  ["def d = rows->exists(forAll(mine))", "forAll", "'forAll' needs a collection before it"],
  ["def d = index", "index", "Each player has its own 'index'. Say whose, as in 'me.index'."],
  ["def d = a1 = Stone", "= Stone", "What stands on a cell is its 'kind'"],
  ["def d = 1 < a1.x < 3", "< 3", "Write 'a < b and b < c'."],
  ["goal g: when B2.empty then draw", "B2", "Did you mean 'b2'?"],
  ['rule r: on start { say "Good luck" }', '"Good', "Strings stand in single quotes"],
  ["goal g: when e5.empty then draw", "e5", "The board has no such cell. Its first is a3, and its last c1."],
  ["goal g: when c.mine then draw", "c.mine", "to a rule or goal that says 'after place'."],
  ["def d = 1 / 2", "/ 2", "Write 'a div b'."],
  ["def d = d + 1", "d + 1", "'d' is defined in terms of itself."],
  ["def d = false and a1.nonsense", "nonsense", "A Cell has no 'nonsense'."],
  ["const k = a1.empty", "const k", "The constant 'k' depends on the state"],
  ["var v : Set(Integer)", "var v", "Say which values 'v' may hold."],
  ["var v = 7 within 1..3", "var v", "'v' cannot start with 7"],
  ["parameter n = 20 within 10-30", "10-30", "Write them as '1..6'"],
  ["parameter n = true within 1..9", "true within", "The parameter 'n' cannot be 'true'. It must be within 1..9."],
  ["var v : Celll", "Celll", "There is no type 'Celll'. Did you mean 'Cell'?"],
  ["var v = 0  const v = 1", "var v", "The game already has a 'v'."],
  ["piece Rock 'Xx'", "", "The symbol 'X' already stands for a 'Rock'."],
  ["action go { put(Stone, 3) }", "3", "Expected a Cell, but this is an Integer."],
  ["action go { put(Stone, a1)  choose c in cells }", "", "A choice stands at the start of an action"],
  ["action go { choose r in rows }", "rows", "single values to choose among"],
  [
    "action go { }  rule r: after any { remove(c) }",
    "c)",
    "This also runs for the action 'go', which has no such name.",
  ],
  ["rule r { remove(a1) }", "rule r", "The rule 'r' does not say when it runs."],
  ["goal g: when can(plaec) then draw", "can", "There is no action 'plaec'. Did you mean 'place'?"],
  ["notation each(cells, colour)", "colour", "This is no field of a position."],
])("%s", async (member, marked, text) => {
  const fault = await faultOf(() => compiled(`${member}\n${PLACING}`));
  expect(fault.text).toContain(text);
  expect(fault.marked?.slice(0, marked.length)).toBe(marked);
});

test("all faults are reported, each once", async () => {
  const faults = await failureOf(() =>
    compiled(`${PLACING}\ndef d = nope\nrule r: after any when d { remove(1) }\nrule s: after any { say zilch }`),
  );
  expect(faults.map(({ at }) => at?.line)).toEqual([5, 7]);
});

test("a game of names alone is told what it lacks", async () => {
  const gaps = await failureOf(() => compiled("board Field  player Fox  piece Goose  action step  goal trap"));
  expect(gaps.map(({ code, message }) => `${code}: ${message}`)).toEqual([
    "not-playable: The game has no cells.",
    "not-playable: No action says what a player does.",
  ]);
});

test.each([
  [{ size: "9" }, "The parameter 'size' cannot be '9'. It must be within 1..5."],
  [{ size: "big" }, "The parameter 'size' cannot be 'big'."],
  [{ size: "true" }, "Expected an Integer, but this is a Boolean."],
  [{ szie: "2" }, "The game has no parameter 'szie'. Did you mean 'size'?"],
  [{ depth: "9000" }, "A board may have 10,000 cells, but 3 by 9000 makes 27,000 cells."],
])("the settings %o", async (settings, text) => {
  const members = `parameter size = 3 within 1..5  parameter depth = 1  ${PLACING.replace("3, 3", "size, depth")}`;
  expect((await faultOf(() => compiled(members, { settings }))).text).toContain(text);
});

test.each([
  [
    "event Echo  rule a: after place { raise Echo }  rule b: on Echo { raise Echo  raise Echo }",
    "The event 'Echo' is raised by its own rules without end",
  ],
  [
    "var n = 0 within 0..0  rule a: after place { n := n + 1 }",
    "The variable 'n' cannot hold 1, which is not within 0..0.",
  ],
  [
    "var q : Sequence(Cell) max 0  rule a: after place { q := q->append(c) }",
    "The variable 'q' may hold 0 items, but is given 1.",
  ],
  ["var n = 0  rule a: after place { n := 1 div n }", "This divides by zero."],
  ["action spin { again spin }", "A play goes on with 'again' for more than 500 steps."],
  ["action wait { }  rule a: after wait ensure can(wait)", "Whether 'wait' can be taken depends on itself"],
])("play stops at %s", async (members, text) => {
  const fault = await faultOf(async () => (await started(`${PLACING}\n${members}`)).play("a1"));
  expect(fault.text).toContain(text);
  expect(fault.line).toBeGreaterThan(0);
});

test("a player who is stuck with no result is an error that shows the position", async () => {
  const game = await started(
    `${TABLE}  action place { choose c in Set{a1}->select(empty)  put(Stone, c) }  goal g: when false then draw`,
  );
  game.play("a1");
  expect((await faultOf(() => game.moves())).text).toContain(
    "Black has no legal move, and no goal ends the game, in the position '.../.../X.. black'.",
  );
});

test.each([
  ["..Q/.../... white", "Expected the piece on c3, one of . X O, but character 3 starts 'Q/.../... wh'."],
  [".../...", "Expected '/', but the text ends."],
  [".../.../... red", "Expected the player to move, one of white black"],
  [".../.../... white extra", "The position is complete after 17 characters, but ' extra' follows."],
])("the position %s", async (position, text) => {
  const game = await started(PLACING);
  game.play("b2");
  expect(game.engine.load(position)).toContain(text);
  expect(game.engine.position()).toBe(".../.X./... black");
});

test("names and strings stay text", async () => {
  const odd = '*/ \\\\u000a "); process.exit(1); ` </script>';
  const game = await started(
    `${PLACING}  var "a b;" = 1  def "while(" = cells->exists(mine)  rule "}{": after any when "while(" { say '${odd}' + "a b;" }`,
  );
  game.play("a1");
  expect(game.engine.said()).toBe(`${odd.replace("\\\\", "\\")}1`);
});
