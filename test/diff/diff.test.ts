import { describe, expect, test } from "vitest";
import { copy, diff, formatDiff, Workspace } from "../../src/index.js";
import { workspaceWith } from "../support/workspace.js";

const LIBRARY = `@namespace(uri="urn:library", prefix="lib")
package library;

class Library {
  attr String name;
  val Shelf[*] shelves;
  val Writer[*] writers;
  val Step[*] steps;
  !ordered val Writer[*] guests;
}

class Shelf {
  attr String name;
  val Book[*] books;
}

class Book {
  attr String title;
  attr int pages = 100;
  attr String blurb;
  attr String[*] tags;
  ref Writer#books author;
  ref Book[*] cites;
}

class Atlas extends Book {
  attr int maps;
}

class Writer {
  attr String name;
  ref Book[*]#author books;
}

class Step {
  attr int size;
  ref Writer by;
}
`;

const CITY = `<lib:Library xmlns:lib="urn:library" xmlns:xmi="http://www.omg.org/XMI" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" name="City">
  <shelves name="Novels">
    <books title="Emma" pages="474" author="//@writers.0"><tags>old</tags><tags>long</tags></books>
    <books title="Persuasion" pages="249" author="//@writers.0" cites="//@shelves.0/@books.0"/>
    <books title="Ulysses" pages="730" author="//@writers.1" cites="//@shelves.0/@books.1"/>
  </shelves>
  <shelves name="Returns"/>
  <writers name="Austen"/>
  <writers name="Joyce"/>
  <steps size="1"/><steps size="2"/><steps size="1"/><steps by="//@writers.0"/><steps by="//@writers.1"/>
  <guests name="Ann"/><guests name="Bo"/>
</lib:Library>`;

/** The model, and a copy that `edit` has changed and that was saved and read again. */
async function versions(edit: (library) => unknown, text = CITY) {
  const workspace = workspaceWith({ "library.emf": LIBRARY, "old.xml": text });
  const before = await workspace.load("old.xml");
  const draft = workspace.create("draft.xml", [copy(before.root)]);
  const make = (name, values) => before.root.eClass().ePackage.getEClassifier(name).create(values);
  edit({ ...Object.fromEntries(draft.all().map((one) => [one.title ?? one.name, one])), make });
  return [before, workspace.parse(draft.toText(), { name: "new.xml" })] as const;
}

const messages = ([before, after]) => diff(before, after).map(({ message }) => message);

describe("reports what a person did", () => {
  test.each<[string, (parts) => unknown, string[]]>([
    ["nothing", () => {}, []],
    ["a value", ({ Emma }) => (Emma.pages = 475), ["Changed pages of Book 'Emma' in Shelf 'Novels'."]],
    ["a rename", ({ Austen }) => (Austen.name = "Jane"), ["Renamed Writer 'Austen' to 'Jane'."]],
    ["the root renamed", ({ City }) => (City.name = "Town"), ["Renamed Library 'City' to 'Town'."]],
    ["a container renamed", ({ Novels }) => (Novels.name = "Fiction"), ["Renamed Shelf 'Novels' to 'Fiction'."]],
    [
      "an insertion, which shifts every path, with a link that has an opposite",
      ({ Novels, Joyce, make }) => Novels.books.unshift(make("Book", { title: "Dubliners", author: Joyce })),
      ["Added Book 'Dubliners' to books of Shelf 'Novels'."],
    ],
    [
      "a move to another container",
      ({ Returns, Emma }) => Returns.books.push(Emma),
      ["Moved Book 'Emma' in Shelf 'Novels' to books of Shelf 'Returns'."],
    ],
    [
      "a move within a list",
      ({ Novels, Emma, Persuasion, Ulysses }) => (Novels.books = [Persuasion, Ulysses, Emma]),
      ["Moved Book 'Emma' in Shelf 'Novels' from place 1 to 3 in books."],
    ],
    [
      "a move into a new container",
      ({ City, Ulysses, make }) => City.shelves.push(make("Shelf", { name: "Modern", books: [Ulysses] })),
      [
        "Added Shelf 'Modern' to shelves of Library 'City', with 1 object in it.",
        "Moved Book 'Ulysses' in Shelf 'Novels' to books of Shelf 'Modern'.",
      ],
    ],
    [
      "a move and a rename",
      ({ Returns, Emma }) => Returns.books.push(Object.assign(Emma, { title: "Emma II" })),
      [
        "Renamed Book 'Emma' in Shelf 'Novels' to 'Emma II'.",
        "Moved Book 'Emma' in Shelf 'Novels' to books of Shelf 'Returns'.",
      ],
    ],
    [
      "one end of a two-way link",
      ({ Emma, Joyce }) => (Emma.author = Joyce),
      ["Changed author of Book 'Emma' in Shelf 'Novels'."],
    ],
    ["the order of values", ({ Emma }) => Emma.tags.reverse(), ["Reordered tags of Book 'Emma' in Shelf 'Novels'."]],
    ["the order of an unordered list", ({ City }) => City.guests.reverse(), []],
    [
      "the first of two twins without names",
      ({ City }) => City.steps.shift(),
      ["Deleted Step from steps of Library 'City'."],
    ],
    ["an object without a name", ({ City }) => (City.steps[1].size = 7), ["Changed size of Step."]],
    [
      "one that only its link tells apart",
      ({ City }) => City.steps.splice(3, 1),
      ["Deleted Step from steps of Library 'City'."],
    ],
    [
      "one thing deleted, and an unlike one added",
      ({ City, Returns, make }) => {
        City.shelves.unshift(make("Shelf", { name: "Poetry" }));
        City.shelves.splice(City.shelves.indexOf(Returns), 1);
      },
      ["Added Shelf 'Poetry' to shelves of Library 'City'.", "Deleted Shelf 'Returns' from shelves of Library 'City'."],
    ],
  ])("%s", async (_, edit, expected) => {
    expect(messages(await versions(edit))).toEqual(expected);
  });
});

