import { describe, expect, test } from "vitest";
import { validate } from "../../../src/core.js";
import { brief } from "../../support/workspace.js";
import { ECORE, importSchema, outline, restriction, root, schema, spelling } from "./support.js";

const element = (name, more = "") => `<element name="${name}" type="string" ${more}/>`;
const [A, B] = [element("a"), element("b")];

async function packageOf(body, attributes?) {
  const { resource, ePackage } = await importSchema(schema(body, attributes));
  expect(validate(resource)).toEqual([]);
  return ePackage;
}

describe("content", () => {
  test.each([
    [
      "a sequence",
      `<sequence>${A}${element("b", 'minOccurs="0" maxOccurs="unbounded"')}<element name="c" type="int" maxOccurs="3"/></sequence>`,
      ["a: String[1..1]", "b: String[0..*]", "c: Int[1..3]"],
    ],
    ["a choice", `<choice>${A}${B}</choice>`, ["a: String[0..1]", "b: String[0..1]"]],
    [
      "a group that repeats",
      `<choice maxOccurs="unbounded">${A}${B}</choice>`,
      ["group: Map[0..*]", "a: String[0..*] in #group:0", "b: String[0..*] in #group:0"],
    ],
    [
      "all, whose order is kept",
      `<all>${A}${element("b", 'minOccurs="0"')}</all>`,
      ["group: Map[0..*]", "a: String[1..1] in #:group", "b: String[0..1] in #:group"],
    ],
    [
      "one name in two places",
      `<sequence>${A}${B}${A}</sequence>`,
      ["group: Map[0..*]", "a: String[2..2] in #:group", "b: String[1..1] in #:group"],
    ],
    [
      "one name in two branches",
      `<choice><sequence>${A}${B}</sequence><sequence>${B}${A}</sequence></choice>`,
      ["group: Map[0..*]", "a: String[0..1] in #:group", "b: String[0..1] in #:group"],
    ],
    [
      "wildcards",
      '<sequence><any namespace="##other" maxOccurs="unbounded"/></sequence><anyAttribute/>',
      ["any: Map[1..*]", "anyAttribute: Map[0..*]"],
    ],
    [
      "nillable elements",
      '<sequence><element name="a" type="int" nillable="true"/><element name="b" nillable="true"/></sequence>',
      ["a: IntObject[1..1] unsettable", "b: EObject[1..1] unsettable"],
    ],
    [
      "attributes",
      `<attribute name="size" type="double" default="INF"/><attribute name="id" type="ID" use="required"/>
       <attribute name="odd-one" fixed="x"/><attribute ref="xml:lang"/>`,
      [
        "id: ID[1..1] id",
        "lang: LangType[0..1]",
        "oddOne: AnySimpleType[0..1] unsettable = x",
        "size: Double[0..1] unsettable = Infinity",
      ],
    ],
    [
      "simple content",
      '<simpleContent><extension base="decimal"><attribute name="value" type="string"/></extension></simpleContent>',
      ["value: Decimal[0..1]", "value1: String[0..1]"],
    ],
    ["an element that may not occur", `<sequence>${element("a", 'minOccurs="0" maxOccurs="0"')}</sequence>`, []],
  ])("%s", async (_, content, features) => {
    expect(outline((await packageOf(root(content))).getEClassifier("RType"))).toEqual(features);
  });

  test("mixed content is one feature map", async () => {
    const type = (await packageOf(root(`<sequence>${A}</sequence>`, 'mixed="true"'))).getEClassifier("RType");
    expect(outline(type)).toEqual(["mixed: Map[0..*]", "a: String[1..1] derived"]);
    expect(spelling(type)).toEqual({ name: "r_._type", kind: "mixed" });
  });

  test("named groups are written out", async () => {
    const ePackage = await packageOf(`<group name="line-item"><sequence>${A}${B}</sequence></group>
      <attributeGroup name="common"><attribute name="note" type="token"/></attributeGroup>
      ${root('<group ref="t:line-item" maxOccurs="unbounded"/><attributeGroup ref="t:common"/>')}`);
    expect(outline(ePackage.getEClassifier("RType"))).toEqual([
      "lineItem: Map[0..*]",
      "a: String[1..*] in #LineItem:0",
      "b: String[1..*] in #LineItem:0",
      "note: Token[0..1]",
    ]);
  });

  test("a wildcard keeps its namespaces and its processing", async () => {
    const ePackage = await packageOf(
      root('<sequence><any namespace="##local ##targetNamespace urn:x" processContents="lax"/></sequence>'),
    );
    expect(spelling(ePackage.getEClassifier("RType").eStructuralFeatures[0])).toEqual({
      kind: "elementWildcard",
      name: ":0",
      wildcards: "##local ##targetNamespace urn:x",
      processing: "lax",
    });
  });

  test("an extension adds features, and a restriction none", async () => {
    const ePackage = await packageOf(`
      <complexType name="base" abstract="true"><sequence>${element("a", 'minOccurs="0"')}</sequence></complexType>
      <complexType name="more"><complexContent><extension base="t:base"><sequence>${B}</sequence></extension></complexContent></complexType>
      <complexType name="less"><complexContent><restriction base="t:base"><sequence>${A}</sequence></restriction></complexContent></complexType>`);
    const [base, less, more] = ePackage.eClassifiers;
    expect([base.abstract, [...less.eSuperTypes], [...more.eSuperTypes]]).toEqual([true, [base], [base]]);
    expect([outline(less), outline(more)]).toEqual([[], ["b: String[1..1]"]]);
  });

  test("global elements are features of the document root, and substitutes go into a group", async () => {
    const ePackage =
      await packageOf(`${element("shape", 'abstract="true"')}<element name="circle" substitutionGroup="t:shape"/>
      ${root('<sequence><element ref="t:shape" maxOccurs="unbounded"/></sequence>')}`);
    const documentRoot = ePackage.getEClassifier("DocumentRoot");
    expect(outline(ePackage.getEClassifier("RType"))).toEqual([
      "shapeGroup: Map[1..*]",
      "shape: String[1..*] in shape:group",
    ]);
    expect(outline(documentRoot).slice(3)).toEqual([
      "circle: String[0..?] derived",
      "r: RType[0..?] derived",
      "shape: String[0..?] derived",
    ]);
    expect(spelling(documentRoot.getEStructuralFeature("circle")).affiliation).toBe("shape");
  });
});

