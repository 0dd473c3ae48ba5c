import { type Diagnostic, throwIfErrors, usageError } from "../diagnostics/index.js";
import type { EObject, Resource, SaveOptions } from "../ecore/index.js";
import {
  type Drain,
  encoderFor,
  extensionOf,
  type FormatName,
  formatByExtension,
  formatNamed,
} from "../formats/index.js";
import type { Domain } from "./domain.js";
import type { ByteSink, OutputFile } from "./host.js";
import { workspaceOf } from "./workspace.js";

function formatFor({ format, uri: ownUri }: Resource<EObject>, uri: string, domains?: readonly Domain[]): FormatName {
  const extension = extensionOf(uri);
  if (format && (extension === "" || extension === extensionOf(ownUri))) return format;
  // A language's own extension, such as `.library`, means XMI to Eclipse, so JSON does not go on under one.
  return formatByExtension(uri, domains) ?? (format === "emfatic" ? format : "xml");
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
  const { write } = formatNamed(format, domains);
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

/** For `Host.write`, which takes several at once. What would be lost is thrown here, or else by that. */
export function outputFile(resource: Resource<EObject>, uri: string, options?: SaveOptions): OutputFile {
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
