import { expect, test } from "vitest";
import { AWKWARD, generated, SHOP } from "./support.js";

test("a page has each class's facts, its OCL and the diagram", async () => {
  const files = await generated("docs", SHOP);
  expect(files["README.md"]).toContain(`### Item

Anything that is for sale.

- Abstract
- Extended by [Book](#book), [Voucher](#voucher)
- Contained in [Shop](#shop-1).\`items\`

| Feature | Type | Count | Notes |
| --- | --- | --- | --- |
| \`title\` | EString | 0..1 |  |
`);
  expect(files["README.md"]).toContain("Value of `worth`:\n\n```ocl\nitems.price->sum()\n```\n");
  expect(files["README.md"]).toContain("\n\n![Class diagram of shop](diagrams/shop.svg)\n\n");
  expect(files["README.md"]).not.toContain("\n\n\n");
  expect(files["diagrams/shop.svg"]).toMatch(/^<svg.*>Voucher</s);
});

test("text stays text, and every link leads somewhere", async () => {
  const files = await generated("docs", AWKWARD);
  expect(files["README.md"]).toContain("Ends \\*/ here, \\\\u000a \\<script\\>");
  const headings = (page: string) => Array.from(files[page].matchAll(/^#+ (.*)/gm), ([, name]) => name.toLowerCase());
  const links = Object.keys(files)
    .filter((path) => path.endsWith(".md"))
    .flatMap((page) =>
      Array.from(files[page].matchAll(/(?<!\\)\]\(([^#)]*)#?(.*?)\)/g), ([, to, anchor]) => [to || page, anchor]),
    );
  expect(links.length).toBeGreaterThan(50);
  for (const [page, anchor] of links) {
    expect(files).toHaveProperty([page]);
    if (anchor) expect(headings(page)).toContain(decodeURI(anchor).replace(/-\d$/, ""));
  }
});

test("in a large package each class has its own diagram", async () => {
  const classes = Array.from({ length: 61 }, (_, index) => `class C${index} {}`);
  const files = await generated("docs", { "big.emf": `package big; ${classes.join(" ")}` });
  expect(files).not.toHaveProperty(["diagrams/big.svg"]);
  expect(files["diagrams/big-c60.svg"]).toContain(">C60<");
});
