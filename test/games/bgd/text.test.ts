import { expect, test } from "vitest";
import { checkBgd } from "../../../src/games/bgd/compile.js";
import { equals, MddError } from "../../../src/index.js";
import { listingsIn } from "../support.js";
import { gameWith, KITCHEN_SINK, modelOf, sample } from "./support.js";

const WIN = "def win pos:\n  return NO";
const inWin = (body: string) => gameWith(`def win pos:\n${body.replace(/^/gm, "  ")}\n  return NO`);

function problemsOf(text: string): string {
  let found;
  try {
    found = checkBgd(modelOf(text).root);
  } catch (fault) {
    if (!(fault instanceof MddError)) throw fault;
    found = fault.diagnostics;
  }
  return found
    .map(({ at, severity, message, hint }) => `${at.line}:${at.column} ${severity} ${message} ${hint ?? ""}`.trim())
    .join("\n");
}

test.each([
  inWin("x = 1"),
  inWin("if pos == pos:\n  x := 1"),
  inWin("if YES\n  x := 1"),
  inWin("if YES:\nx := 1"),
  inWin("if YES:\n    x := 1\n  x := 2"),
  inWin("if YES:\n  x := 1\nelif NO:\n  x := 2"),
  inWin("x := 'open"),
  inWin("x := 1 +"),
  inWin("x := 99999999999"),
  inWin(`x := ${"(".repeat(5000)}`),
  inWin(`x := 1${" + 1".repeat(5000)}`),
  gameWith("def win(pos):\n  return NO"),
  gameWith(WIN).replace("PLAYER:\n  2\n", ""),
  gameWith(WIN).replace("3 4", "0 4").replace("  2\nRULE", "  0\nRULE"),
  gameWith(WIN).replace("3 4", "100000 100000"),
  gameWith(WIN, "ad"),
  gameWith(WIN).replace("  action := add\n", ""),
  gameWith("def add type, pos:\n  return 1"),
  gameWith(`def remove a, b:\n  return YES\n${WIN}`),
  gameWith("def win pos:\n  if YES:\n    return NO"),
  gameWith("def win pos:\n  if YES:\n    return NO\n  return 1"),
  gameWith(
    `def __init__:\n  'rde' 0 (0, 0)\n  'red' 2 (0, 1)\n  'red' 0 (3, 0)\n  'red' 0 (0, 0)\n  'red' 0 (2, 2)\n${WIN}`,
  ),
  inWin("x := 1\nx := 1.5\ny := NIL\ny := pos\ny := 'a'"),
  inWin("x := isEmpty(1) + isEmty(pos)\ny := true\nz := poss.x\nbreak"),
  inWin("if 1:\n  x := getPiecePlayer(getPiece(pos)) = 1\nx := pos.z\ngetPiece()"),
  gameWith(`def f a:\n  return f(a)\ndef g:\n  x := 1\ndef win pos:\n  return f(1) = 1`),
  gameWith(`def f a:\n  x := a\ndef win pos:\n  f(1)\n  return f(pos)`),
  inWin("if YES: x := 1"),
])("says what is wrong, and where: %#", (text) => {
  expect(problemsOf(text)).toMatchSnapshot();
});

test.each([
  ["tabs among spaces", (text) => text.replace(/^ {8}/gm, "\t    ").replace(/^ {4}/gm, "\t")],
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["no last line end", (text) => text.trimEnd()],
  ["blank lines with spaces", (text) => text.replaceAll("\n\n", "\n  \n")],
])("reads a file with %s", (_, changed) => {
  const text = sample("three-mens-morris.bgd");
  expect(equals(modelOf(changed(text)).root, modelOf(text).root)).toBe(true);
});

test.each(["flower-beds.bgd", "spoilsport.bgd", "clean-sweep.bgd"])("%s comes back from XMI as it was", (file) => {
  const xmi = modelOf(sample(file)).toText({ format: "xml" });
  expect(modelOf(xmi, "game.xmi").toText({ format: "bgd" })).toBe(sample(file));
});

test("every construct comes back from JSON", () => {
  const model = modelOf(
    `${KITCHEN_SINK}\n  def odd:\n    return -(5) - 2.0 * 0.000000000000000000000000125 - (1 - -2) * -(-1.5) = +1\n@@ The end.`,
  );
  const text = modelOf(model.toText({ format: "json" }), "game.json").toText({ format: "bgd" });
  expect(equals(modelOf(text).root, model.root)).toBe(true);
});

test("a name that the text cannot spell is refused", () => {
  const model = modelOf(sample("gobang.bgd"));
  model.root.functions[0].name = "x:\n        return NO\n    def add";
  expect(() => model.toText()).toThrow(/cannot spell/);
});

test("the manual shows the bundled Gomoku", () => {
  expect(listingsIn("bgd.md", "bgd")).toEqual([sample("gobang.bgd")]);
});
