export { DIAGRAM_FORMATS, type DiagramOptions, diagram, loadDiagram } from "./diagram.js";
