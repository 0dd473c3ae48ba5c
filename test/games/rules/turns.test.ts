import { expect, test } from "vitest";
import { DRAWN, PLAYING } from "../../../src/games/engine.js";
import { PLACING, started, TABLE } from "./support.js";

test("a step runs the rules before it, its effects, the rules after it, and then those of the turn's end", async () => {
  const game = await started(`${TABLE}  event Ping(n : Integer)
    action place { choose c in cells  let was = c.empty  put(Stone, c)  say 'effect ' + was  raise Ping(c.x) }
    rule ending: on turnEnd { say 'end ' + me }  rule starting: on turnStart { say 'start ' + me }
    rule later: after any { say 'after ' + c.empty }  rule sooner: before place { say 'before ' + c.empty }
    rule pong: on Ping when n = 2 { say 'ping'  rule part: when n > 1 { say 'component' } }
    goal never: when false then draw`);
  game.play("b1");
  expect(game.engine.said().split("\n")).toEqual([
    "before true",
    "effect true",
    "ping",
    "component",
    "after false",
    "end White",
    "start Black",
  ]);
});

test("undo brings back each position", async () => {
  const { engine } =
    await started(`${PLACING}  var placed : Sequence(Cell) max 9  var score per player = 0  var age per cell = 0
    rule note: after place { placed := placed->append(c)  me.score := me.score + c.x  for d in cells->reject(empty) { d.age := d.age + 1 } }`);
  const positions: string[] = [];
  for (; engine.outcome() === PLAYING; engine.play(engine.moveCount() >> 1)) positions.push(engine.position());
  for (const position of positions.toReversed()) {
    engine.undo();
    expect(engine.position()).toBe(position);
  }
  for (const position of positions) expect([engine.load(position), engine.position()]).toEqual(["", position]);
});

test("sub-goals are met in order, by each player, and stay met", async () => {
  const game = await started(`${TABLE}  action visit { choose c in cells }
    goal tour: after visit then win(me) { goal first: when c = a1  goal second: when c = b2 }`);
  game.play("b2", "a1", "a1", "c3", "c3", "c3");
  expect(game.engine.outcome()).toBe(PLAYING);
  game.play("b2");
  expect([game.engine.outcome(), game.engine.ending()]).toEqual([0, "tour"]);
});

test("the first goal that is met ends the game, and a tie in `most` is a draw", async () => {
  const rules = (score: string) => `${TABLE}  action place { choose c in cells->select(empty)  put(Stone, c) }
    goal count: when cells->reject(empty)->size() = 2 then most(p | ${score})  goal late: when not a1.empty and not c1.empty then win(White)`;
  for (const [score, outcome] of [
    ["p.cells->size()", DRAWN],
    ["p.cells.x->sum()", 1],
    ["0 - p.cells.x->sum()", 0],
  ] as const) {
    const game = await started(rules(score));
    game.play("a1", "c1");
    expect([game.engine.outcome(), game.engine.ending(), game.engine.moveCount()]).toEqual([outcome, "count", 0]);
  }
});

test("a level has its own actions, and `me :=` gives the next turn", async () => {
  const game = await started(
    `${PLACING}  level opening { action claim { choose n in 1..2  me := me  if n = 2 { goto main } } }`,
  );
  expect(game.moves()).toEqual(["1", "2"]);
  game.play("1", "2");
  expect([game.engine.mover(), game.moves().length]).toEqual([0, 9]);
  expect(
    (await started(`${PLACING}  level opening { action claim { } }`, { position: ".../.../... black" })).moves(),
  ).toHaveLength(9);
});

test("chance moves first, and counts a value as often as it is listed", async () => {
  const game = await started(
    `${PLACING}  var die = 0  chance roll { require die = 0  choose n in Bag{1, 2, 2}  die := n }`,
  );
  expect([game.engine.isChance(), game.moves()]).toEqual([true, ["roll 1", "roll 2", "roll 2"]]);
  game.play("roll 2");
  expect([game.engine.isChance(), game.engine.mover(), game.value("die")]).toEqual([false, 0, "2"]);
});

