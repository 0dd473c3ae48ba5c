import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { decodeInPieces, decodeText } from "../../src/formats/index.js";
import { Workspace } from "../../src/index.js";
import { folderWith } from "../support/cli.js";
import { TREE, treeWorkspace, treeXml } from "../support/tree.js";
import { brief, failureOf, textOf } from "../support/workspace.js";

const kids = (count, text = "é€") => Array.from({ length: count }, (_, at) => `  <kids s="${text}${at}"/>`).join("\n");
const bytesOf = (bytes) => ({
  size: bytes.length,
  read: (start, length) => bytes.subarray(start, start + length),
  isUnchanged: () => true,
});

describe("XML that is decoded in pieces", () => {
  const body = `\r\n${kids(4000, "ļ㰀😀")}\r<!--${"<a>\n".repeat(20_000)}-->${"<one/>".repeat(20_000)}<k s="${"x".repeat(200_000)}"/>`;
  test.each([
    ["UTF-8", Buffer.from(`\ufeff${treeXml("", body)}`)],
    ["UTF-16", Buffer.from(`\ufeff${treeXml("", body)}`, "utf16le")],
    ["UTF-16, big-endian", Buffer.from(treeXml("", body), "utf16le").swap16()],
  ])("%s has the text and the positions of the whole", (_, bytes) => {
    const [whole, long] = [decodeText("a", bytes), decodeInPieces("a", bytesOf(bytes))];
    const pieces = [...long.pieces()];
    expect(pieces.length).toBeGreaterThan(4);
    expect(pieces.join("") === whole.text).toBe(true);
    const cuts = pieces.map((_, at) => pieces.slice(0, at + 1).join("").length);
    const offsets = cuts.flatMap((cut) => [cut + 1, cut, cut - 1, cut - 3000]).reverse();
    expect(offsets.map((at) => long.positionAt(at))).toEqual(offsets.map((at) => whole.positionAt(at)));
  });

  test.each([
    ['<kids n="x"/>', "20002:7 bad-value"],
    ['<kids s="&"/>', "20002:10 xml-syntax"],
    ['<kids s="\xe9"/>', "20002:10 encoding"],
  ])("the fault in %j is placed", async (fault, expected) => {
    const content = Buffer.from(treeXml("", `${kids(20_000, "a")}\n${fault}`), "latin1");
    const { workspace } = await treeWorkspace({ "a.xmi": content });
    expect(brief(await failureOf(() => workspace.load("a.xmi")))).toEqual([expected]);
  });
});

async function onDisk(content) {
  const folder = folderWith({ "tree.emf": TREE, "a.xmi": content });
  const workspace = new Workspace({ folder: folder.path });
  return { folder, workspace, model: (await workspace.load("a.xmi")) as any };
}

test("a file that is too long to keep gives positions until it changes, and never wrong ones", async () => {
  const { folder, model } = await onDisk(treeXml("", kids(17, "x".repeat(1 << 20))));
  expect(model.root.kids[16].ePosition()).toMatchObject({ line: 18, column: 3 });
  writeFileSync(join(folder.path, "a.xmi"), "<other/>");
  expect(model.root.kids[16].ePosition()).toEqual({ file: "a.xmi" });
});

describe("output that is streamed", () => {
  const long = treeXml("", kids(1200, "x".repeat(1000)));

  test("declares a prefix that only its last element needs", async () => {
    const { folder, model } = await onDisk(long.replace(/ xmlns:xsi="[^"]*"/, ""));
    model.root.kids.at(-1).tags.push(null);
    await model.save("b.xmi");
    expect(folder.read("b.xmi")).toMatch(/^[^>]*>[^>]*xmlns:xsi=.*xsi:nil/s);
    expect(folder.read("b.xmi") === model.toText()).toBe(true);
  });

  test("turns into UTF-8 for its last comment", async () => {
    const { workspace } = await treeWorkspace({ "a.xmi": `<?xml version="1.0" encoding="ASCII"?>${long}<!-- é -->` });
    const model = await workspace.load("a.xmi");
    await model.save();
    expect(textOf(workspace, "a.xmi") === model.toText()).toBe(true);
    expect(model.toText()).toMatch(/^[^>]*UTF-8/);
  });

  test.each(["a.xmi", "new/b.json"])("leaves nothing behind when its end is refused: %s", async (name) => {
    const { folder, model } = await onDisk(long);
    model.root.kids.at(-1).ref = model.root.eClass().create();
    expect((await failureOf(() => model.save(name)))[0].code).toBe("dangling-link");
    expect(readdirSync(folder.path).sort()).toEqual(["a.xmi", "tree.emf"]);
    expect(folder.read("a.xmi") === long).toBe(true);
  });
});
