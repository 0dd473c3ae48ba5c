// A language's text as one more format of its models.
import { error, MddError, SourceText } from "../../diagnostics/index.js";
import { type EClass, type EObject, type EPackage, type Origin, positionOf, tableOf } from "../../ecore/index.js";
import type { DomainFormat } from "../../formats/index.js";
import type { Word } from "./base-parser.js";
import { DEEPEST_NESTING, eachNode, nodeOf, objectOf, placeOf, tooDeep } from "./nodes.js";
import type { Line, Node, Root } from "./syntax.js";

export type Comment = Omit<Word, "type">;

export interface Language<Tree extends Root> {
  readonly name: string;
  readonly namespace: string;
  readonly rootClass: Tree["kind"];
  readonly ePackage: () => EPackage;
  /** The comments come without their signs. */
  parse(source: SourceText): { root: Tree; comments: readonly Comment[] };
  print(root: Tree): string;
}

export function textFormat<Tree extends Root>(language: Language<Tree>): DomainFormat {
  return {
    name: language.name.toLowerCase(),

    read(source, { resource }) {
      const { root, comments } = language.parse(source);
      const ePackage = language.ePackage();
      const lines: Line[] = [];
      eachNode(root, (node, depth) => {
        if (depth > DEEPEST_NESTING) throw tooDeep(source.positionAt(node.offset ?? 0));
        if (tableOf(ePackage.getEClassifier(node.kind) as EClass).slots.some((it) => it.feature.name === "remark"))
          lines.push(node);
      });
      attachComments(source, comments, lines, root);
      const origin: Origin = { source, locate: (offset) => source.positionAt(offset) };
      resource.add(objectOf(root, ePackage, origin));
      origin.isEdited = false;
      resource.layout = origin;
    },

    write(resource, { report }) {
      const [root, second] = resource.roots;
      if (!root || second || !isRootOf(language, root)) {
        const message = `A ${language.name} text holds one ${language.rootClass}, and this model is something else.`;
        report(error("unwritable", message, { file: resource.name }, "Save it as .xmi or .json."));
        return [];
      }
      const origin = root.$origin;
      if (origin?.source && origin === resource.layout && !origin.isEdited) return [origin.source.text];
      const tree = nodeOf<Tree>(root);
      const text = language.print(tree);
      const lost = firstLoss(language, tree, text);
      if (lost) {
        const message = `${language.name} text cannot spell this ${lost.kind}, or a name or a string in it.`;
        report(
          error(
            "unwritable",
            message,
            placeOf(lost) ?? positionOf(root),
            "Change it, or keep the model as .xmi or .json.",
          ),
        );
      }
      return [text];
    },
  };
}

export function isRootOf({ namespace, rootClass }: Language<Root>, root: EObject): boolean {
  const { eClass } = root.$table;
  return eClass.name === rootClass && eClass.ePackage?.nsURI === namespace;
}

/**
 * A comment that follows code on its line stays with that code, and so does one directly below such a comment. Any other
 * goes with the code after it.
 */
function attachComments(source: SourceText, comments: readonly Comment[], lines: Line[], root: Root): void {
  lines.sort((a, b) => (a.offset ?? 0) - (b.offset ?? 0));
  const joined = (first: string | undefined, second: string): string =>
    first === undefined ? second : `${first}\n${second}`;
  let next = 0;
  let lastRemark: { owner: Line; line: number; column?: number } | undefined;
  for (const { text, offset } of comments) {
    while ((lines[next]?.offset ?? offset) < offset) next++;
    const [above, below] = [lines[next - 1], lines[next]];
    const { line = 0, column } = source.positionAt(offset);
    const goesOn = lastRemark?.owner === above && lastRemark?.line === line - 1 && lastRemark.column === column;
    if (above && (goesOn || source.positionAt(above.offset ?? 0).line === line)) {
      above.remark = joined(above.remark, text);
      lastRemark = { owner: above, line, column };
    } else if (below) below.comment = joined(below.comment, text);
    else root.closingComment = joined(root.closingComment, text);
  }
}

/** A node that the text does not read back as. Names from other formats may be any text, and must not become code. */
function firstLoss<Tree extends Root>(language: Language<Tree>, tree: Tree, text: string): Node | undefined {
  const nodes = (root: Node): Node[] => {
    const all: Node[] = [];
    eachNode(root, (node) => all.push(node));
    return all;
  };
  const written = nodes(tree);
  let readBack: Node[];
  try {
    readBack = nodes(nodeOf(objectOf(language.parse(new SourceText("", text)).root, language.ePackage(), NOWHERE)));
  } catch (fault) {
    if (!(fault instanceof MddError)) throw fault;
    return written.find(({ name }: Node & { name?: string }) => name && !/^\p{L}[\p{L}\d_]*$/u.test(name)) ?? tree;
  }
  return written.find((node, index) => ownValues(node) !== ownValues(readBack[index] ?? { kind: "" }));
}

const NOWHERE: Origin = { locate: () => ({ file: "" }) };

function ownValues(node: Node): string {
  const entries = Object.entries<unknown>({ ...node }).filter(
    ([name]) => !/^(source|comment|remark|closingComment)$/.test(name),
  );
  return JSON.stringify(entries.map(([, it]) => (Array.isArray(it) ? it.length : typeof it === "object" ? true : it)));
}
