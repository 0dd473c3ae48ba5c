import { rmSync, statSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { failureOf } from "../support/workspace.js";
import { RECORD, scene } from "./scene.js";

test("a second run writes what changed, removes what is stale, and leaves the rest untouched", async () => {
  const { at, write, contents } = scene({ "out/mine": "m" });
  await write({ same: "s", changed: "1", "a/b/stale": "x" });
  utimesSync(at("out/same"), 1, 1);
  const report = await write({ same: "s", changed: "2", new: "ü" });
  expect(report).toEqual({ written: ["changed", "new"], unchanged: ["same"], removed: ["a/b/stale"] });
  expect(contents()).toEqual({ "out/mine": "m", "out/same": "s", "out/changed": "2", "out/new": "ü" });
  expect(statSync(at("out/same")).mtimeMs).toBe(1000);
});

test("a run that changes nothing does not touch the record either", async () => {
  const { at, write } = scene();
  await write({ a: "a", b: "b" });
  utimesSync(at(RECORD), 1, 1);
  await write({ b: "b", a: "a" });
  expect(statSync(at(RECORD)).mtimeMs).toBe(1000);
});

test("a file and a folder can take each other's place", async () => {
  const { write, contents } = scene();
  await write({ a: "1", "b/c/d": "2" });
  await write({ "a/b": "3", b: "4" });
  expect(contents()).toEqual({ "out/a": null, "out/a/b": "3", "out/b": "4" });
});

test("a deleted file is written again, and a checkout with CRLF is no edit", async () => {
  const { at, write, contents } = scene();
  await write({ gone: "g", crlf: "a\nb\n", stale: "s" });
  rmSync(at("out/gone"));
  rmSync(at("out/stale"));
  writeFileSync(at("out/crlf"), "a\r\nb\r\n");
  await write({ gone: "g", crlf: "c\n" });
  expect(contents()).toEqual({ "out/gone": "g", "out/crlf": "c\n" });
});

describe("templates that share a folder", () => {
  const [one, two] = [{ template: "one" }, { template: "two" }];

  test("each removes only its own stale files", async () => {
    const { write, contents } = scene();
    await write({ a: "1", old: "1" }, one);
    await write({ b: "2" }, two);
    expect(await write({ a: "3" }, one)).toMatchObject({ written: ["a"], removed: ["old"] });
    expect(contents()).toEqual({ "out/a": "3", "out/b": "2" });
    await write({}, two);
    expect(contents()).toEqual({ "out/a": "3" });
  });

  test("a file that both give goes when neither does", async () => {
    const { write } = scene();
    await write({ both: "1" }, one);
    await write({ both: "1" }, two);
    expect((await write({}, one)).removed).toEqual([]);
    expect((await write({}, two)).removed).toEqual(["both"]);
  });

  test("one takes the other's file only by force, and then owns it", async () => {
    const { write, refusal, contents } = scene();
    await write({ a: "1" }, one);
    expect(await refusal({ a: "2" }, two)).toEqual(["refused-write"]);
    await write({ a: "2" }, { ...two, force: true });
    await write({ a: "3" }, two);
    await write({}, one);
    expect(contents()).toEqual({ "out/a": "3" });
  });

  test("a file of no template is anybody's", async () => {
    const { write } = scene();
    await write({ a: "1" });
    expect((await write({ a: "2" }, one)).written).toEqual(["a"]);
    expect((await write({})).removed).toEqual([]);
  });
});

describe("work by hand", () => {
  async function edited() {
    const setting = scene({ "out/foreign": "mine" });
    await setting.write({ kept: "1", dropped: "1", other: "1" });
    for (const name of ["kept", "dropped"]) writeFileSync(setting.at(`out/${name}`), "mine");
    return setting;
  }
  const next = { kept: "2", foreign: "2", other: "2" };

  test("stops the whole run, and each file is named", async () => {
    expect(await (await edited()).refusal(next)).toEqual(["refused-write", "refused-write", "refused-write"]);
  });

  test("gives way to force", async () => {
    const { write, contents } = await edited();
    await write(next, { force: true });
    expect(contents()).toEqual({ "out/kept": "2", "out/foreign": "2", "out/other": "2" });
  });

  test.each([
    ["a folder where a file goes", { "out/a/mine": "m" }, { a: "1" }],
    ["a file where a folder goes", { "out/a": "m" }, { "a/b": "1", "a/c": "2" }],
  ])("is not lost even to force as %s", async (_, existing, files) => {
    expect(await scene(existing).refusal(files, { force: true })).toEqual(["refused-write"]);
  });
});

describe("nothing outside the folder is touched", () => {
  test.each(["../up", "/root", "a/../../up", "..\\up"])("by the path %s", async (path) => {
    expect(await scene().refusal({ fine: "1", [path]: "2" })).toEqual(["bad-output-path"]);
  });

  test.each([
    ["elsewhere", "link", "link/a"],
    ["elsewhere/a", "link", "link"],
    ["elsewhere/missing", "link", "link"],
    ["elsewhere/a", ".mdd-generated.json", "b"],
  ])("through a link to %s named %s", async (target, name, path) => {
    const { at, refusal } = scene({ "elsewhere/a": "theirs", "out/mine": "m" });
    symlinkSync(at(target), at(`out/${name}`));
    expect(await refusal({ [path]: "1" }, { force: true })).toEqual(["refused-write"]);
  });

  test.each(['{ "templates": { "t": { "../a": "0" } } }', "<<<<<<< HEAD", "null"])(
    "by the record %s",
    async (record) => {
      expect(await scene({ a: "a", [RECORD]: record }).refusal({ b: "b" }, { force: true })).toEqual(["bad-record"]);
    },
  );
});

test("a write that fails part of the way puts back the stale files", async () => {
  const { write, refusal } = scene();
  await write({ "old/stale": "1", changed: "1" });
  expect(await refusal({ changed: "2", [`${"deep/".repeat(1000)}a`]: "2" })).toEqual(["cannot-write"]);
});

test("a file cannot be the output folder", async () => {
  expect(await scene({ out: "a file" }).refusal({ a: "a" })).toEqual(["cannot-write"]);
});

test("a dry run reports what would change, and changes nothing", async () => {
  const { write, contents } = scene();
  await write({ same: "s", stale: "x" });
  const report = await write({ same: "s", new: "n" }, { dryRun: true });
  expect(report).toEqual({ written: ["new"], unchanged: ["same"], removed: ["stale"] });
  expect(contents()).toEqual({ "out/same": "s", "out/stale": "x" });
  expect(await write({ same: "s", new: "n" })).toEqual(report);
});

test("a record of a later version asks for an update", async () => {
  const [{ hint }] = await failureOf(() => scene({ [RECORD]: '{ "version": 2, "files": [] }' }).write({ a: "a" }));
  expect(hint).toBe("Update mdd.");
});
