import { type Diagnostic, throwIfErrors, usageError } from "../diagnostics/index.js";
import type { EObject, Resource, SaveOptions } from "../ecore/index.js";
import { encodeText, FORMATS, formatByExtension } from "../formats/index.js";
import type { OutputFile } from "./host.js";
import { workspaceOf } from "./workspace.js";

/** The text that `resource` would have at `uri`, in pieces. Whatever would be lost is thrown. */
export function serialize(resource: Resource<EObject>, uri: string, options: SaveOptions = {}): string[] {
  const byExtension = uri === resource.uri && resource.format ? undefined : formatByExtension(uri);
  const { write } = FORMATS[options.format ?? byExtension ?? resource.format ?? "xml"];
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
