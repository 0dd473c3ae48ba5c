// Models of the shapes that make simple algorithms quadratic. Each `prepare` writes its files, and gives the command.
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { libraryLines, seeded, XMI } from "./library.js";
import { build, mdd, run, scratch, writeLines } from "./measure.js";

const CONVERT = mdd("convert model.xmi -m graph.ecore -o copy.xmi");
const times = (count, line) => Array.from({ length: count }, (_, at) => line(at));

function writeGraph(lines, name = "model.xmi") {
  writeLines(name, [`<g:Node ${XMI} xmlns:g="urn:bench:graph">`, ...lines, "</g:Node>"]);
}

/** `attributesOf` is given a child's number and that of any other. */
function children(attributesOf, command = CONVERT) {
  return (size) => {
    const below = seeded();
    writeGraph(times(size, (at) => `  <children ${attributesOf(at, below(size))}/>`));
    return command;
  };
}

function freshFolder(name) {
  rmSync(join(scratch, name), { recursive: true, force: true });
  mkdirSync(join(scratch, name));
}

function nested(size) {
  writeGraph([
    ...times(size, (at) => `<children xmi:id="n${at}" friend="n${size - 1 - at}">`),
    "</children>".repeat(size),
  ]);
  return CONVERT;
}

function smallFiles(size) {
  freshFolder("files");
  for (let file = 0; file < size; file++) {
    const link = `<friend href="${(file + 1) % size}.xmi#//@children.0"/>`;
    writeGraph(
      times(10, (at) => `  <children label="c${at}">${link}</children>`),
      `files/${file}.xmi`,
    );
  }
  return mdd("validate files -m graph.ecore");
}

/** UML has about 250 classes and 750 features, and a class has up to some 20 supertypes. */
function largeMetamodel(size) {
  const below = seeded();
  const classes = times(size, (at) => {
    const supertypes = new Set(at > 3 ? [Math.floor(at / 2), Math.floor(at / 5)] : []);
    const head = `class C${at}${supertypes.size > 0 ? ` extends ${Array.from(supertypes, (one) => `C${one}`)}` : ""}`;
    return `${head} { attr String a${at}; ref C${below(size)}[*] r${at}; val C${below(size)}[*] v${at}; op int o${at}(); }`;
  });
  writeLines("large.emf", ['@namespace(uri="urn:bench:large", prefix="l")', "package large;", ...classes]);
  run(mdd("convert large.emf -o large.ecore"));
  const instances = times(size, (at) => `  <l:C${at} a${at}="x"/>`);
  writeLines("model.xmi", [`<xmi:XMI ${XMI} xmlns:l="urn:bench:large">`, ...instances, "</xmi:XMI>"]);
  return mdd("validate large.ecore model.xmi");
}

function json(size) {
  writeLines("model.xmi", libraryLines(size));
  run(mdd("convert model.xmi -m library.ecore -o model.json"));
  return mdd("convert model.json -m library.ecore -o copy.json");
}

function orders(call) {
  return (size) => {
    const lines = times(
      size,
      (at) => `  <order code="o${at}"><item>Item ${at}</item><quantity>${at % 9}</quantity></order>`,
    );
    writeLines("orders.xml", ['<orders xmlns="urn:bench:orders">', ...lines, "</orders>"]);
    return mdd(call);
  };
}

function manyFiles(size) {
  for (const folder of ["template", "generated"]) freshFolder(folder);
  writeLines("template/index.txt.ejs", [
    '<% for (const { label } of root.children) file(label + ".txt", () => { %>This is <%= label %>.<% }) %>',
  ]);
  return children(labelled, mdd("generate model.xmi -m graph.ecore --template ./template -o generated"))(size);
}

const labelled = (at) => `label="c${at}"`;
const emptyList = [process.execPath, "empty-list.mjs", new URL("index.js", build).href];

export const SHAPES = [
  ["children in one list", 500_000, children((at, other) => `${labelled(at)} friend="//@children.${other}"`)],
  ["opposite links of one object", 500_000, children(() => 'hub="/"')],
  ["a chain of links", 100_000, children((at) => (at > 0 ? `previous="//@children.${at - 1}"` : ""))],
  ["a chain of containers", 100_000, nested],
  ["links by `xmi:id`", 500_000, children((at, other) => `xmi:id="_id${at}" friend="_id${other}"`)],
  ["links by name", 500_000, children((at, other) => `xsi:type="g:Named" name="n${at}" friend="n${other}"`)],
  ["small linked files, validated", 2000, smallFiles],
  ["classes of a metamodel, validated", 1000, largeMetamodel],
  ["JSON in and out", 500_000, json],
  ["orders in an XSD document", 200_000, orders("convert orders.xml -m orders.xsd -o copy.xml")],
  ["the same, validated", 200_000, orders("validate orders.xml -m orders.xsd")],
  ["children removed one by one", 500_000, children(labelled, emptyList)],
  ["files from one template", 10_000, manyFiles],
];
