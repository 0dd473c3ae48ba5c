import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { failureOf } from "../support/workspace.js";
import { scene } from "./scene.js";
import { faults, run } from "./support.js";

const region = (name, body = "  // to do\n") => `  // mdd:begin ${name}\n${body}  // mdd:end\n`;
const MINE = "\t  mine($&);  \n\n";

async function edited() {
  const setting = scene();
  await setting.write({ a: `one\n${region("x")}${region("y")}` });
  writeFileSync(setting.at("out/a"), `one\n${region("x", MINE)}${region("y")}`);
  return setting;
}

test.each([
  "// mdd:begin a b|// mdd:end",
  "/* mdd:begin a b */|/* mdd:end */",
  "<!--mdd:begin a b-->|<!-- mdd:end a b -->",
  "  # mdd:begin a b|#mdd:end",
  "(* mdd:begin a b *)|(* mdd:end *)",
  "REM mdd:begin a b|REM mdd:end",
])("%s mark a region", async (markers) => {
  const { write, at, contents } = scene();
  await write({ a: region("a b") });
  writeFileSync(at("out/a"), region("a b", MINE));
  await write({ a: markers.replace("|", "\n") });
  expect(contents()["out/a"]).toBe(markers.split("|").join(`\n${MINE}`));
});

test("a marker within other text is none", async () => {
  const text = 'Write mdd:begin here.\nprint("mdd:end")\n<mdd:begin-x/>\n<mdd:ending>';
  expect(await run({ "a.ejs": text })).toEqual({ a: text });
});

test("regions keep their text as they move, and a new one starts with the template's", async () => {
  const { write, contents } = await edited();
  await write({ a: `${region("new", "n\n")}${region("y", "other\n")}two\n${region("x")}` });
  expect(contents()["out/a"]).toBe(`${region("new", "n\n")}${region("y")}two\n${region("x", MINE)}`);
});

test("a file that is edited only in a region is up to date", async () => {
  const report = await (await edited()).write({ a: `one\n${region("x")}${region("y")}` });
  expect(report).toEqual({ written: [], unchanged: ["a"], removed: [] });
});

test("bytes that are no UTF-8 stay, and so do a checkout's line ends", async () => {
  const { write, at } = scene();
  const crlf = (text) => Buffer.from(text.replaceAll("\n", "\r\n"), "latin1");
  await write({ a: `ü\n${region("x")}` });
  writeFileSync(at("out/a"), crlf(`\xef\xbb\xbf\xc3\xbc\n${region("x", "caf\xe9\n")}`));
  await write({ a: `ü2\n${region("x")}` });
  expect(readFileSync(at("out/a"))).toEqual(crlf(`\xc3\xbc2\n${region("x", "caf\xe9\n")}`));
});

test.each([
  ["its region", { a: region("y") }, "is no longer generated"],
  ["its file", { b: "b" }, "is in a file that is no longer generated"],
])("text that would vanish with %s stops the run", async (_, files, why) => {
  const { write, refusal, contents } = await edited();
  expect(await refusal(files)).toEqual(["refused-write"]);
  expect(await failureOf(() => write(files))).toMatchObject([
    { message: `The protected region 'x' ${why}, and its text would be lost.`, at: { line: 2 } },
  ]);
  await write(files, { force: true });
  expect(Object.values(contents())).toEqual(Object.values(files));
});

test("a region that still holds what it started with may go", async () => {
  const { write, contents } = await edited();
  await write({ a: `two\n${region("x")}${region("y", "other\n")}` });
  await write({ a: region("x") });
  expect(contents()["out/a"]).toBe(region("x", MINE));
});

test("an edit outside is refused, and force keeps the regions", async () => {
  const { write, refusal, at, contents } = await edited();
  writeFileSync(at("out/a"), `changed\n${region("x", MINE)}`);
  expect(await refusal({ a: region("x") })).toEqual(["refused-write"]);
  await write({ a: region("x") }, { force: true });
  expect(contents()["out/a"]).toBe(region("x", MINE));
});

test.each([{}, { force: true }])("a marker that was deleted by hand is named, with %j", async (options) => {
  const { write, at } = await edited();
  writeFileSync(at("out/a"), `one\n  // mdd:begin x\n${MINE}${region("y")}`);
  expect(await failureOf(() => write({ a: region("x") }, options))).toMatchObject([
    { message: "The protected region 'x' has no mdd:end.", at: { line: 2 } },
  ]);
});

test.each([
  ["\n// mdd:begin x\n", "The protected region 'x' has no mdd:end. It would be line 2 of 'b'."],
  ["// mdd:end\n", "This mdd:end closes no protected region. It would be line 1 of 'b'."],
  ["/* mdd:begin */\n", "A protected region needs a name after mdd:begin. It would be line 1 of 'b'."],
  [region("x") + region("x"), "Two protected regions are named 'x'. It would be line 4 of 'b'."],
])("a template cannot give %j", async (text, fault) => {
  expect(await faults({ "a.ejs": `<% file("b", () => { %>\n${text}<% }) %>` })).toEqual([`t/a.ejs:1:4 ${fault}`]);
});
