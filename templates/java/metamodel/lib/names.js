// Java's rules for names.
import { KEYWORDS } from "../../lib/java.js";

export const identifier = (name) =>
  (name || "unnamed").replace(/[^\p{L}\p{M}\p{Nd}_$]/gu, "_").replace(/^(?![\p{L}_$])/u, "_");

export const capitalised = (name) => identifier(name).replace(/^./u, (first) => first.toUpperCase());

/** `URLPath` gives `urlPath`. */
export const uncapitalised = (name) =>
  identifier(name).replace(/^\p{Lu}+?(?=\p{Lu}\p{Ll}{2})|^\p{Lu}+/u, (capitals) => capitals.toLowerCase());

/** `wanted`, with as many underscores as make it free. */
export function freeName(wanted, isTaken) {
  let name = wanted;
  while (KEYWORDS.includes(name) || isTaken(name)) name += "_";
  return name;
}

/** A free name, which `taken` then holds. `keyOf` says which names count as the same. */
export function claim(taken, wanted, keyOf = (name) => name) {
  const name = freeName(wanted, (candidate) => taken.has(keyOf(candidate)));
  taken.add(keyOf(name));
  return name;
}

/** The names by which one file knows the types that it uses. */
export class Imports {
  #bySimpleName = new Map();

  /** `neighbours` are the types in the file's package, which hide those of `java.lang`. */
  constructor(javaPackage, neighbours) {
    this.javaPackage = javaPackage;
    for (const name of neighbours) this.#bySimpleName.set(name, `${javaPackage}.${name}`);
  }

  /** Shortens each qualified name in a type, unless its simple name already means another. */
  spell(type) {
    return type.replace(/(?:[\p{L}\p{M}\p{Nd}_$]+\.)+([\p{L}\p{M}\p{Nd}_$]+)/gu, (qualified, simple) => {
      if (!this.#bySimpleName.has(simple)) this.#bySimpleName.set(simple, qualified);
      return this.#bySimpleName.get(simple) === qualified ? simple : qualified;
    });
  }

  get list() {
    const isVisible = (simple, qualified) =>
      [`java.lang.${simple}`, `${this.javaPackage}.${simple}`].includes(qualified);
    return [...this.#bySimpleName]
      .flatMap(([simple, qualified]) => (isVisible(simple, qualified) ? [] : qualified))
      .sort();
  }
}
