import { count, quote } from "../../../diagnostics/index.js";
import type { XmlNode } from "../tree.js";
import { builtInType } from "../values/built-in-types.js";
import type { SimpleType } from "../values/simple-type.js";
import { readAttributes } from "./attributes.js";
import type { Compiler } from "./compiler.js";
import type { ComplexType, ContentGroup, ContentParticle, Type } from "./components.js";
import { blockedOf, isWellDeclared } from "./declarations.js";
import { childOf, childrenOf, flagOf, tokenOf } from "./nodes.js";
import { applyFacets } from "./simple-types.js";
import { eitherWildcard, readWildcard } from "./wildcards.js";

/** Groups that each use the next one twice would otherwise stand for billions. */
const MOST_PARTICLES = 20_000;
const COMPOSITORS = ["sequence", "choice", "all"];

function groupOf(kind: ContentGroup["kind"], particles: ContentParticle[], node?: XmlNode): ContentGroup {
  const size = particles.reduce((sum, { term }) => sum + ("particles" in term ? term.size : 1), 1);
  return { kind, particles, size, node };
}

function readGroup(node: XmlNode, compiler: Compiler): ContentGroup | undefined {
  return compiler.definitions.build(node, () => {
    const members = childrenOf(node, "element", "any", "group", ...COMPOSITORS);
    const particles = members.flatMap((member) => readParticle(member, compiler) ?? []);
    const group = groupOf(node.name as ContentGroup["kind"], particles, node);
    if (group.size <= MOST_PARTICLES) return group;
    const message = `With its groups written out, this <${node.tag}> has more than ${count(MOST_PARTICLES, "part")}.`;
    return compiler.definitions.fault(node, undefined, message);
  });
}

export function namedGroupOf(node: XmlNode, compiler: Compiler): ContentGroup | undefined {
  return compiler.definitions.build(node, () => {
    const body = childOf(node, ...COMPOSITORS);
    if (body) return readGroup(body, compiler);
    return compiler.definitions.fault(node, undefined, `<${node.tag}> needs a <sequence>, a <choice> or an <all>.`);
  });
}

function readTerm(node: XmlNode, compiler: Compiler): ContentParticle["term"] | undefined {
  const { definitions } = compiler;
  if (node.name === "any") return readWildcard(node, definitions.namespaceOf(node));
  if (node.name === "group") {
    const target = definitions.follow("group", node, "ref");
    return target && namedGroupOf(target, compiler);
  }
  if (node.name !== "element") return readGroup(node, compiler);
  if (!isWellDeclared(node, definitions)) return undefined;
  const target = tokenOf(node, "ref") === undefined ? node : definitions.follow("element", node, "ref");
  return target && compiler.elementOf(target);
}

function readParticle(node: XmlNode, compiler: Compiler): ContentParticle | undefined {
  const min = Number(tokenOf(node, "minOccurs") ?? 1) || 0;
  const max = Number(tokenOf(node, "maxOccurs")?.replace("unbounded", "Infinity") ?? 1);
  if (min > max && max > 0) {
    compiler.definitions.fault(
      node,
      "minOccurs",
      `'minOccurs' is ${min}, which is more than the 'maxOccurs' of ${max}.`,
    );
  }
  const term = readTerm(node, compiler);
  return term && max > 0 ? { min, max, term, node } : undefined;
}

function readOwnContent(body: XmlNode, compiler: Compiler): ContentParticle | undefined {
  const node = childOf(body, "group", ...COMPOSITORS);
  const particle = node && readParticle(node, compiler);
  if (!particle || !("particles" in particle.term) || particle.term.particles.length > 0) return particle;
  // No document satisfies a required choice among nothing; any other empty group says that there is no content.
  return particle.term.kind === "choice" && particle.min > 0 ? particle : undefined;
}

function readSimpleContent(body: XmlNode, base: Type | undefined, compiler: Compiler): SimpleType {
  const inner = childOf(body, "simpleType");
  const inherited = base?.kind === "simple" ? base : base?.simpleContent;
  const content = (inner && (compiler.typeOf(inner) as SimpleType | undefined)) ?? inherited;
  if (content) return body.name === "restriction" ? applyFacets(content, body, compiler) : content;
  if (base?.kind === "complex" && !base.isMixed) {
    const message = `${quote(tokenOf(body, "base") ?? "")} does not have simple content.`;
    compiler.definitions.fault(body, "base", message, "Use <complexContent> to derive from it.");
  }
  return builtInType("anySimpleType");
}

type Content = Pick<ComplexType, "isMixed" | "simpleContent" | "content" | "ownContent">;

function readComplexContent(body: XmlNode, base: Type, isMixed: boolean, compiler: Compiler): Content {
  const ownContent = readOwnContent(body, compiler);
  const extended = body.name === "extension" && base.kind === "complex" ? base : undefined;
  if (base.kind === "simple" || (extended?.simpleContent && ownContent)) {
    const message = `${quote(tokenOf(body, "base") ?? "")} holds a simple value, so it cannot be given elements.`;
    compiler.definitions.fault(body, "base", message, "Use <simpleContent> to derive from it.");
  }
  if (extended && !ownContent) {
    return { isMixed: isMixed || extended.isMixed, simpleContent: extended.simpleContent, content: extended.content };
  }
  const parts = extended?.content && ownContent ? [extended.content, ownContent] : undefined;
  return { isMixed, ownContent, content: parts ? { min: 1, max: 1, term: groupOf("sequence", parts) } : ownContent };
}

export function readComplexType(node: XmlNode, compiler: Compiler): ComplexType {
  const wrapper = childOf(node, "simpleContent", "complexContent");
  const body = childOf(wrapper, "restriction", "extension") ?? node;
  if (wrapper && body === node) {
    compiler.definitions.fault(wrapper, undefined, `<${wrapper.tag}> needs an <extension> or a <restriction>.`);
  }
  const baseName = tokenOf(body, "base");
  const named = baseName === undefined ? undefined : compiler.typeNamed(body, "base", baseName);
  const base = named ?? compiler.anyType;
  const derivation = body.name === "extension" ? "extension" : "restriction";
  const content: Content =
    wrapper?.name === "simpleContent"
      ? { isMixed: false, simpleContent: readSimpleContent(body, named, compiler) }
      : readComplexContent(body, base, flagOf(wrapper, "mixed") ?? flagOf(node, "mixed") ?? false, compiler);

  const parent = base.kind === "complex" ? base : undefined;
  const { uses, wildcard } = readAttributes(body, compiler);
  const attributes = new Map(parent?.attributes);
  for (const [key, use] of uses) {
    if (use) attributes.set(key, use);
    else if (derivation === "restriction") attributes.delete(key);
  }
  return {
    kind: "complex",
    base,
    derivation,
    isAbstract: flagOf(node, "abstract") ?? false,
    blocked: blockedOf(node),
    ...content,
    attributes,
    attributeWildcard: derivation === "extension" ? eitherWildcard(wildcard, parent?.attributeWildcard) : wildcard,
  };
}

export function makeAnyType(): ComplexType {
  const anything = { kind: "wildcard", processing: "lax", isExcluding: true, namespaces: [] } as const;
  return {
    kind: "complex",
    base: undefined,
    derivation: "restriction",
    isAbstract: false,
    isMixed: true,
    blocked: [],
    content: { min: 0, max: Number.POSITIVE_INFINITY, term: anything },
    attributes: new Map(),
    attributeWildcard: anything,
  };
}