async function edited(change: (text: string) => string, text = CITY) {
  const workspace = workspaceWith({ "library.emf": LIBRARY, "old.xml": text, "new.xml": change(text) });
  return [await workspace.load("old.xml"), await workspace.load("new.xml")] as const;
}

test("a deletion takes its links with it", async () => {
  const [before, after] = await edited((text) => text.replace(/<books title="Ulysses".*/, ""));
  const [only, ...rest] = diff(before, after);
  expect([only.kind, only.before.object.title, rest]).toEqual(["delete", "Ulysses", []]);
  expect(only.implied.map(({ message }) => message)).toEqual(["Changed books of Writer 'Joyce'."]);
});

test("an ID outweighs names", async () => {
  const text = CITY.replace(
    '<shelves name="Returns"/>',
    '<shelves xmi:id="a" name="A"/><shelves xmi:id="b" name="B"/>',
  );
  const swapped = await edited(
    (old) => old.replace('"a" name="A"', '"a" name="B"').replace('"b" name="B"', '"b" name="A"'),
    text,
  );
  expect(messages(swapped)).toEqual(["Renamed Shelf 'A' to 'B'.", "Renamed Shelf 'B' to 'A'."]);
  expect(messages(await edited((old) => old.replaceAll('xmi:id="', 'xmi:id="new'), text))).toEqual([]);
});

test("an object may change its class", async () => {
  expect(
    messages(await edited((text) => text.replace('title="Emma"', 'xsi:type="lib:Atlas" maps="2" title="Emma"'))),
  ).toEqual([
    "Changed the class of Book 'Emma' in Shelf 'Novels' from Book to Atlas.",
    "Set maps of Atlas 'Emma' in Shelf 'Novels'.",
  ]);
});

test("format, layout and spelt-out defaults do not count", async () => {
  const [before] = await versions(() => {});
  const workspace = new Workspace();
  workspace.register(before.root.eClass().ePackage);
  expect(diff(before, workspace.parse(before.toText({ format: "json", defaults: true })))).toEqual([]);
  const metamodel = workspace.parse(LIBRARY, { name: "a.emf" });
  expect(diff(metamodel, workspace.parse(metamodel.toText({ format: "xml" })))).toEqual([]);
  expect(diff(await workspace.load("chess.xml"), await new Workspace().load("chess.game"))).toEqual([]);
});

test("a renamed class is one change, however many links spell its name", () => {
  const parse = (text) => new Workspace().parse(text, { name: "library.emf" });
  expect(messages([parse(LIBRARY), parse(LIBRARY.replaceAll("Book", "Volume"))])).toEqual([
    "Renamed class 'Book' to 'Volume'.",
  ]);
});

