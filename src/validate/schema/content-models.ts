// Which children an element may have, how many, and in what order.
import { didYouMean, quote, quoteList } from "../../diagnostics/index.js";
import {
  Automaton,
  admits,
  type ContentLeaf,
  type ContentParticle,
  keyOf,
  type State,
  type Wildcard,
  type XmlNode,
} from "../../formats/index.js";
import type { Fault } from "./fault.js";
import type { SchemaSet } from "./schema-set.js";

function describeWildcard({ isExcluding, namespaces }: Wildcard): string {
  if (!isExcluding) return `an element of ${namespaces.includes("") ? "no namespace" : quoteList(namespaces)}`;
  return namespaces.length === 0 ? "any element" : "an element of another namespace";
}

function leavesOf({ term }: ContentParticle): ContentLeaf[] {
  return "particles" in term ? term.particles.flatMap(leavesOf) : [term];
}

export class ContentModels {
  readonly #automata = new Map<ContentParticle, Automaton<ContentLeaf>>();

  constructor(
    readonly schemas: SchemaSet,
    readonly report: (fault: Fault) => void,
  ) {}

  /** What each child of `parent` stands for. Only the first that is out of place is reported: the rest follows from it. */
  match(parent: XmlNode, content: ContentParticle): (ContentLeaf | undefined)[] {
    const automaton = this.#automata.get(content) ?? new Automaton<ContentLeaf>(content);
    this.#automata.set(content, automaton);
    let state: State<ContentLeaf> | undefined = automaton.start;
    let leaves: ContentLeaf[] | undefined;
    const matches = parent.children.map((child) => {
      const key = keyOf(child);
      const step = state && automaton.step(state, key, this.#takes);
      if (state && !step) this.#reportMisplaced(child, parent, state);
      state = step?.state;
      leaves ??= step ? undefined : leavesOf(content);
      const fitting = step?.leaves ?? leaves?.filter((leaf) => this.#takes(leaf, key)) ?? [];
      const leaf = fitting.find(({ kind }) => kind === "element") ?? fitting[0];
      return leaf?.kind === "element" && keyOf(leaf) !== key ? this.schemas.element(key) : leaf;
    });
    if (state && !state.isFinal) {
      const message = `<${parent.tag}> is not complete: expected ${this.#expected(state) ?? "what nothing can give"}.`;
      this.report({ code: "missing-element", node: parent, message });
    }
    return matches;
  }

  readonly #takes = (leaf: ContentLeaf, key: string): boolean =>
    leaf.kind === "wildcard"
      ? admits(leaf, key.slice(1, key.lastIndexOf("}")))
      : keyOf(leaf) === key || this.schemas.substitutes(this.schemas.element(key), leaf);

  #names({ moves }: State<ContentLeaf>): string[] {
    const elements = moves.flatMap(({ leaf }) => (leaf.kind === "element" ? this.schemas.standIns(leaf) : []));
    return [...new Set(elements.map(({ name }) => name))];
  }

  #expected(state: State<ContentLeaf>): string | undefined {
    const names = this.#names(state);
    const wildcards = state.moves.flatMap(({ leaf }) => (leaf.kind === "wildcard" ? describeWildcard(leaf) : []));
    return [...(names.length > 0 ? [quoteList(names)] : []), ...new Set(wildcards)].join(", or ") || undefined;
  }

  #reportMisplaced(node: XmlNode, parent: XmlNode, state: State<ContentLeaf>): void {
    const names = this.#names(state);
    const message = `<${node.tag}> cannot stand here: expected ${this.#expected(state) ?? `the end of <${parent.tag}>`}.`;
    const hint = names.includes(node.name)
      ? `Check the namespace of ${quote(node.name)}.`
      : didYouMean(node.name, names);
    this.report({ code: "misplaced-element", node, message, hint });
  }
}