describe("simple types", () => {
  const XML_TYPE = "http://www.eclipse.org/emf/2003/XMLType#";

  test.each([
    [
      "facets",
      restriction("string", { maxLength: "5", pattern: ["a b", "100%"] }),
      "java.lang.String",
      { baseType: `${XML_TYPE}string`, maxLength: "5", pattern: "a%20b 100%25" },
    ],
    ["a range", restriction("int", { minExclusive: "0" }), "int", { baseType: `${XML_TYPE}int`, minExclusive: "0" }],
    ["a list", '<list itemType="int"/>', "java.util.List", { itemType: `${XML_TYPE}int` }],
    [
      "a union",
      `<union memberTypes="int"><simpleType>${restriction("token", { enumeration: "all" })}</simpleType></union>`,
      "java.lang.Object",
      { memberTypes: `${XML_TYPE}int code_._member_._1` },
    ],
    [
      "a number with a pattern, which is held as text",
      restriction("int", { pattern: "\\d{3}", maxInclusive: "500" }),
      "java.lang.String",
      { baseType: `${XML_TYPE}token`, pattern: "\\d{3}" },
    ],
    [
      "listed decimals, which have many spellings",
      restriction("decimal", { enumeration: ["1.0", "2.5"] }),
      "java.math.BigDecimal",
      { baseType: `${XML_TYPE}decimal`, enumeration: "1.0 2.5" },
    ],
  ])("%s", async (_, body, javaClass, details) => {
    const type = (await packageOf(`<simpleType name="code">${body}</simpleType>`)).getEClassifier("Code");
    expect([type.instanceClassName, spelling(type)]).toEqual([javaClass, { name: "code", ...details }]);
  });

  test("an enumeration gives an enum, and a type that adds null to it", async () => {
    const values = ["in stock", "2nd", "a", "A", "", "a"];
    const ePackage = await packageOf(
      `<simpleType name="state">${restriction("string", { enumeration: values })}</simpleType>`,
    );
    expect(ePackage.eClassifiers.map(({ name }) => name)).toEqual(["State", "StateObject"]);
    expect(ePackage.eClassifiers[0].eLiterals.map(({ name, literal }) => `${name}=${literal}`)).toEqual([
      "inStock=in stock",
      "_2nd=2nd",
      "a=a",
      "A1=A",
      "_=",
    ]);
  });
});

