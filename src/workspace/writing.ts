import {
  type Diagnostic,
  inputError,
  type MddError,
  throwIfErrors,
  usageError,
  warning,
} from "../diagnostics/index.js";
import type { EObject, Resource, SaveOptions } from "../ecore/index.js";
import {
  type Drain,
  encoderFor,
  encodeText,
  extensionOf,
  type FormatName,
  formatByExtension,
  formatNamed,
  resolveUri,
} from "../formats/index.js";
import type { Domain } from "./domain.js";
import type { ByteSink, OutputFile } from "./host.js";
import type { Locator } from "./locator.js";
import { workspaceOf } from "./workspace.js";
import { LEFT_OUT, type XmlDialect } from "./xml-dialect.js";

function formatFor({ format, uri: ownUri }: Resource<EObject>, uri: string, domains?: readonly Domain[]): FormatName {
  const extension = extensionOf(uri);
  if (format && (extension === "" || extension === extensionOf(ownUri))) return format;
  // A language's own extension, such as `.library`, means XMI to Eclipse, so JSON does not go on under one.
  return formatByExtension(uri, domains) ?? (format === "emfatic" ? format : "xml");
}

function dialectFor(resource: Resource<EObject>, format: FormatName): XmlDialect | undefined {
  const domains = format === "xml" ? workspaceOf(resource)?.locator.domains : [];
  return domains?.flatMap(({ xmlDialects = [] }) => xmlDialects).find((dialect) => dialect.owns(resource));
}

/** By name, the text of the files that the model needs beside it when it is saved at `uri`. */
export function companionsOf(resource: Resource<EObject>, uri: string, options: SaveOptions = {}): [string, string][] {
  const format = options.format ?? formatFor(resource, uri, workspaceOf(resource)?.locator.domains);
  return Object.entries(dialectFor(resource, format)?.companions() ?? {});
}

/** Those of the companions that are missing. One that is there may have been edited, and stays. */
export function companionFiles(resource: Resource<EObject>, uri: string, options?: SaveOptions): OutputFile[] {
  const workspace = workspaceOf(resource);
  if (!workspace || uri === workspace.host.toUri("-") || uri.startsWith("file:///dev/")) return [];
  return companionsOf(resource, uri, options).flatMap(([name, text]) => {
    const beside = resolveUri(name, uri);
    const at = { file: workspace.host.toPath(beside) };
    if (beside === uri)
      throw usageError("same-output", "The model needs a file of this name beside it.", "Take another.", at);
    if (!workspace.locator.isFile(beside)) return [{ uri: beside, content: encodeText([text]) }];
    if (workspace.locator.peek(beside).replaceAll("\r\n", "\n") !== text) {
      const message = "This file is kept, although it differs from the one that mdd would write.";
      workspace.options.onNote?.(warning("kept-file", message, at, "To get that one, delete it and save again."));
    }
    return [];
  });
}

/** The text that `resource` would have at `uri`, in pieces, but for those that went to `drain`. Whatever would be lost is thrown. */
export function serialize(
  resource: Resource<EObject>,
  uri: string,
  options: SaveOptions = {},
  drain?: Drain,
): string[] {
  const domains = workspaceOf(resource)?.locator.domains;
  const format = options.format ?? formatFor(resource, uri, domains);
  const leftOut = resource.diagnostics.find(({ code }) => code === LEFT_OUT);
  if (leftOut) throw inputError("refused-write", "Saving would lose what was ignored.", leftOut.at, leftOut.hint);
  const { write } = dialectFor(resource, format) ?? formatNamed(format, domains);
  if (!write) {
    const [what, others] = format === "xsd" ? ["XML schemas", ".ecore, .emf"] : [`.${format} files`, ".xml"];
    throw usageError("unknown-format", `mdd reads ${what}, but does not write them.`, `Save it as ${others} or .json.`);
  }
  const problems: Diagnostic[] = [];
  const pieces = write(resource, {
    uri,
    defaults: options.defaults ?? false,
    report: (problem) => problems.push(problem),
    drain,
  });
  throwIfErrors(problems);
  for (const remark of problems) workspaceOf(resource)?.options.onNote?.(remark);
  return pieces;
}

function encodingInto(sink: ByteSink): Drain {
  let encode: ((piece: string) => Uint8Array) | undefined;
  return {
    add(piece) {
      encode ??= encoderFor(piece);
      sink.add(encode(piece));
    },
    restart() {
      encode = undefined;
      sink.restart();
    },
  };
}

function refusedWrite(why: string, file: string): MddError {
  return inputError("refused-write", why, { file }, "Save it under another name.");
}

/** @internal Before a model is saved over its own file. `isAskedFor`: the caller has named that file. */
export function checkOverwritable(
  { uri, name, isPartial }: Resource<EObject>,
  locator: Locator,
  isAskedFor: boolean,
): void {
  if (isPartial) throw refusedWrite("Parts of this file were skipped, and saving over it would lose them.", name);
  if (extensionOf(uri) === ".xsd")
    throw refusedWrite("Saving the metamodel here would replace the schema that it came from.", name);
  if (!isAskedFor && locator.isBundled(uri) && !uri.startsWith(`${locator.host.folder}models/`))
    throw refusedWrite("This model is bundled with mdd.", name);
}

function keepMetamodel(resource: Resource<EObject>, uri: string): void {
  const workspace = workspaceOf(resource);
  const ePackage = resource.roots[0]?.$table.eClass.ePackage;
  if (!ePackage || uri === resource.uri || workspace?.fileOf(ePackage) !== uri) return;
  throw refusedWrite("The model would replace its own metamodel.", workspace.host.toPath(uri));
}

/** For `Host.write`, which takes several at once. What would be lost is thrown here, or else by that. */
export function outputFile(resource: Resource<EObject>, uri: string, options?: SaveOptions): OutputFile {
  keepMetamodel(resource, uri);
  const stream = (sink: ByteSink): void => {
    const drain = encodingInto(sink);
    for (const piece of serialize(resource, uri, options, drain)) drain.add(piece);
  };
  const gather = (): Uint8Array[] => {
    const chunks: Uint8Array[] = [];
    stream({ add: (bytes) => chunks.push(bytes), restart: () => chunks.splice(0) });
    return chunks;
  };
  if (!workspaceOf(resource)?.host.streams) return { uri, content: gather() };
  return { uri, stream, content: { [Symbol.iterator]: () => gather().values() } };
}
