// From XML's names to Ecore's, which must be Java identifiers. The results are those of EMF's importer.
import { capitalised } from "../../../diagnostics/index.js";

// A function, since Unicode classes take a millisecond to build, and every program that imports mdd loads this file.
const notInNamePattern = (): RegExp => /[^\p{L}\p{Nl}\p{Sc}\p{Nd}\p{Mn}\p{Mc}]+/u;

export const uncapitalised = (word: string): string => word.charAt(0).toLowerCase() + word.slice(1);

/** `ship-to` gives `shipTo`, and `3d` gives `_3d`. */
export function identifier(text: string): string {
  const [first = "", ...rest] = text.split(notInNamePattern()).filter(Boolean);
  const name = first + rest.map(capitalised).join("");
  return /^[\p{L}\p{Nl}\p{Sc}]/u.test(name) ? name : `_${name}`;
}

export const className = (text: string): string => capitalised(identifier(text));
export const featureName = (text: string): string => uncapitalised(identifier(text));

/** The last word of a namespace: `order` for `http://example.org/shop/order.xsd`. */
export function packageName(namespace: string): string {
  const [, host = "", path = ""] = /^(?:[A-Za-z][\w+.-]*:)?(?:\/\/([^/?#]*))?([^?#]*)/.exec(namespace) ?? [];
  const text = path.replace(/\.[A-Za-z]+$/, (ending) => (path.includes("/") ? "" : ending));
  const domain = host
    .replace(/^www\./, "")
    .split(".")
    .slice(0, 1);
  const parts = [...domain, ...text.split(/[^\p{L}\p{Nd}_]+|(?<=\p{Ll})(?=\p{Lu})/u)];
  // A version or a year makes a poor name.
  const word = parts.findLast((part) => /^\p{L}/u.test(part) && !/^v\d+$/i.test(part)) ?? "schema";
  return identifier(word.toLowerCase());
}

/** EMF's order of classifiers, attributes and global elements. */
export function byName(a: { readonly name: string | null }, b: { readonly name: string | null }): number {
  const [first = "", second = ""] = [a.name?.toLowerCase(), b.name?.toLowerCase()];
  return first < second ? -1 : Number(first > second);
}

/** Hands out names that differ by more than case and underscores, as Ecore asks. */
export class UniqueNames {
  readonly #nextNumbers = new Map<string, number>();

  constructor(
    readonly numbered = (name: string, number: number): string => name + number,
    readonly fold = (name: string): string => name.toLowerCase().replaceAll("_", ""),
  ) {}

  claim(wanted: string): string {
    let name = wanted;
    let number = this.#nextNumbers.get(this.fold(wanted)) ?? 1;
    while (this.#nextNumbers.has(this.fold(name))) name = this.numbered(wanted, number++);
    this.#nextNumbers.set(this.fold(name), 1).set(this.fold(wanted), number);
    return name;
  }
}
