import { count, quote, quoteList } from "../../../diagnostics/index.js";
import { type Pattern, parsePattern } from "./pattern.js";
import { digitsOf, type PrefixScope } from "./primitives.js";
import { type Check, identityOf, Refusal, readValue, type SimpleType, type WhiteSpace } from "./simple-type.js";

export interface Facet {
  readonly name: string;
  readonly value: string;
  readonly scope: PrefixScope;
}

/** How a value must compare with the facet's, and that in words. */
type Relation = readonly [holds: (difference: number) => boolean, wording: string];
const AT_LEAST: Relation = [(difference) => difference >= 0, "at least"];
const AT_MOST: Relation = [(difference) => difference <= 0, "at most"];

const BOUNDS: Readonly<Record<string, Relation>> = {
  minInclusive: AT_LEAST,
  maxInclusive: AT_MOST,
  minExclusive: [(difference) => difference > 0, "more than"],
  maxExclusive: [(difference) => difference < 0, "less than"],
};
const LENGTHS: Readonly<Record<string, Relation>> = {
  length: [(difference) => difference === 0, "exactly"],
  minLength: AT_LEAST,
  maxLength: AT_MOST,
};
const WHITE_SPACES: readonly WhiteSpace[] = ["preserve", "replace", "collapse"];

export const FACET_NAMES: readonly string[] = [
  "enumeration",
  "fractionDigits",
  "length",
  "maxExclusive",
  "maxInclusive",
  "maxLength",
  "minExclusive",
  "minInclusive",
  "minLength",
  "pattern",
  "totalDigits",
  "whiteSpace",
];

const INAPPLICABLE = "it does not apply to this kind of value";

/** The check, or why there can be none. */
function boundCheck({ variety, expected }: SimpleType, facet: Facet, [holds, wording]: Relation): Check | string {
  const primitive = variety.of === "atoms" ? variety.primitive : undefined;
  const compare = primitive?.compare;
  if (!compare) return INAPPLICABLE;
  const text = facet.value.trim();
  const bound = primitive.read(text, facet.scope);
  if (bound === undefined) return `expected ${expected ?? primitive.expected}`;
  return ({ key }) => (holds(compare(key, bound)) ? undefined : `${wording} ${text}`);
}

function lengthCheck({ variety }: SimpleType, limit: number, [holds, wording]: Relation): Check | string {
  if (variety.of === "union") return INAPPLICABLE;
  const measure = variety.of === "atoms" ? variety.primitive.length : undefined;
  // The length of a qualified name depends on its prefix, so XML Schema lets every one pass.
  if (variety.of === "atoms" && !measure)
    return /^(QName|NOTATION)$/.test(variety.space) ? () => undefined : INAPPLICABLE;
  return ({ key, items = [] }) =>
    holds((measure?.of(key) ?? items.length) - limit)
      ? undefined
      : `${wording} ${count(limit, measure?.unit ?? "item")}`;
}

function digitsCheck({ variety }: SimpleType, limit: number, part: "total" | "fraction"): Check | string {
  if (variety.of !== "atoms" || variety.space !== "decimal") return INAPPLICABLE;
  const where = part === "fraction" ? " after the point" : "";
  return ({ key }) => (digitsOf(key)[part] <= limit ? undefined : `at most ${count(limit, "digit")}${where}`);
}

function limitCheck(base: SimpleType, facet: Facet): Check | string {
  const [bound, length] = [BOUNDS[facet.name], LENGTHS[facet.name]];
  if (bound) return boundCheck(base, facet, bound);
  if (!/^\s*\+?\d+\s*$/.test(facet.value)) return "expected a whole number, 0 or more";
  const limit = Number(facet.value);
  return length
    ? lengthCheck(base, limit, length)
    : digitsCheck(base, limit, facet.name === "totalDigits" ? "total" : "fraction");
}

/** The type of those values of `base` that the facets allow. A facet that is refused has no effect. */
export function restrict<F extends Facet>(
  base: SimpleType,
  facets: readonly F[],
  refuse: (facet: F, why: string) => void,
): SimpleType {
  const checks = [...base.checks];
  const patterns: Pattern[] = [];
  const choices = new Map<string, string>();
  let { whiteSpace } = base;
  for (const facet of facets) {
    if (facet.name === "whiteSpace") {
      const wanted = WHITE_SPACES.find((name) => name === facet.value.trim());
      if (wanted) whiteSpace = wanted;
      else refuse(facet, `expected ${quoteList(WHITE_SPACES)}`);
    } else if (facet.name === "enumeration") {
      const value = readValue(base, facet.value, facet.scope);
      if (value instanceof Refusal) refuse(facet, `expected ${value.expected}`);
      else choices.set(identityOf(value), value.text);
    } else {
      const made = facet.name === "pattern" ? parsePattern(facet.value) : limitCheck(base, facet);
      if (typeof made === "string") refuse(facet, made);
      else if (typeof made === "function") checks.push(made);
      else patterns.push(made);
    }
  }
  if (patterns.length > 0) {
    const expected = `a match of ${patterns.map(({ source }) => quote(source)).join(" or ")}`;
    checks.push(({ text }) => (patterns.some((pattern) => pattern.test(text)) ? undefined : expected));
  }
  // It comes first because it says the most about what is wanted.
  if (choices.size > 0)
    checks.unshift((value) => (choices.has(identityOf(value)) ? undefined : quoteList([...choices.values()])));
  return { kind: "simple", base, variety: base.variety, whiteSpace, checks, expected: base.expected };
}