test("models of two versions of a metamodel compare by names", async () => {
  const load = (metamodel, text) => workspaceWith({ "library.emf": metamodel, "a.xml": text }).load("a.xml");
  const newer = await load(
    LIBRARY.replace("class Shelf {", "class Shelf { attr int floor;"),
    CITY.replace('"Returns"', '"Returns" floor="2"'),
  );
  expect(messages([await load(LIBRARY, CITY), newer])).toEqual(["Set floor of Shelf 'Returns'."]);
});

test("links into other files are the same if they lead to one place", async () => {
  const citing = (href) =>
    CITY.replace(
      '<shelves name="Returns"/>',
      `<shelves name="Returns"><books title="X"><cites href="${href}"/></books></shelves>`,
    );
  const workspace = workspaceWith({
    "library.emf": LIBRARY,
    "other.xml": CITY,
    "a.xml": citing("other.xml#//@shelves.0/@books.0"),
    "sub/same.xml": citing("../other.xml#//@shelves.0/@books.0"),
    "moved.xml": citing("other.xml#//@shelves.0/@books.1"),
  });
  const against = async (path) => messages([await workspace.load("a.xml"), await workspace.load(path)]);
  expect(await against("sub/same.xml")).toEqual([]);
  expect(await against("moved.xml")).toEqual(["Changed cites of Book 'X' in Shelf 'Returns'."]);
});

test("mixed content compares by text, elements and their order, but not by comments", async () => {
  const schema = `<schema xmlns="http://www.w3.org/2001/XMLSchema" targetNamespace="urn:p" elementFormDefault="qualified">
    <element name="p"><complexType mixed="true"><sequence><element name="b" type="string" maxOccurs="unbounded"/></sequence></complexType></element></schema>`;
  const workspace = workspaceWith({ "p.xsd": schema });
  const parse = (inner) => workspace.parse(`<p xmlns="urn:p">${inner}</p>`);
  const features = (inner) => diff(parse("a<b>x</b>"), parse(inner)).map(({ feature }) => feature);
  expect(["a<!-- c --><b>x</b>\n", "A<b>x</b>", "a<b>y</b>", "<b>x</b>a"].map(features)).toEqual([
    [],
    ["text"],
    ["b"],
    ["mixed"],
  ]);
});

test("objects without names that were all edited stay edits, also around a far move", () => {
  const workspace = workspaceWith({ "library.emf": LIBRARY });
  const steps = (sizes) =>
    workspace.parse(
      `<lib:Library xmlns:lib="urn:library">${sizes.map((size) => `<steps size="${size}"/>`).join("")}</lib:Library>`,
    );
  const kinds = diff(steps([9, 1, 2, 3, 4]), steps([5, 6, 7, 8, 9])).map(({ kind }) => kind);
  expect(kinds).toEqual(["add", "change", "change", "change", "delete", "move"]);
  const sizes = Array.from({ length: 20_000 }, (_, at) => at + 1);
  const negated = diff(steps(sizes), steps(sizes.map((size) => -size)));
  expect(negated.filter(({ before, after }) => before?.value !== -after?.value)).toEqual([]);
});

test("deep nesting needs no recursion", () => {
  const workspace = workspaceWith({
    "n.emf": '@namespace(uri="urn:n", prefix="n") package n; class N { attr int x; val N n; }',
  });
  const chain = (x) =>
    workspace.parse(`<n:N xmlns:n="urn:n">${"<n>".repeat(12_000)}<n x="${x}"/>${"</n>".repeat(12_000)}</n:N>`);
  expect(diff(chain(1), chain(2)).map(({ kind, after }) => [kind, after.value])).toEqual([["change", 2]]);
});

test("the text has the places in both files, and only the lines of a long value that differ", async () => {
  const text = CITY.replace('pages="249"', 'pages="249" blurb="One&#xA;Two&#xA;Three"');
  const [before, after] = await edited(
    (old) => `\n${old}`.replace("Two", "2&#xA;Too").replace("<tags>old", "<tags>new"),
    text,
  );
  expect(formatDiff(diff(before, after))).toBe(`Changed tags of Book 'Emma' in Shelf 'Novels'.
  old.xml:3:59 → new.xml:4:59
  - "old"
  + "new"

Changed blurb of Book 'Persuasion' in Shelf 'Novels'.
  old.xml:4:43 → new.xml:5:43
    blurb, from line 2:
  - Two
  + 2
  + Too

2 differences: 2 changed.`);
});
