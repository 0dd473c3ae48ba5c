import type { Viz } from "@viz-js/viz";
import { count, inputError, note, quote, quoteList, usageError } from "../diagnostics/index.js";
import { allPackages, type EObject, isA, Resource, resourceOf } from "../ecore/index.js";
import { type Workspace, workspaceOf } from "../workspace/index.js";
import { classDiagram } from "./class-diagram.js";
import { writeDot } from "./dot.js";
import { focused } from "./focus.js";
import { endsByBox, type Graph } from "./graph.js";
import { layOut } from "./layout/index.js";
import { writeMermaid } from "./mermaid.js";
import { objectDiagram } from "./object-diagram.js";
import { drawSvg } from "./svg.js";

/** What `diagram` draws, and in which format. */
export interface DiagramOptions {
  /** By default `svg`. */
  readonly format?: "svg" | "mermaid" | "dot" | undefined;
  /** Draws only these classes or objects, or those of these names, and their neighbours. */
  readonly focus?: string | EObject | readonly (string | EObject)[] | undefined;
  /** How many lines away from the focus a neighbour may be. By default 1. */
  readonly depth?: number | undefined;
  /** Draws plain objects, also for a metamodel or a model whose domain has its own notation. */
  readonly objects?: boolean | undefined;
  /** In SVG, the address that the box of a class or an object leads to. */
  readonly href?: ((subject: EObject) => string | undefined) | undefined;
}

/** A file, or one package or object with all that it contains. */
type Source = Resource<EObject> | EObject;

export const DIAGRAM_FORMATS = ["svg", "mermaid", "dot"] as const;
/** Past this, a picture no longer fits a page. */
const READABLE_BOXES = 60;
/** Past these, laying out may take minutes. */
const SVG_LIMITS = { boxes: 400, lines: 800 };

function workspaceFor(source: Source): Workspace | undefined {
  const resource = source instanceof Resource ? source : resourceOf(source);
  return resource ? workspaceOf(resource) : undefined;
}

function graphOf(source: Source, { format = "svg", focus = [], depth = 1, objects }: DiagramOptions): Graph {
  if (!DIAGRAM_FORMATS.includes(format)) {
    throw usageError(
      "unknown-format",
      `There is no diagram format ${quote(format)}.`,
      `Take ${quoteList(DIAGRAM_FORMATS)}.`,
    );
  }
  if (!(depth >= 0)) throw usageError("wrong-call", "The depth must be 0 or more.");
  const roots = source instanceof Resource ? source.roots : [source];
  const notations = objects
    ? []
    : (workspaceFor(source)?.locator.domains ?? []).map((domain) => domain.stereotypedClassOf);
  const notation = notations.find((classOf) => roots.length > 0 && roots.every((root) => classOf?.(root)));
  const isMetamodel = !objects && roots.some((root) => isA(root, "EPackage"));
  const whole = isMetamodel ? classDiagram(allPackages(roots)) : objectDiagram(roots, notation);
  const atPath = (one: string | EObject): EObject | undefined =>
    typeof one === "string" && one.startsWith("/") && source instanceof Resource ? source.find(one) : undefined;
  const wanted = [focus].flat().map((one) => atPath(one) ?? one);
  const graph = wanted.length > 0 ? focused(whole, wanted, depth) : whole;
  if (format === "svg") refuseIfLarge(graph);
  return graph;
}

function sizeOf({ boxes, lines }: Graph): string {
  return `The diagram has ${count(boxes.length, "box", "boxes")} and ${count(lines.length, "line")}`;
}

/** It suggests a well connected box, whose neighbours still fit a page. */
function focusHint({ boxes, lines }: Graph): string {
  if (boxes.some(({ isFocus }) => isFocus)) return "Take a smaller --depth, or another --focus.";
  const [best] = [...endsByBox(lines)]
    .filter(([{ names }, { length }]) => /^[\w.]+$/.test(names[0] ?? "") && length <= 15)
    .sort(([, a], [, b]) => b.length - a.length);
  return `Draw a part of it, such as --focus ${best?.[0].names[0] ?? "NAME"} --depth 1.`;
}

function refuseIfLarge(graph: Graph): void {
  if (graph.boxes.length <= SVG_LIMITS.boxes && graph.lines.length <= SVG_LIMITS.lines) return;
  const message = `${sizeOf(graph)}, and SVG is limited to ${SVG_LIMITS.boxes} boxes and ${SVG_LIMITS.lines} lines.`;
  throw inputError("too-large", message, undefined, focusHint(graph));
}

function render(graph: Graph, { format, href }: DiagramOptions, viz: Viz | undefined): string {
  if (format === "dot") return writeDot(graph);
  return format === "mermaid" ? writeMermaid(graph) : drawSvg(graph.title, layOut(graph, viz as Viz), href);
}

let graphviz: Promise<Viz> | undefined;

function loadGraphviz(): Promise<Viz> {
  graphviz ??= import("@viz-js/viz").then(({ instance }) => instance());
  return graphviz;
}

/**
 * Draws a metamodel as a class diagram, and any other model as an object diagram or in its domain's notation.
 * Gives the text of the picture.
 */
export async function diagram(source: Resource<EObject> | EObject, options: DiagramOptions = {}): Promise<string> {
  const graph = graphOf(source, options);
  if (graph.boxes.length > READABLE_BOXES) {
    const message = `${sizeOf(graph)}. More than ${READABLE_BOXES} boxes are hard to read.`;
    workspaceFor(source)?.options.onNote?.(note("large-diagram", message, undefined, focusHint(graph)));
  }
  return render(graph, options, (options.format ?? "svg") === "svg" ? await loadGraphviz() : undefined);
}

/** `diagram` for those who cannot wait for a promise, as templates cannot. */
export async function loadDiagram(): Promise<(source: Source, options?: DiagramOptions) => string> {
  const viz = await loadGraphviz();
  return (source, options = {}) => render(graphOf(source, options), options, viz);
}
