import { expect, test } from "vitest";
import { folderWith } from "../support/cli.js";

test.each([
  [["t.atl", "a.xmi"], "Write: mdd transform a.xmi --with t.atl"],
  [["a.xmi", "t.atl"], "'t.atl' is a second"],
  [["a.xmi", "b.xmi", "--with", "t.atl"], "--in NAME=FILE"],
])("transform %j is a wrong call, and says what to write", (args, advice) => {
  expect(folderWith({}).mdd(["transform", ...args])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(advice),
  });
});
