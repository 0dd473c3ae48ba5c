export { modulesOf } from "./lib/modules.js";
export { commentLines, listOf, templateLiteral } from "./lib/syntax.js";
export { zodDeclarations } from "./lib/zod.js";