describe("names", () => {
  test.each([
    ["http://www.example.org/shop/order.xsd", "order"],
    ["http://example.com/books/2024/v2", "books"],
    ["urn:acme:MovieDB", "db"],
    ["http://www.example.org", "example"],
  ])("the package of %s is %s", async (namespace, name) => {
    expect(await packageOf("", `targetNamespace="${namespace}"`)).toMatchObject({
      name,
      nsPrefix: name,
      nsURI: namespace,
    });
  });

  test("a schema without a namespace is known by the name of its file", async () => {
    const ePackage = await packageOf(element("a"), "");
    expect([ePackage.name, ePackage.nsURI, spelling(ePackage)]).toEqual(["Main", "main.xsd", { qualified: "false" }]);
  });

  test("a named type keeps its name when anonymous ones want it too", async () => {
    const item = '<element name="item"><complexType/></element>';
    const ePackage = await packageOf(`${item}<complexType name="itemType"><sequence>${item}</sequence></complexType>`);
    expect(ePackage.eClassifiers.map((type) => `${type.name} ${spelling(type).name}`)).toEqual([
      "DocumentRoot ",
      "ItemType itemType",
      "ItemType1 item_._type",
      "ItemType2 item_._1_._type",
    ]);
  });
});

describe("annotations", () => {
  test("documentation, application information and places are kept", async () => {
    const [type] = (
      await packageOf(`<complexType name="Book"><annotation>
        <documentation>A <b>bound</b> one.</documentation><appinfo source="urn:tool">hide</appinfo></annotation>
  <attribute name="title"/></complexType>`)
    ).eClassifiers;
    expect(
      type.eAnnotations.slice(0, 2).map(({ source, details }) => [source, details[0].key, details[0].value]),
    ).toEqual([
      ["http://www.eclipse.org/emf/2002/GenModel", "documentation", "A <b>bound</b> one."],
      ["urn:tool", "appinfo", "hide"],
    ]);
    expect(type.eStructuralFeatures[0].ePosition()).toMatchObject({ file: "main.xsd", line: 4, column: 3 });
  });

  test("ecore: attributes give names, references, opposites and operations", async () => {
    const ePackage = await packageOf(
      `<complexType name="w" ecore:name="Writer">
         <annotation><appinfo source="http://www.eclipse.org/emf/2002/Ecore" ecore:key="operations">
           <operation xmlns="" name="wrote" type="ecore:EBoolean"><parameter name="book" type="t:Book"/></operation>
         </appinfo></annotation>
         <attribute name="books" type="IDREFS" ecore:reference="t:Book" ecore:opposite="author"/>
       </complexType>
       <complexType name="Book">
         <sequence><element name="by" type="anyURI" ecore:name="author" ecore:reference="t:w"/></sequence>
         <attribute name="tags" ecore:many="true"><simpleType><list itemType="token"/></simpleType></attribute>
       </complexType>`,
      `targetNamespace="urn:shop" ${ECORE} ecore:package="org.example.library" ecore:nsPrefix="lib"`,
    );
    const [book, writer] = ["Book", "Writer"].map((name) => ePackage.getEClassifier(name));
    expect([ePackage.name, ePackage.nsPrefix]).toEqual(["library", "lib"]);
    expect([outline(book), outline(writer)]).toEqual([
      ["author: Writer[1..1] link", "tags: Token[0..*]"],
      ["books: Book[0..*] link"],
    ]);
    expect(book.eStructuralFeatures[0].eOpposite).toBe(writer.eStructuralFeatures[0]);
    expect([writer.eOperations[0].eType.name, writer.eOperations[0].eParameters[0].eType]).toEqual(["EBoolean", book]);
  });

  test("a hint that names nothing is a warning", async () => {
    const { resource } = await importSchema(
      schema(
        '<complexType name="Book"><attribute name="a" ecore:reference="t:Bok"/></complexType>',
        `targetNamespace="urn:shop" ${ECORE}`,
      ),
    );
    expect([brief(resource.diagnostics), resource.diagnostics[0].hint]).toEqual([
      ["2:26 xsd-unknown-name"],
      "Did you mean 'Book'?",
    ]);
  });
});
