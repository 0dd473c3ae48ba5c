export { importsOf } from "./lib/imports.js";
export { BASE_CLASSES, JavaGame } from "./lib/java-game.js";
export { packageName } from "./lib/names.js";
export { javadoc, string } from "./lib/text.js";
