export { type DiagramOptions, diagram } from "./diagram.js";
