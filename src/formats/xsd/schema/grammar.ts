// What may stand where in a schema file, so that a slip of the keyboard is reported and does not pass for nothing.
import {
  type Diagnostic,
  didYouMean,
  error,
  type Position,
  quote,
  quoteList,
  warning,
} from "../../../diagnostics/index.js";
import { XML_SCHEMA_NAMESPACE } from "../../../ecore/index.js";
import { attributeOf, placeOf, type XmlNode } from "../tree.js";
import { FACET_NAMES } from "../values/facets.js";
import { words } from "../values/simple-type.js";

/** Of nested elements, and of definitions that build on each other. */
export const DEEPEST_DEFINITION = 250;

const OCCURS = "minOccurs maxOccurs";
const MODELS = "sequence choice all group";
const ATTRIBUTES = "attribute attributeGroup anyAttribute";
const REDEFINABLE = "simpleType complexType group attributeGroup";
const PARTICLES = "element sequence choice group any";
const FACETS = `simpleType ${FACET_NAMES.join(" ")}`;

/** By element, or by `parent/element`: its attributes, with `!` on those it needs, and its children. */
const RULES: Readonly<Record<string, readonly [attributes: string, children?: string]>> = {
  schema: [
    "targetNamespace version elementFormDefault attributeFormDefault blockDefault finalDefault",
    `include import redefine element attribute notation ${REDEFINABLE}`,
  ],
  include: ["schemaLocation!"],
  import: ["namespace schemaLocation"],
  redefine: ["schemaLocation!", REDEFINABLE],
  notation: ["name! public system"],
  "schema/element": [
    "name! type default fixed nillable abstract substitutionGroup block final",
    "simpleType complexType key keyref unique",
  ],
  element: [`name ref type default fixed nillable form block ${OCCURS}`, "simpleType complexType key keyref unique"],
  "schema/attribute": ["name! type default fixed", "simpleType"],
  attribute: ["name ref type default fixed form use", "simpleType"],
  "schema/complexType": ["name! mixed abstract block final", `simpleContent complexContent ${MODELS} ${ATTRIBUTES}`],
  complexType: ["mixed", `simpleContent complexContent ${MODELS} ${ATTRIBUTES}`],
  "schema/simpleType": ["name! final", "restriction list union"],
  simpleType: ["", "restriction list union"],
  "schema/group": ["name!", "sequence choice all"],
  group: [`ref! ${OCCURS}`],
  "schema/attributeGroup": ["name!", ATTRIBUTES],
  attributeGroup: ["ref!"],
  simpleContent: ["", "restriction extension"],
  complexContent: ["mixed", "restriction extension"],
  "simpleContent/restriction": ["base!", `${FACETS} ${ATTRIBUTES}`],
  "simpleContent/extension": ["base!", ATTRIBUTES],
  "complexContent/restriction": ["base!", `${MODELS} ${ATTRIBUTES}`],
  "complexContent/extension": ["base!", `${MODELS} ${ATTRIBUTES}`],
  restriction: ["base", FACETS],
  list: ["itemType", "simpleType"],
  union: ["memberTypes", "simpleType"],
  sequence: [OCCURS, PARTICLES],
  choice: [OCCURS, PARTICLES],
  all: [OCCURS, "element"],
  any: [`namespace processContents ${OCCURS}`],
  anyAttribute: ["namespace processContents"],
  key: ["name!", "selector field"],
  unique: ["name!", "selector field"],
  keyref: ["name! refer!", "selector field"],
  selector: ["xpath!"],
  field: ["xpath!"],
};
const FACET_RULE = ["value! fixed"] as const;

/** A parent has at most one child from each of these. */
const EXCLUSIVE = [
  `simpleContent complexContent ${MODELS}`,
  "restriction extension list union",
  "anyAttribute",
  "selector",
];
const ONE_TYPE = "simpleType complexType";
const MANY_CHILDREN = /^(schema|redefine|sequence|choice|union)$/;

const VERSION_1_1 = `assert assertion alternative openContent defaultOpenContent explicitTimezone override inheritable
  defaultAttributes defaultAttributesApply xpathDefaultNamespace notNamespace notQName`;

const BOOLEAN = "true false 1 0";
const FORM = "qualified unqualified";
const CHOICES: Readonly<Record<string, string>> = {
  abstract: BOOLEAN,
  mixed: BOOLEAN,
  nillable: BOOLEAN,
  form: FORM,
  elementFormDefault: FORM,
  attributeFormDefault: FORM,
  use: "optional required prohibited",
  processContents: "strict lax skip",
};

