import { inputError, type SourceText } from "../diagnostics/index.js";
import type { SaveOptions } from "../ecore/index.js";
import { emfatic } from "./emfatic/index.js";
import type { Format } from "./format.js";
import { json } from "./json/index.js";
import { extensionOf } from "./uris.js";
import { xml } from "./xml/index.js";
import { xsd } from "./xsd/index.js";

export type FormatName = NonNullable<SaveOptions["format"]> | "xsd";

export const FORMATS: Readonly<Record<FormatName, Format>> = { xml, json, emfatic, xsd };

const BY_EXTENSION: Readonly<Record<string, FormatName>> = {
  ".ecore": "xml",
  ".xmi": "xml",
  ".xml": "xml",
  ".json": "json",
  ".emf": "emfatic",
  ".xsd": "xsd",
};

const EXPORT_HINTS: Readonly<Record<string, [what: string, how: string]>> = {
  ".xcore": [
    "Xcore",
    "In Eclipse, open it with the EMF Generator, choose Generator > Export Model… > Ecore, and use that .ecore file.",
  ],
  ".xtext": [
    "Xtext grammars",
    "Run the grammar's MWE2 workflow, and use the .ecore file that it writes to model/generated.",
  ],
  ".oclinecore": ["OCLinEcore text", "In its Eclipse editor choose Save As > Ecore, and use that .ecore file."],
};

export function formatByExtension(path: string): FormatName | undefined {
  return BY_EXTENSION[extensionOf(path)];
}

/** Only the root counts: WSDL and its like hold schemas further down. */
function startsSchema(head: string): boolean {
  const root = /<[^!?][^>]*/.exec(head.replace(/<!--.*?-->/gs, ""))?.[0] ?? "";
  return /^<(\w+:)?schema\s.*2001\/XMLSchema["']/s.test(root);
}

/** Goes by the content, since models have all sorts of extensions. */
export function formatOf(source: SourceText, path: string): FormatName {
  const head = source.text.slice(0, 4096).trimStart();
  const named = formatByExtension(path);
  const at = { file: source.file };
  const exported = EXPORT_HINTS[extensionOf(path)];
  if (exported) throw inputError("unknown-format", `mdd does not read ${exported[0]}.`, at, exported[1]);
  if (source.text.trim() === "") throw inputError("empty-file", "The file is empty.", at);
  if (head.startsWith("<")) return named === "xsd" || (!named && startsSchema(head)) ? "xsd" : "xml";
  if (/^[{[]/.test(head)) return "json";
  if (head.startsWith("PK\x03\x04"))
    throw inputError("unknown-format", "The file is a zip archive.", at, "Unpack it, and name the model inside.");
  if (named) return named;
  if (/^@namespace\s*\(/m.test(head)) return "emfatic";
  const hint =
    "If it is in an Xtext language, export it: open it with Eclipse's Sample Reflective Ecore Model Editor, and save it as .xmi.";
  throw inputError("unknown-format", "The file is not XML, JSON or Emfatic.", at, hint);
}
