import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { query } from "../../../src/core.js";
import { PLACING, said, started } from "./support.js";

const VARIABLES =
  "var a = 2  var b = -3  var s : Set(Integer) = Set{1, 4} within 0..5  var q : Sequence(Integer) = Sequence{3, 1, 3} max 5";
const LETS = "let a = 2, b = -3, s = Set{1, 4}, q = Sequence{3, 1, 3} in";

/** Expressions over variables and constants alike, so that both worked-out and generated code are met. */
function expressions() {
  const join = (text: (...parts: string[]) => string, ...parts: fc.Arbitrary<string>[]) =>
    fc.tuple(...parts).map((given) => `(${text(...given)})`);
  const some = (leaves: string[], ...others: fc.Arbitrary<string>[]) =>
    fc.oneof({ maxDepth: 4, depthIdentifier: "expression", depthSize: "large" }, fc.constantFrom(...leaves), ...others);
  const one = (...words: string[]) => fc.constantFrom(...words);
  return fc.letrec<Record<string, string>>((tie) => {
    const [int, bool, set, list] = [tie("int"), tie("bool"), tie("set"), tie("list")];
    const any = fc.oneof(set, list);
    return {
      int: some(
        ["0", "1", "3", "a", "b"],
        join((x, operator, y) => `${x} ${operator} ${y}`, int, one("+", "-", "*"), int),
        join((x, name, y) => `${x}.${name}(${y}.abs() + 1)`, int, one("div", "mod", "min", "max"), int),
        join((xs, name) => `${xs}->${name}()`, any, one("size", "sum")),
        join((xs, x, name) => `${xs}->including(${x})->${name}()`, list, int, one("min", "max", "first", "last")),
        join((xs, x) => `${xs}->count(${x})`, any, int),
        join((xs, x) => `${xs}->append(${x})->indexOf(${x})`, list, int),
        join((xs, x) => `${xs}->prepend(${x})->append(a)->at(2)`, list, int),
        join((xs) => `${xs}->iterate(i; sum : Integer = 1 | (2 * sum + i).mod(1000))`, list),
        join((test, x, y) => `if ${test} then ${x} else ${y} endif`, bool, int, int),
        join((x, y) => `let t = Tuple{p = ${x}, r = ${y}} in t.p - t.r`, int, int),
      ),
      bool: some(
        ["true", "false", "a < b"].map((leaf) => `(${leaf})`),
        join((x, operator, y) => `${x} ${operator} ${y}`, int, one("=", "<>", "<", ">="), int),
        join((x, operator, y) => `${x} ${operator} ${y}`, bool, one("and", "or", "xor", "implies"), bool),
        join((x) => `not ${x}`, bool),
        join((xs, name, x) => `${xs}->${name}(i | i > ${x})`, any, one("exists", "forAll", "one", "isUnique"), int),
        join((xs, x) => `${xs}->exists(i, j | i - j = ${x})`, any, int),
        join((xs, name, x) => `${xs}->${name}(${x})`, any, one("includes", "excludes"), int),
        join((xs, name, ys) => `${xs}->${name}(${ys})`, any, one("includesAll", "excludesAll"), any),
        join((xs, ys) => `${xs} = ${ys}`, set, set),
        join((xs, ys) => `${xs} = ${ys}`, list, list),
        join((xs, ys) => `${xs}->asBag() = ${ys}->asBag()`, list, any),
      ),
      set: some(
        ["s", "Set{1, 2, 3}", "Set{a, 2, b}"],
        join((xs, name, ys) => `${xs}->${name}(${ys})`, set, one("union", "intersection"), set),
        join((xs, ys) => `${xs} - ${ys}`, set, set),
        join((xs, name, x) => `${xs}->${name}(${x})`, set, one("including", "excluding"), int),
        join((xs, name, x) => `${xs}->${name}(i | i < ${x})`, set, one("select", "reject"), int),
        join((xs) => `${xs}->asSet()`, list),
        join((test, xs, ys) => `if ${test} then ${xs} else ${ys} endif`, bool, set, set),
      ),
      list: some(
        ["q", "Sequence{1..3}", "Sequence{b..a}", "Sequence{a, 1, a}"],
        join((xs, name, x) => `${xs}->${name}(${x})`, list, one("append", "prepend", "excluding"), int),
        join((xs, x) => `${xs}->collect(i | i * ${x})`, list, int),
        join((xs, ys) => `${xs}->collect(i | ${ys}->select(j | j <> i))`, list, list),
        join((xs) => `${xs}->reverse()`, list),
        join((xs) => `${xs}->sortedBy(i | 0 - i)->asSequence()`, any),
        join((xs, x) => `${xs}->prepend(${x})->append(b)->subSequence(1, 2)`, list, int),
        join(
          (xs, x) =>
            `Sequence{Sequence{1, 2}, Sequence{3}}->at((${x}).abs().mod(2) + 1)->collect(i | i + ${xs}->size())`,
          list,
          int,
        ),
        join((test, xs, ys) => `if ${test} then ${xs} else ${ys} endif`, bool, list, list),
      ),
    };
  });
}