export type Report = (diagnostic: Diagnostic) => void;

function expectedValue(name: string, value: string): string | undefined {
  if (name === "minOccurs") return /^(\+?\d+|-0+)$/.test(value) ? undefined : "a whole number, 0 or more";
  if (name === "maxOccurs") return /^(\+?\d+|unbounded)$/.test(value) ? undefined : "a whole number or 'unbounded'";
  if (name === "name") return /^[^\s:#/\d.-][^\s:#/]*$/.test(value) ? undefined : "an XML name without a colon";
  const choices = CHOICES[name];
  return choices && !words(choices).includes(value) ? quoteList(words(choices)) : undefined;
}

function unknown(what: string, name: string, node: XmlNode, at: Position, allowed: string[]): Diagnostic {
  if (words(VERSION_1_1).includes(name)) {
    return warning("xsd-version", `${quote(name)} belongs to XML Schema 1.1, and is ignored.`, at);
  }
  const hint = didYouMean(name, allowed) ?? (allowed.length > 0 ? `It may have ${quoteList(allowed)}.` : undefined);
  // Other validators overlook the attributes of the root, so schemas in use have stray ones there.
  const problem = what === "attribute" && !node.parent ? warning : error;
  return problem("xsd-syntax", `<${node.tag}> cannot have the ${what} ${quote(name)} here.`, at, hint);
}

function checkAttributes(node: XmlNode, rule: string, report: Report): void {
  const allowed = words(`${rule.replaceAll("!", "")} id`);
  for (const { namespace, name, value } of node.attributes) {
    if (namespace !== "") continue;
    const expected = allowed.includes(name) && expectedValue(name, value.trim());
    if (!allowed.includes(name)) report(unknown("attribute", name, node, placeOf(node, name), allowed));
    else if (expected) {
      const hint = didYouMean(value, words(name === "maxOccurs" ? "unbounded" : (CHOICES[name] ?? "")));
      const message = `${quote(value)} is no value for ${quote(name)}: expected ${expected}.`;
      report(error("xsd-syntax", message, placeOf(node, name), hint));
    }
  }
  for (const [, name = ""] of rule.matchAll(/(\w+)!/g)) {
    if (attributeOf(node, name) !== undefined) continue;
    report(error("xsd-syntax", `<${node.tag}> needs the attribute ${quote(name)}.`, placeOf(node)));
  }
}

/** The children that may stand in `node`, but for its annotations. */
function checkChildren(node: XmlNode, rule: string, report: Report): XmlNode[] {
  const allowed = words(`${rule} annotation`);
  const children = node.children.filter((child) => {
    const isSchemas = child.namespace === XML_SCHEMA_NAMESPACE;
    if (isSchemas && allowed.includes(child.name)) return child.name !== "annotation";
    const problem = unknown("child", isSchemas ? child.name : child.tag, node, placeOf(child), allowed);
    report(
      allowed.includes(child.name)
        ? { ...problem, hint: `It must be in the namespace ${XML_SCHEMA_NAMESPACE}.` }
        : problem,
    );
    return false;
  });
  for (const names of MANY_CHILDREN.test(node.name) ? [] : [...EXCLUSIVE, ONE_TYPE]) {
    const [first, second] = children.filter((child) => words(names).includes(child.name));
    if (!first || !second) continue;
    report(
      error("xsd-syntax", `<${node.tag}> has a <${first.tag}>, so it cannot have a <${second.tag}>.`, placeOf(second)),
    );
  }
  return children;
}

/** Reports what is out of place in a schema file. */
export function checkGrammar(node: XmlNode, report: Report, depth = 0): void {
  if (depth > DEEPEST_DEFINITION) {
    report(error("too-deep", `The schema nests more than ${DEEPEST_DEFINITION} levels deep.`, placeOf(node)));
    return;
  }
  const parent = node.parent?.name === "redefine" ? "schema" : node.parent?.name;
  const [attributes, children = ""] = RULES[`${parent}/${node.name}`] ?? RULES[node.name] ?? FACET_RULE;
  checkAttributes(node, attributes, report);
  if (node.text.trim()) {
    const hint = "Put it in a comment, or in an <annotation>'s <documentation>.";
    report(error("xsd-syntax", `<${node.tag}> cannot hold the text ${quote(node.text.trim())}.`, placeOf(node), hint));
  }
  for (const child of checkChildren(node, children, report)) checkGrammar(child, report, depth + 1);
}
