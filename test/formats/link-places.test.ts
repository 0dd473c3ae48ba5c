import { expect, test } from "vitest";
import { validate } from "../../src/core.js";
import { treeWorkspace, treeXml } from "../support/tree.js";
import { brief, failureOf } from "../support/workspace.js";

test.each([1, 2000])("a broken link that is an element is reported there, after %i good ones", async (good) => {
  const { parse } = await treeWorkspace({ "b.xmi": treeXml() });
  const after = (href: string, broken: string) =>
    `${`<twice href="${href}"/>\n`.repeat(good)}<twice href="${broken}"/>${`\n<twice href="${href}"/>`.repeat(good)}`;
  expect(brief(await failureOf(() => parse("", after("#/", "#gone"))))).toEqual([`${good + 2}:1 broken-link`]);
  expect(brief(validate(parse("", after("b.xmi#/", "b.xmi#gone"), "c.xmi")))).toEqual([
    `${good + 2}:1 unresolved-link`,
  ]);
});