test("an expression has the value that it has in OCL", async () => {
  const { int, bool } = expressions();
  const all = fc
    .sample(fc.oneof(int, bool), { seed: 8, numRuns: Number(process.env.MDD_RUNS ?? 300) })
    .filter(({ length }) => length < 700);
  for (let first = 0; first < all.length; first += 50) {
    const batch = all.slice(first, first + 50);
    const values = await said(batch, `${PLACING}\n${VARIABLES}`);
    expect(batch.map((one, index) => `${one} = ${values[index]}`)).toEqual(
      batch.map((one) => `${one} = ${query(null, `${LETS} ${one}`)}`),
    );
  }
});

const names = (cells: string) =>
  `${cells}->sortedBy(x * 10 + y)->iterate(c; all : Integer = 0 | 100 * all + 10 * c.x + c.y)`;

describe("on a board", () => {
  // `here` is b2, but only at run time.
  const members = `${PLACING}  var here : Cell = b2  var who : Player = Black  var way : Direction = east
    path mates(d : Direction) = d[mine]+  path group = adjacent[mine]*  path twice = orthogonal / orthogonal
    def weight per cell = x * y  const home per player = if self = White then a1 else c3 endif`;
  const CASES = [
    ["here.north", "b3"],
    ["here.north.north", "nowhere"],
    ["here.north.north.south", "nowhere"],
    ["here.go(way)", "c2"],
    ["here.go(way.reverse, 1)", "a2"],
    ["a2.go(way, here.x)", "c2"],
    ["c2.go(way, 0 - here.x)", "a2"],
    ["nowhere.empty or nowhere.mine or nowhere.theirs", "false"],
    ["here.kind.name + ' of ' + here.owner", "Stone of White"],
    ["b1.kind", "nothing"],
    ["who.next", "White"],
    ["who.home", "c3"],
    ["here.weight + a1.weight", "5"],
    ["who.cells->size()", "2"],
    [names("me.cells"), "112232"],
    [names("who.cells(Stone)"), "1333"],
    [names("here.diagonal"), "11133133"],
    [names("here.mates(way)"), "32"],
    [names("a1.group"), "112232"],
    [names("here.twice"), "1113223133"],
    [names("a2.slide(Set{way})"), "22"],
    [names("b1.slide(orthogonal)"), "112231"],
    [names("a1.leaps(1, 2)"), "2332"],
    [names("Set{a1}->closure(c | c.adjacent->select(mine))"), "112232"],
    [names("rows->any(r | r->includes(here))"), "122232"],
    ["cellAt(here.x + 1, here.y - 1)", "c1"],
    ["cellAt(here.x + 2, 1)", "nowhere"],
    ["cells->any(kind = Stone and x = 9)", "nowhere"],
    ["lines(3)->size()", "8"],
    ["lines(2)->size()", "20"],
    ["placements(Set{a1, b1, a2})->size()", "16"],
    ["blocks(2, 2)->size()", "4"],
    ["columns->first()->last()", "a1"],
    ["rows->select(r | r->exists(mine))->size()", "2"],
    ["c1.go(ring(Sequence{a1, b1, c1}), here.x * 1000)", "b1"],
  ];

  test("cells, players and paths", async () => {
    const values = await said(
      CASES.map(([expression]) => expression),
      members,
      "O.O/.XX/X.. white",
    );
    expect(CASES.map(([expression], index) => [expression, values[index]])).toEqual(CASES);
  });

  test.each([
    ["hex(3)", "cells->size()", "19"],
    ["hex(3)", "c3.adjacent->size() + 10 * a1.adjacent->size()", "36"],
    ["hex(3)", "lines(5)->size()", "3"],
    ["hex(4, 4)", "a1.adjacent->size() + 10 * d1.adjacent->size()", "23"],
    ["grid(4, 4, 4)", "lines(4)->size()", "76"],
    ["grid(3, 3, 3)", "b2_2.adjacent->size() + 100 * b2_2.orthogonal->size()", "626"],
    ["grid(3, 3, 3)", "a1_1.up.z", "2"],
    ["grid(4, 4) where (x + y) mod 2 = 0", "cells->size() + 10 * b2.adjacent->size()", "48"],
  ])("%s: %s", async (shape, expression, value) => {
    expect(await said([expression], PLACING.replace("grid(3, 3)", shape))).toEqual([value]);
  });
});

