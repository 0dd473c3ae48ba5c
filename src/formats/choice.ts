import { didYouMean, inputError, quote, quoteList, type SourceText, usageError } from "../diagnostics/index.js";
import type { SaveOptions } from "../ecore/index.js";
import { emfatic } from "./emfatic/index.js";
import type { Format } from "./format.js";
import { json } from "./json/index.js";
import { extensionOf } from "./uris.js";
import { xml } from "./xml/index.js";
import { xsd } from "./xsd/index.js";

export type FormatName = NonNullable<SaveOptions["format"]> | "xsd";

/** A domain's text for its models. */
export interface DomainFormat extends Format {
  /** Also the extension of its files, without the dot. */
  readonly name: string;
  /** Whether the start of a text that has no telling extension is in this format. */
  recognizes?(head: string): boolean;
}

type Domains = readonly { readonly formats?: readonly DomainFormat[] }[];

const formatsOf = (domains: Domains): DomainFormat[] => domains.flatMap(({ formats = [] }) => formats);

const FORMATS: Readonly<Record<FormatName, Format>> = { xml, json, emfatic, xsd };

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

export function formatNamed(name: string, domains: Domains = []): Format {
  const further = formatsOf(domains);
  const format = Object.hasOwn(FORMATS, name) ? FORMATS[name as FormatName] : further.find((one) => one.name === name);
  if (format) return format;
  const names = ["xml", "json", "emfatic", ...further.map((one) => one.name)];
  const hint = didYouMean(name, names) ?? `Take ${quoteList(names)}.`;
  throw usageError("unknown-format", `There is no format ${quote(name)}.`, hint);
}

export function domainFormatOf(path: string, domains: Domains): FormatName | undefined {
  return formatsOf(domains).find(({ name }) => `.${name}` === extensionOf(path))?.name as FormatName | undefined;
}

export function formatByExtension(path: string, domains: Domains = []): FormatName | undefined {
  return BY_EXTENSION[extensionOf(path)] ?? domainFormatOf(path, domains);
}

/** Only the root counts: WSDL and its like hold schemas further down. */
function startsSchema(head: string): boolean {
  const root = /<[^!?][^>]*/.exec(head.replace(/<!--.*?-->/gs, ""))?.[0] ?? "";
  return /^<(\w+:)?schema\s.*2001\/XMLSchema["']/s.test(root);
}

/** Goes by the content, since models have all sorts of extensions. */
export function formatOf(source: SourceText, path: string, domains: Domains = []): FormatName {
  const head = source.text.slice(0, 4096).trimStart();
  const named = formatByExtension(path, domains);
  const at = { file: source.file };
  const exported = EXPORT_HINTS[extensionOf(path)];
  if (exported) throw inputError("unknown-format", `mdd does not read ${exported[0]}.`, at, exported[1]);
  if (extensionOf(path) === ".atl") {
    const hint = `Check it with mdd validate, or run it: mdd transform MODEL --with ${source.file}`;
    throw inputError("unknown-format", "This is an ATL transformation, not a model.", at, hint);
  }
  if (source.text.trim() === "") throw inputError("empty-file", "The file is empty.", at);
  if (/<XMI\s[^>]*xmi\.version\s*=/.test(head)) {
    const hint = "Export the model again as XMI 2, which is what EMF reads and writes.";
    throw inputError("unknown-format", "mdd does not read XMI 1.", at, hint);
  }
  if (head.startsWith("<")) return named === "xsd" || (!named && startsSchema(head)) ? "xsd" : "xml";
  if (/^[{[]/.test(head)) return "json";
  if (head.startsWith("PK\x03\x04"))
    throw inputError("unknown-format", "The file is a zip archive.", at, "Unpack it, and name the model inside.");
  if (named) return named;
  if (/^@namespace\s*\(/m.test(head)) return "emfatic";
  const recognized = formatsOf(domains).find((format) => format.recognizes?.(head));
  if (recognized) return recognized.name as FormatName;
  const hint =
    "If it is in an Xtext language, export it: open it with Eclipse's Sample Reflective Ecore Model Editor, and save it as .xmi.";
  throw inputError("unknown-format", "The file is not XML, JSON or Emfatic.", at, hint);
}
