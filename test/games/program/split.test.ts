import { expect, test } from "vitest";
import { compileGame } from "../../../src/games/compile.js";
import { javaOf } from "../../../src/games/program/java.js";
import { parseProgram } from "../../../src/games/program/parser.js";
import { instantiate } from "../../../src/games/program/run.js";
import { simplified } from "../../../src/games/program/simplify.js";
import { sizeOf, split } from "../../../src/games/program/split.js";
import { javascriptOf } from "../../../src/games/program/typescript.js";
import { Workspace } from "../../../src/index.js";
import { KITCHEN_SINK, modelOf } from "../bgd/support.js";

const largestIn = ({ routines }) => Math.max(...routines.map(({ body }) => sizeOf(body)));

function positionsOf(program) {
  const engine = instantiate<any>(javascriptOf(program), program.places);
  engine.reset();
  const positions = [];
  for (let ply = 0; ply < 40 && engine.moveCount() > 0; ply++) {
    positions.push(`${engine.moveCount()} ${engine.refusal("a1 a1")} ${engine.position()}`);
    engine.play((ply * 7919) % engine.moveCount());
  }
  return positions;
}

test.each(["chess", "backgammon", "checkers", "kakuro", "bgd"])("%s plays the same in small parts", async (name) => {
  const model = name === "bgd" ? modelOf(KITCHEN_SINK) : await new Workspace().load(name);
  const whole = simplified((await compileGame(model, {})).program);
  const parts = split(whole, 40);
  expect(largestIn(parts)).toBeLessThan(largestIn(whole));
  expect(positionsOf(parts)).toEqual(positionsOf(whole));
});

test("a part passes on changed locals, jumps and results, also within itself", () => {
  const filler = "sum += i; ".repeat(30);
  const text = `export int f(int n) {
    int sum = 0;
    for (int i = 0; i < 9; i++) {
      ${filler} if (i == 1) continue;
      int inner = n > 0 ? f(n - 1) : 1;
      ${filler} sum += inner; if (i == 3 && n == 1) break;
      ${filler} if (i == 2 && n == 2) return -sum;
    }
    return sum;
  }`;
  const whole = simplified({ ...parseProgram(text), places: [] });
  const results = (program) => [0, 1, 2, 3].map(instantiate<any>(javascriptOf(program), []).f);
  expect(largestIn(split(whole, 60))).toBeLessThan(100);
  expect(results(split(whole, 60))).toEqual(results(whole));
});

test("an expression that no Java method can hold is refused", () => {
  const items = Array.from({ length: 30_000 }, () => ({ kind: "name", name: "n" }));
  const body = [{ kind: "return", value: { kind: "array", item: "int", items } }];
  const routine = {
    name: "f",
    isExported: true,
    parameters: [{ name: "n", type: "int" }],
    result: { item: "int" },
    body,
  };
  expect(() => javaOf({ fields: [], routines: [routine], places: [] } as any)).toThrow(/too large for a Java method/);
});
