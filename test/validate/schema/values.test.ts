import { describe, expect, test } from "vitest";
import { MddError, validate } from "../../../src/core.js";
import { importSchema, restriction, schema } from "../../formats/xsd/support.js";
import { workspaceWith } from "../../support/workspace.js";

function accepts(workspace, text) {
  try {
    return validate(workspace.parse(`<r xmlns="urn:shop" xmlns:p="urn:p">${text}</r>`)).length === 0;
  } catch (problem) {
    if (problem instanceof MddError) return false;
    throw problem;
  }
}

const withType = (body) => importSchema(schema(`<element name="r"><simpleType>${body}</simpleType></element>`));

const FACETS = [
  [restriction("string", { minLength: "2", maxLength: "3" }), ["ab", "😀😀😀"], ["a", "abcd"]],
  [restriction("token", { length: "3" }), [" a  b "], ["ab"]],
  [restriction("hexBinary", { length: "2" }), ["0aFF"], ["0a"]],
  [restriction("string", { pattern: ["a+", "b c"] }), ["aa", "b c"], ["ab"]],
  [restriction("int", { minExclusive: "0", maxInclusive: "10" }), ["1", "10"], ["0", "11"]],
  [restriction("integer", { maxExclusive: "9007199254740993" }), ["9007199254740992"], ["9007199254740993"]],
  [
    restriction("decimal", { minInclusive: "-1.5", totalDigits: "3" }),
    ["-1.5", "-1.25", "123"],
    ["-1.51", "-10", "12.34"],
  ],
  [restriction("decimal", { fractionDigits: "1" }), ["1.5"], ["1.55"]],
  [restriction("double", { maxInclusive: "1e3" }), ["1000", "-INF"], ["1001", "INF"]],
  [restriction("date", { minInclusive: "2020-01-01" }), ["2020-01-01", "2021-05-05Z"], ["2019-12-31"]],
  [restriction("duration", { maxInclusive: "P1Y" }), ["P12M", "P364D"], ["P13M"]],
  ['<list itemType="int"/>', ["1 2", ""], ["1 x"]],
  [`<restriction><simpleType><list itemType="token"/></simpleType><length value="2"/></restriction>`, ["a b"], ["a"]],
  [
    `<union memberTypes="date"><simpleType>${restriction("string", { enumeration: "never" })}</simpleType></union>`,
    ["2020-01-01", "never"],
    ["soon"],
  ],
];

describe("with the schema", () => {
  test.each(
    [
      ["boolean", ["1", " false "], ["TRUE", ""]],
      ["decimal", ["-.5", "+1."], ["1e3", "."]],
      ["double", ["1e-3", "NaN", "-INF"], ["1.0d", "Infinity"]],
      ["unsignedByte", ["0", "255"], ["256", "-1", "1.0"]],
      ["negativeInteger", ["-1"], ["0"]],
      ["date", ["2024-02-29", "2000-01-01+14:00"], ["2023-02-29", "1900-02-29", "2024-1-1", "0000-01-01"]],
      ["dateTime", ["2024-01-31T24:00:00", "2024-01-31T12:00:00.5Z"], ["2024-01-31", "2024-01-31T24:00:01"]],
      ["gMonthDay", ["--02-29"], ["--04-31"]],
      ["duration", ["-P1Y", "PT0.5S"], ["P", "P1YT", "P1S"]],
      ["base64Binary", ["YQ==", "YW Jj"], ["YQ=", "YR=="]],
      ["language", ["en-GB"], ["en_GB"]],
      ["NCName", ["é_1"], ["1a", "a:b"]],
      ["NMTOKENS", ["1 a:b"], ["", "a,b"]],
      ["QName", ["p:a", "a"], ["q:a", "p:"]],
      ["anyURI", ["", "../a b#c"], ["%zz", "a#b#c"]],
    ]
      .map(([name, ...texts]) => [restriction(name, {}), ...texts])
      .concat(FACETS, [
        [restriction("decimal", { enumeration: ["1.0"] }), ["1", "1.00"], ["1.1"]],
        [restriction("int", { pattern: "\\d{3}", maxInclusive: "100" }), ["007"], ["7", "101"]],
        [
          restriction("dateTime", { enumeration: "2020-01-01T12:00:00Z" }),
          ["2020-01-01T13:00:00+01:00"],
          ["2020-01-01T12:00:00"],
        ],
      ]),
  )("%s", async (body, valid, invalid) => {
    const { workspace } = await withType(body);
    expect([...valid, ...invalid].filter((text) => accepts(workspace, text))).toEqual(valid);
  });
});

describe("with the annotations of a saved metamodel", () => {
  test.each(FACETS)("%s", async (body, valid, invalid) => {
    const workspace = workspaceWith({ "shop.ecore": (await withType(body)).resource.toText() });
    expect([...valid, ...invalid].filter((text) => accepts(workspace, text))).toEqual(valid);
  });

  test("a data type that names no base has facets too, and may rest on itself", async () => {
    const workspace = workspaceWith({
      "shop.emf": `@namespace(uri="urn:shop", prefix="s") package shop;
        @ExtendedMetaData(maxInclusive="5", baseType="Stars") datatype Stars : int;
        class Review { attr Stars[*] stars; }`,
    });
    const problems = validate(workspace.parse('<s:Review xmlns:s="urn:shop" stars="5 6"/>'));
    expect(problems.map(({ message }) => message)).toEqual(["'6' is no value for 'stars': expected at most 5."]);
  });
});
