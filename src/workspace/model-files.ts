import { MddError } from "../diagnostics/index.js";
import { xmlName } from "../ecore/index.js";
import { domainFormatOf, extensionOf, globalFeatures, isToolNamespace, TOOL_EXTENSIONS } from "../formats/index.js";
import type { Workspace } from "./workspace.js";

const HEAD_LENGTH = 8192;
const LONG_HEAD_LENGTH = 1 << 18;
const ROOT_TAG = /<(?![!?])(?:([^\s:/>]+):)?([^\s/>]+)((?:[^>"']|"[^"]*"|'[^']*')*)/;

/** Reads on where a comment, such as a licence, may still hide the root's tag. */
function headOf({ locator }: Workspace, uri: string): string {
  const head = locator.peek(uri, HEAD_LENGTH).trimStart();
  return head.startsWith("<") && head.includes("<!--") ? locator.peek(uri, LONG_HEAD_LENGTH).trimStart() : head;
}

/**
 * Whether a file that nobody named is meant as a model: it is Emfatic, XMI, emfjson or a domain's text, or XML whose
 * schema is at hand. A `pom.xml` or a `package.json` is not.
 */
export function isModelFile(workspace: Workspace, uri: string): boolean {
  const extension = extensionOf(uri);
  if (extension === ".ecore" || extension === ".xmi" || domainFormatOf(uri, workspace.locator.domains)) return true;
  if (extension === ".xsd" || TOOL_EXTENSIONS.includes(extension)) return false;
  const head = headOf(workspace, uri);
  // Windows metafiles share Emfatic's extension.
  if (extension === ".emf") return !head.startsWith("\x01");
  if (/^[{[]/.test(head)) return /"(eClass|\$type)"\s*:\s*"/.test(head) && !/"\$schema"\s*:\s*"http/.test(head);
  if (!head.startsWith("<")) return false;
  const [, prefix, rootName, attributes = ""] = ROOT_TAG.exec(head.replace(/<!--.*?-->/gs, "")) ?? [];
  const value = (name: string): string | undefined =>
    Array.from(attributes.matchAll(/([^\s=]+)\s*=\s*["']([^"']*)/g)).find((match) => match[1] === name)?.[2];
  const namespace = value(prefix ? `xmlns:${prefix}` : "xmlns");
  if (value("xmlns:xmi") !== undefined && !isToolNamespace(namespace ?? "")) return true;
  const location = (value("xsi:schemaLocation") ?? value("xsi:noNamespaceSchemaLocation"))?.trim().split(/\s+/).at(-1);
  try {
    const ePackage = workspace.links.packages.find(namespace ?? "", uri, { location, mentioning: rootName });
    // Any file may lack a namespace, so then the schema must declare its root.
    return namespace || location
      ? ePackage !== undefined
      : globalFeatures(ePackage, "element").some((one) => xmlName(one) === rootName);
  } catch (problem) {
    if (!(problem instanceof MddError)) throw problem;
    // It has a metamodel, but a broken one.
    return namespace !== undefined;
  }
}
