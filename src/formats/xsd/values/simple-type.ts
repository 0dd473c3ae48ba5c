import { quote } from "../../../diagnostics/index.js";
import type { PrefixScope, Primitive } from "./primitives.js";

export type WhiteSpace = "preserve" | "replace" | "collapse";

export interface SimpleValue {
  /** With its white space normalised. */
  readonly text: string;
  /** The same for equal values of one `space`. */
  readonly key: string;
  /** The name of the primitive type, or "list". */
  readonly space: string;
  readonly role?: "ID" | "IDREF";
  readonly items?: readonly SimpleValue[];
}

/** Says what was expected instead of a value that it refuses. */
export type Check = (value: SimpleValue) => string | undefined;

type Variety =
  | { readonly of: "atoms"; readonly space: string; readonly primitive: Primitive; readonly role?: "ID" | "IDREF" }
  | { readonly of: "list"; readonly item: SimpleType }
  | { readonly of: "union"; readonly members: readonly SimpleType[] };

export interface SimpleType {
  readonly kind: "simple";
  /** What it restricts. */
  readonly base: SimpleType | undefined;
  readonly variety: Variety;
  readonly whiteSpace: WhiteSpace;
  /** Those of its bases too. */
  readonly checks: readonly Check[];
  /** What a built-in type accepts, where that is less than its primitive does. */
  readonly expected?: string;
}

/** Why a text is no value of a type. */
export class Refusal {
  constructor(
    /** Completes "expected …". */
    readonly expected: string,
  ) {}
}

export function listOf(item: SimpleType): SimpleType {
  return { kind: "simple", base: undefined, variety: { of: "list", item }, whiteSpace: "collapse", checks: [] };
}

export function unionOf(members: readonly SimpleType[]): SimpleType {
  const variety = { of: "union", members: [...new Set(members)] } as const;
  return { kind: "simple", base: undefined, variety, whiteSpace: "preserve", checks: [] };
}

/** The parts of `text` between XML's white space. */
export function words(text: string): string[] {
  return text.match(/[^ \t\n\r]+/g) ?? [];
}

function normalised(text: string, whiteSpace: WhiteSpace): string {
  if (whiteSpace === "preserve" || !/[ \t\n\r]/.test(text)) return text;
  return whiteSpace === "replace" ? text.replace(/[\t\n\r]/g, " ") : words(text).join(" ");
}

/** A text that is the same for equal values, whatever their types. */
export function identityOf({ space, key }: SimpleValue): string {
  return `${space} ${key}`;
}

/** Unions of unions may reach one type in very many ways. */
type Outcomes = Map<SimpleType, SimpleValue | Refusal>;

function readList(item: SimpleType, text: string, scope: PrefixScope): SimpleValue | Refusal {
  const items: SimpleValue[] = [];
  for (const word of words(text)) {
    const value = readValue(item, word, scope);
    if (value instanceof Refusal) return new Refusal(`${value.expected} in place of ${quote(word)}`);
    items.push(value);
  }
  return { text, key: items.map(identityOf).join("\n"), space: "list", items };
}

function readUnion(
  members: readonly SimpleType[],
  text: string,
  scope: PrefixScope,
  known: Outcomes,
): SimpleValue | Refusal {
  const expected = new Set<string>();
  for (const member of members) {
    const value = known.get(member) ?? readValue(member, text, scope, known);
    known.set(member, value);
    if (!(value instanceof Refusal)) return value;
    for (const choice of value.expected.split("; or ")) expected.add(choice);
  }
  return new Refusal([...expected].join("; or "));
}

export function readValue(type: SimpleType, raw: string, scope: PrefixScope, known?: Outcomes): SimpleValue | Refusal {
  const { variety } = type;
  const text = normalised(raw, type.whiteSpace);
  let value: SimpleValue | Refusal;
  if (variety.of === "list") value = readList(variety.item, text, scope);
  else if (variety.of === "union") value = readUnion(variety.members, text, scope, known ?? new Map());
  else {
    const key = variety.primitive.read(text, scope);
    if (key === undefined) return new Refusal(type.expected ?? variety.primitive.expected);
    value = { text, key, space: variety.space, role: variety.role };
  }
  if (value instanceof Refusal) return value;
  for (const check of type.checks) {
    const expected = check(value);
    if (expected !== undefined) return new Refusal(expected);
  }
  return value;
}

/** Whether `type` is `ancestor`, or restricts it at any remove. */
export function derivesFrom(type: SimpleType | undefined, ancestor: SimpleType): boolean {
  return type !== undefined && (type === ancestor || derivesFrom(type.base, ancestor));
}
