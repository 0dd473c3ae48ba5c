export { DIAGRAM_FORMATS, type DiagramOptions, diagram, loadDiagram } from "./diagram.js";
export { diagramFormatOf } from "./file-format.js";
