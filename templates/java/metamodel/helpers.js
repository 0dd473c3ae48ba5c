export { javaModel } from "./lib/java-model.js";
export { javadocLines, stringLiteral } from "./lib/text.js";
