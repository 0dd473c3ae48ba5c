// A tag that is spelt like an earlier one takes a quicker way, unless its values are in single quotes.
import fc from "fast-check";
import { expect, test } from "vitest";
import { treeWorkspace } from "../../support/tree.js";
import { mutations, partsBySaxes, partsOf } from "../../support/xml-parts.js";

const SOUND = [
  '<kids s="a" n="1"/>',
  '<kids s="é &amp; b"\n n="2"><kids s="" n="3"/></kids>',
  '<kids xsi:type="t:Leaf" numbers="1 2"/>',
  '<kids xsi:type="t:Node" numbers="3"/>',
  '<kids xmi:type="t:Leaf" note="kept"/>',
  '<kids xmi:id="a" idols="//@kids.0"/>',
  '<kids ref="//@kids.0" refs="//@kids.0 /"/>',
  '<shapes xsi:type="t:Circle"/>',
  '<shapes xsi:type="t:Square"/>',
  '<keyed name="k"/>',
  "<!-- remark -->",
];
const FAULTY = [
  '<kids s="a" n="x"/>',
  '<kids s="a" m="1"/>',
  '<kids s="a" s="b"/>',
  '<kids s="&" n="1"/>',
  '<kids ref="//@kids.99" refs="//@keyed.0"/>',
  '<shapes xsi:type="t:Leaf"/>',
  '<keyed name="k"><kids s="a" n="1"/></keyed>',
  '<kids xmlns:t="urn:none"><shapes xsi:type="t:Circle"/></kids>',
];

test.each([
  ["sound", SOUND],
  ["faulty", [...SOUND, ...FAULTY]],
])("repeated %s tags mean what they mean alone", async (kind, tags) => {
  const { parse } = await treeWorkspace();
  const outcome = (children: string) => {
    try {
      const model = parse("", `<kids/>\n${children}`);
      return [model.toText(), model.root.eAllContents().map((object) => object.ePosition().line)];
    } catch (problem: any) {
      if (kind === "sound") throw problem;
      return problem.diagnostics.map(({ message, at }) => [message, at.line, at.column]);
    }
  };
  const lists = fc.array(fc.constantFrom(...tags), { minLength: 10, maxLength: 60, size: "max" });
  const agree = (list: string[]) => {
    const children = list.join("\n");
    expect(outcome(children)).toEqual(outcome(children.replaceAll('"', "'")));
  };
  fc.assert(fc.property(lists, agree), { seed: 6, numRuns: 40 });
});

test("mutations of repeated tags are read as saxes reads them", () => {
  const sample = `<r>${'<k a="1" bb="é"/><k a="&lt;" ><kk a="2"\tc="\'"/></k>'.repeat(4)}</r>`;
  const agrees = (text: string) => void expect(partsOf(text)).toEqual(partsBySaxes(text));
  fc.assert(fc.property(mutations(sample), agrees), { seed: 6, numRuns: Number(process.env.MDD_RUNS ?? 600) });
});

test("many links keep their order and their targets", async () => {
  const { parse } = await treeWorkspace();
  const places = Array.from({ length: 300 }, (_, at) => (at * 7) % 300);
  const path = (at: number) => `//@kids.${at}/@${at % 2 ? "one" : "kids.0"}`;
  const kids = places.map((to, at) => `<kids ref="${path(to)}"><kids n="${at}"/><one n="${-at}"/></kids>`);
  const model = parse("", kids.join("\n"));
  expect(model.root.kids.map(({ ref }) => ref.n)).toEqual(places.map((to) => (to % 2 ? -to : to)));
  model.root.kids.splice(0, 0, model.root.eClass().create());
  const saved = [...model.toText().matchAll(/ ref="\/\/@kids\.(\d+)/g)].map((match) => Number(match[1]));
  expect(saved).toEqual(places.map((to) => to + 1));
});
