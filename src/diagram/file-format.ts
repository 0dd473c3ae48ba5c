import { quote, usageError } from "../diagnostics/index.js";
import { extensionOf } from "../formats/index.js";
import type { DiagramOptions } from "./diagram.js";

const BY_EXTENSION: Readonly<Record<string, DiagramOptions["format"]>> = {
  "": "svg",
  ".svg": "svg",
  ".mmd": "mermaid",
  ".mermaid": "mermaid",
  ".dot": "dot",
  ".gv": "dot",
};

/** The format that a file's extension asks for. */
export function diagramFormatOf(uri: string): DiagramOptions["format"] {
  const extension = extensionOf(uri);
  if (BY_EXTENSION[extension]) return BY_EXTENSION[extension];
  const hint = "Name the file .svg, .mmd or .dot. For PNG or PDF, convert the SVG, for instance with rsvg-convert.";
  throw usageError("unknown-format", `mdd does not draw ${quote(extension)} files.`, hint);
}
