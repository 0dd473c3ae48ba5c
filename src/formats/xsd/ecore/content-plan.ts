// Flattens a content model into the list of features that it needs.
import { type ContentLeaf, type ContentParticle, keyOf, type Type } from "../schema/components.js";
import { tokenOf } from "../schema/nodes.js";
import type { XmlNode } from "../tree.js";
import { hintOf } from "./annotations.js";
import { className } from "./names.js";

export interface Occurrence {
  min: number;
  max: number;
}

/** A group that repeats, whose members go into one feature map. */
export interface PlannedGroup {
  readonly kind: "group";
  readonly name: string;
  readonly node: XmlNode | undefined;
  /** The `<sequence>` or `<choice>`, which is not `node` if that refers to a named group. */
  readonly body: XmlNode | undefined;
  readonly group: PlannedGroup | undefined;
}

interface PlannedLeaf extends Occurrence {
  readonly kind: "leaf";
  term: ContentLeaf;
  readonly node: XmlNode | undefined;
  group: PlannedGroup | undefined;
}

interface ContentPlan {
  readonly parts: readonly (PlannedGroup | PlannedLeaf)[];
  /** Whether the order of the features does not tell the order of a document's elements. */
  readonly needsOrder: boolean;
}

function plannedGroup({ node, term }: ContentParticle, max: number, outer: PlannedGroup | undefined) {
  if (!("particles" in term)) return undefined;
  const [first, second] = term.particles;
  const wished =
    hintOf("name", node) ?? hintOf("featureMap", node) ?? hintOf("name", term.node) ?? hintOf("featureMap", term.node);
  const isNeeded = max > 1 && !outer && first && (second || !("particles" in first.term));
  if (wished === "" || (!wished && !isNeeded)) return undefined;
  const definition = term.node?.parent?.name === "group" ? term.node.parent : undefined;
  const name =
    wished ?? (definition ? (hintOf("name", definition) ?? className(tokenOf(definition, "name") ?? "")) : "group");
  return { kind: "group", name, node, body: term.node, group: outer } as const;
}

export function planContent(content: ContentParticle | undefined, anyType: Type): ContentPlan {
  const parts: (PlannedGroup | PlannedLeaf)[] = [];
  const elements = new Map<string, PlannedLeaf>();
  let needsOrder = false;
  const visit = (particle: ContentParticle, outer: Occurrence, group: PlannedGroup | undefined): void => {
    const { term, node } = particle;
    const [min, max] = [outer.min && particle.min && outer.min * particle.min, outer.max * particle.max];
    if ("particles" in term) {
      const own = plannedGroup(particle, max, group);
      if (own) parts.push(own);
      needsOrder ||= term.kind === "all" && term.particles.length > 1 && !own;
      for (const member of term.particles) visit(member, { min: term.kind === "choice" ? 0 : min, max }, own ?? group);
      return;
    }
    const first = term.kind === "element" ? elements.get(keyOf(term)) : undefined;
    if (!first) {
      const leaf: PlannedLeaf = { kind: "leaf", term, node, min, max, group };
      if (term.kind === "element") elements.set(keyOf(term), leaf);
      parts.push(leaf);
      return;
    }
    // One name has one feature, wherever it stands.
    const isInOneGroup = group !== undefined && group === first.group;
    needsOrder ||= !isInOneGroup;
    Object.assign(first, { min: first.min + min, group: isInOneGroup ? group : undefined });
    // XML Schema forbids two types for one name, but not all validators do.
    if (term.kind === "element" && first.term.kind === "element" && term.type !== first.term.type) {
      first.term = { ...first.term, type: anyType };
    }
  };
  if (content) visit(content, { min: 1, max: 1 }, undefined);
  if (content) for (const [key, most] of mostOccurrences(content)) (elements.get(key) as PlannedLeaf).max = most;
  return { parts, needsOrder };
}

/** How often each element can occur. The branches of a choice do not add up. */
function mostOccurrences({ term, max }: ContentParticle): Map<string, number> {
  const most = new Map<string, number>();
  if (!("particles" in term)) return term.kind === "element" ? most.set(keyOf(term), max) : most;
  for (const member of term.particles) {
    for (const [key, amount] of mostOccurrences(member)) {
      const before = most.get(key) ?? 0;
      most.set(key, term.kind === "choice" ? Math.max(before, amount * max) : before + amount * max);
    }
  }
  return most;
}