test("`let` keeps a collection as it was before the effects", async () => {
  const game = await started(
    `${TABLE}  goal never: when false then draw
    action swap { let own = me.cells  let others = me.next.cells  for c in own { put(Stone, c, me.next) }  for c in others { put(Stone, c) } }`,
    { position: "XX./.O./... white" },
  );
  game.play("swap");
  expect(game.engine.position()).toBe("OO./.X./... black");
});

test("an ensure may look at what the other player can do", async () => {
  const game = await started(`board grid(3)  player A  player B  piece Stone 'XO'  goal end: when stuck then draw
    action place { choose c in cells->select(c | c.empty and not c.adjacent->exists(theirs))  put(Stone, c) }
    action probe { require false  choose c in cells->select(c | c.empty and not c.adjacent->exists(theirs)) }
    rule leaveRoom: after place when me = A ensure can(place, me.next)`);
  expect(game.moves()).toEqual(["1", "3"]);
});

test("a move is named by its action only where its choices do not tell it", async () => {
  const game = await started(`${PLACING}  action burn { choose c in Set{a1} }  action pass { }`);
  expect(game.moves().filter((move) => /a1|b1|pass/.test(move))).toEqual(["b1", "burn a1", "pass", "place a1"]);
  expect(["A1", "Place  B1", "burn a1"].map((text) => game.engine.findMove(text) >= 0)).toEqual([false, true, true]);
});

test("with counts, it tells which rules have fired", async () => {
  const game = await started(
    `${PLACING}  rule centre: before place ensure c <> b2  rule rare: after place when c = c3 { say 'x' }  rule each: on turnEnd { say 'y' }`,
    { counts: true },
  );
  game.play("a1", "a2");
  const fired = Object.fromEntries(game.info.rules.map(({ name }, index) => [name, game.engine.fired(index)]));
  expect(fired).toMatchObject({ place: 2, each: 2, rare: 0, full: 0, centre: 3 });
});

test.each([
  ["nonsense", "'nonsense' is no move. One is written like 'a1 a2'."],
  ["c3 c2", "The action 'step' chooses 'from' in 'me.cells', which does not hold c3."],
  ["a1", "The move needs more, as in 'a1 a2'."],
  ["a1 b1", "Stones never go sideways. (The rule 'noSideways' requires 'from.x = to.x'.)"],
  ["a1 a2", "The move must go on, as in 'a1 a2, a2 a3'."],
  ["a1 a2, a2 a1", "The rule 'far' allows only the plays that leave 'me.cells.y->sum()' greatest."],
  ["a1 a2, a2 a3, a3 a2", "The move ends after 'a1 a2, a2 a3'."],
  ["rest", "The rule 'busy' prefers 'step', which is possible here."],
])("%s is refused with its rule", async (move, reason) => {
  const { engine } = await started(
    `${TABLE}  var steps = 0  goal never: when false then draw  action rest { }
    action step { choose from in me.cells  choose to in from.orthogonal  move(from, to)  steps := steps + 1  if steps < 2 { again step(from = to) } }
    -- Stones never go sideways.
    rule noSideways: before step { require from.x = to.x }
    rule far: prefer max me.cells.y->sum()  rule busy: prefer step`,
    { position: "..O/.../X.. white" },
  );
  expect([engine.findMove(move), engine.refusal(move)]).toEqual([-1, expect.stringContaining(reason)]);
  expect(engine.position()).toBe("..O/.../X.. white 0");
});

test("a puzzle refuses only what is already false", async () => {
  const game = await started(
    `board grid(3, 1)  player Solver  fill digit in 1..3
    rule rises: always a1.digit < b1.digit or c1.digit = 1  rule differ: always cells->isUnique(digit)`,
    { position: "3.." },
  );
  expect(game.moves()).toEqual(["b1 1", "b1 2", "c1 1", "c1 2"]);
  game.play("b1 2");
  expect(game.moves()).toEqual(["c1 1"]);
  game.play("c1 1");
  expect([game.engine.outcome(), game.engine.ending()]).toEqual([0, "Solved"]);
});
