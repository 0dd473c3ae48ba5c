// What checking a document needs of the schema reader.
export * from "./schema/components.js";
export { isGlobal } from "./schema/nodes.js";
export { type NodeVisitor, placeOf as placeOfNode, scanNodes, type XmlNode, type XmlValue } from "./tree.js";
export { Automaton, type State } from "./values/automaton.js";
export { builtInType, builtInTypes } from "./values/built-in-types.js";
export { FACET_NAMES, restrict } from "./values/facets.js";
export * from "./values/simple-type.js";
