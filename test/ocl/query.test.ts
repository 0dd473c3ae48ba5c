import { expect, test } from "vitest";
import { query } from "../../src/core.js";
import { Inquirer } from "../../src/workspace/index.js";
import { folderWith } from "../support/cli.js";
import { failureOf } from "../support/workspace.js";
import { openShop, SHOP, STOCK } from "./shop.js";

const shop = (files = {}) => folderWith({ "shop.emf": SHOP, "stock.xmi": STOCK, ...files });

test("query gives plain values, and takes variables", async () => {
  const model = await openShop();
  const text = "items->select(name = wanted)->collect(i | Tuple{item = i, colour = i.colour, cost = i.cost})";
  const [row] = query(model, text, { variables: { wanted: "Anon" } });
  expect(row).toEqual({ item: model.root.items[1], colour: "green", cost: 0.2 });
  expect(query(model.root.items[0], "copies")).toBe(9007199254740993n);
  expect(await failureOf(() => query(null, "1 / 0"))).toMatchObject([{ code: "invalid-value", severity: "error" }]);
});

test.each([
  ["", "items", "pages"],
  ["items->", "forAll(", "name"],
  ["items->select(i | i.", "cost", "items"],
  ["items->selectByKind(Book)->exists(", "pages", "size("],
  ["Colour::", "green", "Book"],
])("after '%s' it offers %s and not %s", async (text, offered, absent) => {
  const names = new Inquirer((await openShop()).root, undefined).completions(text);
  expect(names).toContain(offered);
  expect(names).not.toContain(absent);
});

test("-e prints objects with class, name and position, or as JSON", () => {
  const { mdd } = shop();
  expect(mdd(["query", "stock.xmi", "-e", "people"]).stdout).toBe("OrderedSet{Person 'Jane' (stock.xmi:5:3)}\n");
  expect(
    mdd(["query", "stock.xmi", "--json", "-e", "Tuple{p = people, n = Book.allInstances().copies->max()}"]).stdout,
  ).toBe('{"p":[{"eClass":"Person","name":"Jane","file":"stock.xmi","line":5,"column":3}],"n":9007199254740993}\n');
  expect(mdd(["query", "stock.xmi", "-e", "itms"])).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("<query>:1:1: error"),
  });
});

test("each piped line gets one line", () => {
  const { stdout, status } = shop().mdd(["query", "stock.xmi"], "\uFEFFname\r\n\n1 / 0\n1 +\n'a\\nb'\noclType()");
  expect(stdout.split("\n")).toEqual([
    "'Corner'",
    "",
    "invalid",
    "error: Expected an expression, but the text ends.",
    "'a\\nb'",
    "Shop",
    "",
  ]);
  expect(status).toBe(1);
});

test("validate takes --ocl, --no-ocl and the constraints of mdd.json", () => {
  const files = {
    "a.ocl": "context Book inv Long: pages > 0",
    "b.ocl": "context Pen inv Dear: cost > 0",
    "mdd.json": '{ "constraints": ["a.ocl"] }',
  };
  const { mdd } = shop(files);
  expect(mdd(["validate", "stock.xmi", "--ocl", "b.ocl"])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/'Long'.*'Dear'/s),
  });
  expect(mdd(["validate", "stock.xmi", "--no-ocl"]).status).toBe(0);
  expect(mdd(["validate", "stock.xmi", "--ocl", "none.ocl"]).status).toBe(2);
});
