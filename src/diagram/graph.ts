// What a diagram shows, before it is laid out or spelt in any format.
import type { EObject } from "../ecore/index.js";

export interface Box {
  readonly subject: EObject;
  /** `foreign` is a class of another file, of which only the name is shown. */
  readonly kind: "class" | "type" | "object" | "foreign";
  readonly title: string;
  /** What `focus` may call it. */
  readonly names: readonly string[];
  readonly stereotype?: string;
  readonly isAbstract?: boolean;
  readonly compartments: readonly (readonly string[])[];
  /** The enums and data types that its attributes have. No line leads to them, but they are its neighbours. */
  readonly uses?: readonly EObject[];
  readonly isFocus?: boolean;
}

export interface End {
  readonly box: Box;
  /** The name by which the other end reaches this one. */
  readonly role?: string;
  /** Such as `0..*`. */
  readonly bounds?: string;
  /** What the other end's box says in place of the line, when this one is not drawn. */
  readonly asText?: string;
}

/** It leads from the supertype, from the container, or from the owner of a reference. */
export interface Line {
  readonly kind: "inheritance" | "containment" | "link";
  readonly from: End;
  readonly to: End;
}

export interface Graph {
  readonly title: string;
  /** Class diagrams grow downwards; those of objects, whose trees are broad, to the right. */
  readonly direction: "down" | "right";
  readonly boxes: readonly Box[];
  readonly lines: readonly Line[];
}

/** A line that is navigable both ways has no arrow. */
export function hasArrow({ kind, from }: Line): boolean {
  return kind !== "inheritance" && from.role === undefined;
}

export function roleText({ role, bounds }: End): string | undefined {
  return bounds === undefined ? role : `${role} [${bounds}]`;
}

/** Text as one line of at most `length` characters, without those that XML cannot hold. */
export function oneLine(text: string, length = 120): string {
  const characters = [...text.slice(0, 4 * length).replace(/[\s\p{Cc}\p{Cs}\ufffe\uffff]+/gu, " ")];
  const isCut = characters.length > length || text.length > 4 * length;
  return isCut ? `${characters.slice(0, length - 1).join("")}…` : characters.join("");
}

const LONGEST_COMPARTMENT = 24;

/** The compartments as they are drawn. Long ones are cut short, except in the box that was asked for. */
export function shownCompartments({ compartments, isFocus }: Box): string[][] {
  return compartments
    .filter((lines) => lines.length > 0)
    .map((lines) => {
      const kept = isFocus || lines.length <= LONGEST_COMPARTMENT ? lines : lines.slice(0, LONGEST_COMPARTMENT - 1);
      const shown = kept.map((line) => oneLine(line));
      return kept === lines ? shown : [...shown, `… ${lines.length - kept.length} more`];
    });
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** The groups of items for which `keysOf` gives the very same list. */
export function groupByAll<Item>(items: Iterable<Item>, keysOf: (item: Item) => readonly unknown[]): Item[][] {
  const numbers = new Map<unknown, number>();
  const numberOf = (key: unknown): unknown => numbers.get(key) ?? numbers.set(key, numbers.size).get(key);
  return [...groupBy(items, (item) => keysOf(item).map(numberOf).join()).values()];
}

export function endsByBox(lines: readonly Line[]): Map<Box, End[]> {
  const ends = lines.flatMap(({ from, to }) => [from, to]);
  return groupBy(ends, ({ box }) => box);
}

export function escapeXml(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&quot;");
}
