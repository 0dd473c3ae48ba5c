// saxes is the judge: both must accept the same documents, and report the same parts of them.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SourceText } from "../../../src/diagnostics/index.js";
import { scanXml } from "../../../src/formats/xml/scan/scanner.js";
import { mutations, partsBySaxes, partsOf } from "../../support/xml-parts.js";

const numRuns = Number(process.env.MDD_RUNS ?? 600);
const SAMPLE = `<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<!DOCTYPE r SYSTEM "a>b">
<!-- first <b> -->
<r xmlns:é="u" a="1 &lt; 2&#10;" b='"\t\r\n' é:ü = "😀">
  <k/>text &amp; ]] &#x1F600;\r\n<![CDATA[ <k> ]] ]]><?do  this ? ?>
  <k.2 long="${"x".repeat(30)}"></k.2 ><?bare?>
</r>
`;

describe("the same as saxes", () => {
  test.each([
    SAMPLE,
    SAMPLE.replace('"a>b"', `"a" [<!-- ] ' --><?p ]>?><!ELEMENT r ANY>]`),
    SAMPLE.replace("1.0", "1.1").replace("text", "a\x85b\u2028c\r\x85&#1;"),
  ])("sample %#", (text) => {
    expect(partsOf(text)).toEqual(partsBySaxes(text));
    expect(partsOf(text)?.length).toBeGreaterThan(15);
  });

  test.each([SAMPLE, SAMPLE.replace("1.0", "1.1")])("mutations of sample %#, whole and cut at every '<'", (sample) => {
    const agrees = (text) => {
      // saxes lets these stand in the declaration of XML 1.1, which forbids it.
      fc.pre(!/^[^>]*[\x85\u2028]/.test(text));
      const parts = partsBySaxes(text);
      expect(partsOf(text)).toEqual(parts);
      expect(partsOf(text, text.split(/(?<=\S\s*)(?=<)/))).toEqual(parts);
    };
    fc.assert(fc.property(mutations(sample), agrees), { seed: 6, numRuns });
  });
});

test.each([
  ["<a b=1/>", "1:6", "the value of 'b' in quotes"],
  ["<a b/>", "1:5", "'=' and a value after 'b'"],
  ['<a b="1"c="2"/>', "1:9", "a space or the end of <a>"],
  ['<a b="1" b="2"/>', "1:10", "'b' is given twice"],
  [`<a ${Array.from({ length: 20 }, (_, at) => `b${at % 19}=""`).join("\n")}/>`, "20:1", "'b0' is given twice"],
  ['<a b="1>\n<c/></a>', "2:1", "A '<' is not allowed"],
  ["<a>1 < 2</a>", "1:7", "the name of an element"],
  ["<a>\x01</a>", "1:4", "U+0001"],
  ["<a>&#0;</a>", "1:4", "no character"],
  ["<a>]]></a>", "1:4", "not allowed in text"],
  ["<a><!-- - -- --></a>", "1:11", "within a comment"],
  ["<a/><b/>", "1:5", "one root element"],
  ["<a/>\nx", "2:1", "outside the root"],
  ["<a/></a>", "1:5", "closes no element"],
  ["<a>\n<b c='1", "2:8", "before <a> of line 1 is closed"],
  ["<!-- a -->", "1:11", "before its root element"],
  ['<!-- a --><?xml version="1.0"?><a/>', "1:11", "must stand first"],
  ['<?xml encoding="UTF-8"?><a/>', "1:7", 'version="1.0"'],
])("%j is refused at %s", (text, place, words) => {
  const scan = () => scanXml(new SourceText("a.xml", text), { open() {}, close() {} });
  expect(scan).toThrow(`a.xml:${place}: `);
  expect(scan).toThrow(words);
});
