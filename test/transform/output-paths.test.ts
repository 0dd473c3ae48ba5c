import { expect, test } from "vitest";
import { placeOutputs } from "../../src/transform/index.js";

const place = (names, out, output) => placeOutputs(names, out, output, () => "");

test.each([
  [["A"], {}, "to/a.json", { A: "to/a.json" }, "to/"],
  [["A"], { A: "a.json" }, "to", { A: "a.json" }, "to"],
  [["A", "../B"], { A: "a.json" }, "to", { A: "a.json", "../B": "to/.._B.xmi" }, "to"],
  [[], {}, "", {}, "."],
])("outputs %j with the files %j and %j", (names, out, output, paths, folder) => {
  expect(place(names, out, output)).toMatchObject({ paths: new Map(Object.entries(paths)), folder });
});

test("an empty path, as from an unset variable, is not the root of the disk", () => {
  expect(() => place(["A", "B"], {}, "")).toThrow("No file is given for 'A' and 'B'.");
});