test("a cell is reached by a player exactly where one of that player's pieces reaches it", async () => {
  const members = `board grid(4, 4)  player White { forward = north }  player Black { forward = south }
    piece Rider 'Rr' reach slide(orthogonal)
    piece Cannon 'Cc' reach any d in orthogonal: d[empty]* / d[not empty] / d[empty]* / d
    piece Horse 'Hh' reach me.forward[empty] / (northEast | northWest)
    piece Drop 'Dd' reach adjacent[empty]+
    action wait { require true }  goal never: when false then draw`;
  const agreement = "players->forAll(p | cells->forAll(c | c.reachedBy(p) = p.cells->exists(reach->includes(c))))";
  const boards = fc.sample(fc.array(fc.constantFrom(..."........RrCcHhDd"), { minLength: 16, maxLength: 16 }), {
    seed: 3,
    numRuns: 15,
  });
  for (const board of boards)
    expect(await said([agreement], members, board.join("").match(/.{4}/g)?.join("/"))).toEqual(["true"]);
});

test("isUnique compares collections that depend on the state", async () => {
  const tests = ["rows->isUnique(r | r.owner)", "columns->isUnique(r | r.owner)"];
  expect(await said(tests, undefined, "XXO/XX./OO. white")).toEqual(["true", "false"]);
});

test("a symmetric difference has what only one side has", async () => {
  const differing = "White.cells.x->symmetricDifference(Black.cells.x)->sum()";
  expect(await said([differing], undefined, "XX./.OO/... white")).toEqual(["4"]);
});

test("a game's own paths hide the properties and operations of a cell", async () => {
  const paths = "path reach = north / north  path go(d : Direction) = d / d";
  expect(await said(["a1.reach->first()", "a1.go(east)->first()"], `${PLACING} ${paths}`)).toEqual(["a3", "c1"]);
});

test("a variable is a die only if it holds what has come up", async () => {
  const { info } = await started(`${PLACING}  var face = 0  var pot = 0  var isDue = true
    chance roll { require isDue  choose n in 1..6  face := n  pot := pot + n  isDue := false }`);
  expect(info.variables.map(({ isRolled }) => isRolled)).toEqual([true, false, false]);
});
