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
import type { Report } from "./report.js";
import type { SchemaSet } from "./schema-set.js";

function describeWildcard({ isExcluding, namespaces }: Wildcard): string {
  if (!isExcluding) return `an element of ${namespaces.includes("") ? "no namespace" : quoteList(namespaces)}`;
  return namespaces.length === 0 ? "any element" : "an element of another namespace";
}

function leavesOf({ term }: ContentParticle): ContentLeaf[] {
  return "particles" in term ? term.particles.flatMap(leavesOf) : [term];
}

/** How far the children of one element have got. */
export interface Match {
  readonly content: ContentParticle;
  readonly automaton: Automaton<ContentLeaf>;
  /** Undefined once a child was out of place. Later ones are not reported, since they follow from it. */
  state: State<ContentLeaf> | undefined;
}

export class ContentModels {
  readonly #automata = new Map<ContentParticle, Automaton<ContentLeaf>>();

  constructor(
    readonly schemas: SchemaSet,
    readonly report: Report,
  ) {}

  start(content: ContentParticle): Match {
    let automaton = this.#automata.get(content);
    if (!automaton) {
      automaton = new Automaton<ContentLeaf>(content);
      this.#automata.set(content, automaton);
    }
    return { content, automaton, state: automaton.start };
  }

  /** What the next child stands for. */
  step(match: Match, child: XmlNode): ContentLeaf | undefined {
    const { content, automaton, state } = match;
    const key = keyOf(child);
    const step = state && automaton.step(state, key, this.#takes);
    if (state && !step) this.#reportMisplaced(child, state);
    match.state = step?.state;
    const fitting = step?.leaves ?? leavesOf(content).filter((leaf) => this.#takes(leaf, key));
    const leaf = fitting.find(({ kind }) => kind === "element") ?? fitting[0];
    const isSubstitute = leaf?.kind === "element" && (leaf.name !== child.name || leaf.namespace !== child.namespace);
    return isSubstitute ? this.schemas.element(key) : leaf;
  }

  finish({ state }: Match, node: XmlNode): void {
    if (!state || state.isFinal) return;
    const expected = this.#expected(state) ?? "an element that the schema does not declare";
    this.report("missing-element", node, `<${node.tag}> is not complete: expected ${expected}.`);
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

  #reportMisplaced(node: XmlNode, state: State<ContentLeaf>): void {
    const names = this.#names(state);
    const expected = this.#expected(state) ?? `the end of <${node.parent?.tag}>`;
    const message = `<${node.tag}> cannot stand here: expected ${expected}.`;
    const hint = names.includes(node.name)
      ? `Check the namespace of ${quote(node.name)}.`
      : didYouMean(node.name, names);
    this.report("misplaced-element", node, message, { hint });
  }
}
