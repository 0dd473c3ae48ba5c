import { type Diagnostic, throwIfErrors, usageError } from "../diagnostics/index.js";
import type { EObject, Resource, SaveOptions } from "../ecore/index.js";
import { encodeText, extensionOf, FORMATS, type FormatName, formatByExtension } from "../formats/index.js";
import type { OutputFile } from "./host.js";
import { workspaceOf } from "./workspace.js";

function formatFor({ format, uri: ownUri }: Resource<EObject>, uri: string): FormatName {
  const extension = extensionOf(uri);
  if (format && (extension === "" || extension === extensionOf(ownUri))) return format;
  // A language's own extension, such as `.library`, means XMI to Eclipse, so JSON does not go on under one.
  return formatByExtension(uri) ?? (format === "emfatic" ? format : "xml");
}

/** The text that `resource` would have at `uri`, in pieces. Whatever would be lost is thrown. */
export function serialize(resource: Resource<EObject>, uri: string, options: SaveOptions = {}): string[] {
  const { write } = FORMATS[options.format ?? formatFor(resource, uri)];
  if (!write)
    throw usageError(
      "unknown-format",
      "mdd reads XML schemas, but does not write them.",
      "Save it as .ecore, .emf or .json.",
    );
  const problems: Diagnostic[] = [];
  const pieces = write(resource, {
    uri,
    defaults: options.defaults ?? false,
    report: (problem) => problems.push(problem),
  });
  throwIfErrors(problems);
  for (const remark of problems) workspaceOf(resource)?.options.onNote?.(remark);
  return pieces;
}

/** For `Host.write`, which takes several at once. */
export function outputFile(resource: Resource<EObject>, uri: string, options?: SaveOptions): OutputFile {
  return { uri, content: encodeText(serialize(resource, uri, options)) };
}
