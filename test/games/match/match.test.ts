import { describe, expect, test } from "vitest";
import { readMatch, writeMatch } from "../../../src/games/match/saved-match.js";
import { Workspace } from "../../../src/index.js";

const match = {
  game: "race",
  rules: { file: "race.game", text: 'game Race {\n\n  -- <one> & "two"\n  parameter length = 3\n}\n' },
  settings: { length: "4", motto: "" },
  started: "2026-01-02T03:04:05.000Z",
  position: "X... p1",
  seed: "17",
  seats: [
    { name: "P1", isRobot: false, tokenHash: "ab12" },
    { name: "P2", isRobot: true },
  ],
  moves: ["roll 1", "1 2", "roll 1"],
  ending: "home",
  winner: "P1",
};

describe("a saved match", () => {
  test.each(["m.xmi", "m.json"])("comes back whole from %s", (name) => {
    expect(readMatch(writeMatch(match, name), name)).toEqual(match);
  });

  test("is a model like any other", () => {
    const { root } = new Workspace().parse(writeMatch(match), { name: "m.xmi" });
    expect([...root.moves]).toEqual(match.moves);
  });

  test("opens with a byte-order mark and CRLF", () => {
    expect(readMatch(`\ufeff${writeMatch(match).replaceAll("\n", "\r\n")}`, "m.xmi")).toEqual(match);
  });

  test.each([
    ['version="1"', 'version="2" clock="5"', /version 2 of the format/],
    ['version="1"', 'version="1" clock="5"', /m\.xmi:\d+:\d+.*clock/],
    [' seed="17"', "", /seed/],
    ["</match:Match>", "", /m\.xmi:\d+/],
  ])("is refused with %s changed to '%s'", (old, changed, message) => {
    expect(() => readMatch(writeMatch(match).replace(old, changed), "m.xmi")).toThrow(message);
  });
});
