import {
  byPosition,
  count,
  type Diagnostic,
  diagnosticsOf,
  error,
  isError,
  SourceText,
} from "../../diagnostics/index.js";
import { describeElement, type EObject, type EPackage, isA, positionOf, Resource } from "../../ecore/index.js";
import type { WriteContext } from "../format.js";
import { LinkSpeller } from "../link-speller.js";
import { rebase } from "../uris.js";
import type { Import } from "./imports.js";
import { Layout, lineEndOf } from "./layout.js";
import { type Line, Lines } from "./lines.js";
import { Losses } from "./losses.js";
import { Printer } from "./printer.js";
import { readEmfatic } from "./reader.js";
import { spellName, spellString } from "./spelling.js";
import { TypeSpeller } from "./type-speller.js";

function print(
  root: EPackage,
  layout: Layout | undefined,
  links: LinkSpeller,
): { lines: Line[]; imports: Import[]; lineEnd: string } {
  const { resource, context } = links;
  const [lines, types] = [new Lines(layout), new TypeSpeller(links)];
  const earlier = layout?.imports ?? [];
  for (const imported of earlier)
    types.addImport({ ...imported, uri: rebase(imported.uri, resource.uri, context.uri) });

  const printer = new Printer(lines, types);
  printer.header(root);
  const headerLength = lines.all.length;
  printer.contents(root);
  lines.closingComments(root);
  // The imports stand before the declarations, but are known only after them.
  const body = lines.all.splice(headerLength);
  lines.gap();
  types.imports.forEach(({ alias, uri }, at) => {
    const anchor = earlier[at] && layout?.anchorOf(earlier[at], "head");
    lines.addAt(anchor, `import ${alias ? `${spellName(alias)} = ` : ""}${spellString(uri)};`);
  });
  const lineEnd = lineEndOf(layout?.text ?? "");
  return { lines: [...lines.all, ...body], imports: types.imports, lineEnd };
}

function readBack(text: string, imports: readonly Import[], uri: string): { root?: EObject; errors: Diagnostic[] } {
  const resource = new Resource<EObject>(uri, uri, null);
  const found: Diagnostic[] = [];
  try {
    readEmfatic(new SourceText(uri, text), {
      resource,
      report: (diagnostic) => found.push(diagnostic),
      importMetamodel: (reference) => imports.find((imported) => imported.uri === reference)?.resource,
    });
  } catch (fault) {
    found.push(...diagnosticsOf(fault));
  }
  return { root: resource.roots[0], errors: found.filter(isError) };
}

/** What Emfatic would refuse in the text, or would read as something else, each at the element that causes it. */
function findLosses(
  root: EPackage,
  lines: readonly Line[],
  result: ReturnType<typeof readBack>,
  links: LinkSpeller,
): Diagnostic[] {
  const found: Diagnostic[] = [];
  const excused = new Set<EObject | null>();
  const elementsByLine = lines.flatMap(({ text, element }) => text.split(/\r\n?|\n/).map(() => element));
  for (const { at, message } of result.errors) {
    const element = elementsByLine[(at?.line ?? 0) - 1] ?? root;
    excused.add(element).add(element.$container);
    const cause = message.replace(/, on line \d+/, "");
    found.push(
      error("not-expressible", `Emfatic would refuse ${describeElement(element)}. ${cause}`, positionOf(element)),
    );
  }
  if (result.root) new Losses(links, excused, (diagnostic) => found.push(diagnostic)).compare(root, result.root);
  return found.sort(byPosition);
}

/** Whether the text that was read still says what the metamodel holds, and would in its new place. */
function isUpToDate({ text, imports }: Layout, root: EPackage, links: LinkSpeller): boolean {
  const { resource, context } = links;
  if (imports.some(({ uri }) => rebase(uri, resource.uri, context.uri) !== uri)) return false;
  return findLosses(root, [], readBack(text, imports, context.uri), links).length === 0;
}

function refuseRoots({ roots, name }: Resource<EObject>): Diagnostic {
  const stranger = roots.find((root) => !isA(root, "EPackage"));
  if (stranger || !roots[1]) {
    const message = `Emfatic is a notation for metamodels, and ${stranger ? `${describeElement(stranger)} is no package` : "this model is empty"}.`;
    return error(
      "not-expressible",
      message,
      stranger ? positionOf(stranger) : { file: name },
      "Save it as .xmi or .json.",
    );
  }
  const message = `An Emfatic file holds one top package, and ${describeElement(roots[1])} is the second of ${count(roots.length, "such package")}.`;
  return error(
    "not-expressible",
    message,
    positionOf(roots[1]),
    "Nest them in one package, or give each a file of its own.",
  );
}

export function writeEmfatic(resource: Resource<EObject>, context: WriteContext): string[] {
  const [root, second] = resource.roots;
  if (!isA(root, "EPackage") || second) {
    context.report(refuseRoots(resource));
    return [];
  }
  const links = new LinkSpeller(resource, context);
  const layout = resource.layout instanceof Layout ? resource.layout : undefined;
  if (layout && isUpToDate(layout, root, links)) return [layout.text];
  const { lines, imports, lineEnd } = print(root, layout, links);
  const text = lines
    .map((line) => `${line.text}\n`)
    .join("")
    .replaceAll("\n", lineEnd);
  for (const diagnostic of findLosses(root, lines, readBack(text, imports, context.uri), links))
    context.report(diagnostic);
  return [text];
}
