// Eclipse's launch configurations for ATL, which say what the options of the command say.
import { inputError, quote, usageError, warning } from "../diagnostics/index.js";
import type { EPackage } from "../ecore/index.js";
import { attributeOf, parseTree, placeOf, type XmlNode } from "../formats/xsd/tree.js";
import type { Workspace } from "../workspace/index.js";
import { fileAtPath } from "./metamodels.js";
import type { Setup } from "./transformation.js";

const CLASSIC = "org.eclipse.m2m.atl.adt.launching.atlTransformation";
const EMFTVM = "org.eclipse.m2m.atl.emftvm.launcher.EMFTVMTransformation";

/** Its outputs are left out: a file from elsewhere does not decide which files are replaced. */
interface Launch extends Setup {
  readonly transformation: string;
  /** The file of each input, by its name in the header. */
  readonly inputs: Readonly<Record<string, string>>;
}

const keyOf = (node: XmlNode): string => attributeOf(node, "key") ?? "";
const textOf = (node: XmlNode): string => attributeOf(node, "value") ?? "";

/** By their keys, what `find` gives for the entries. What is not found is left to the options and the usual search. */
function byKey<T>(entries: readonly XmlNode[], find: (entry: XmlNode) => T | undefined): Record<string, T> {
  const found = entries.filter(textOf).map((entry) => [keyOf(entry), find(entry)]);
  return Object.fromEntries(found.filter(([, value]) => value !== undefined));
}

export function readLaunch(workspace: Workspace, path: string): Launch {
  const { uri, source } = workspace.readSource(path);
  const root = parseTree(source);
  const setting = (key: string): XmlNode | undefined => root.children.find((node) => keyOf(node) === key);
  const entries = (...keys: string[]): XmlNode[] => keys.flatMap((key) => setting(key)?.children ?? []);
  const type = attributeOf(root, "type");
  const main = setting("ATL File Name");
  if (!main || !textOf(main).endsWith(".atl") || (type !== CLASSIC && type !== EMFTVM))
    throw usageError("not-runnable", "This launches no ATL transformation.", undefined, placeOf(root));

  const find = (node: XmlNode): string | undefined => {
    const written = textOf(node)
      .replace(/^ext:|^\/(?=\/)/, "")
      .replace(/\.asm$/, ".atl");
    const file = workspace.links.packages.mapper.fileFor(written, uri) ?? fileAtPath(workspace, written, uri);
    return file && workspace.host.toPath(file);
  };
  const missing = (node: XmlNode): string => `${quote(textOf(node))} is not found.`;
  const required = (node: XmlNode): string => {
    const file = find(node);
    if (file === undefined) throw inputError("missing-file", missing(node), placeOf(node, "value"));
    return file;
  };
  const optional = (node: XmlNode): string | undefined => {
    const file = find(node);
    if (file === undefined) workspace.options.onNote?.(warning("missing-file", missing(node), placeOf(node, "value")));
    return file;
  };
  const metamodel = (node: XmlNode): string | EPackage | undefined =>
    textOf(node) === "#EMF" ? "ecore" : (find(node) ?? workspace.findPackage(textOf(node).replace(/^uri:/, "")));

  const transformation = required(main);
  if (type === EMFTVM) {
    // Its lists of further modules only repeat what `uses` says.
    const inputs = byKey(entries("Input Models", "Inout Models"), optional);
    return { transformation, inputs, metamodels: byKey(entries("Metamodels"), metamodel) };
  }
  const pathsOf = (names: string[]): XmlNode[] => entries("Path").filter((entry) => names.includes(keyOf(entry)));
  return {
    transformation,
    inputs: byKey(pathsOf(entries("Input").map(keyOf)), optional),
    metamodels: byKey(pathsOf(entries("Input", "Output").map(textOf)), metamodel),
    libraries: byKey(entries("Libs"), optional),
    superimpose: entries("Superimpose").map(required),
  };
}
