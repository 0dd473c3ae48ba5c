import { XML_NAMESPACE } from "../../../ecore/index.js";

const REMEMBERED_NAMES = 2000;

export interface XmlName {
  /** "" for none; undefined where the prefix is not declared. */
  readonly namespace: string | undefined;
  readonly prefix: string;
  readonly local: string;
}

/** The prefixes in force at the element that is being reported. */
export class Namespaces {
  readonly #bindings = new Map<string, string[]>([["xml", [XML_NAMESPACE]]]);
  readonly #declared: { depth: number; prefix: string }[] = [];
  readonly #resolved = new Map<string, XmlName>();

  /** For elements and for values that are QNames. An attribute without a prefix has no namespace. */
  resolve(name: string): XmlName {
    let resolved = this.#resolved.get(name);
    if (!resolved) {
      resolved = this.#lookUp(name);
      if (this.#resolved.size < REMEMBERED_NAMES) this.#resolved.set(name, resolved);
    }
    return resolved;
  }

  #lookUp(name: string): XmlName {
    const colon = name.indexOf(":");
    const prefix = colon < 0 ? "" : name.slice(0, colon);
    const namespace = this.#bindings.get(prefix)?.at(-1) ?? (colon < 0 ? "" : undefined);
    return { namespace, prefix, local: colon < 0 ? name : name.slice(colon + 1) };
  }

  /** By prefix, with "" for the default namespace. */
  snapshot(): Map<string, string> {
    const inForce = [...this.#bindings].filter(([, namespaces]) => namespaces.length > 0);
    return new Map(inForce.map(([prefix, namespaces]) => [prefix, namespaces.at(-1) as string]));
  }

  declare(depth: number, prefix: string, namespace: string): void {
    if (!this.#bindings.get(prefix)?.push(namespace)) this.#bindings.set(prefix, [namespace]);
    this.#declared.push({ depth, prefix });
    this.#resolved.clear();
  }

  leave(depth: number): void {
    const declared = this.#declared;
    while (declared.length > 0 && declared[declared.length - 1]?.depth === depth) {
      this.#bindings.get(declared.pop()?.prefix ?? "")?.pop();
      this.#resolved.clear();
    }
  }
}

/** The prefix that an `xmlns` attribute declares, "" for the default namespace, or undefined for any other. */
export function declaredPrefix(name: string): string | undefined {
  return name.startsWith("xmlns") && (name.length === 5 || name[5] === ":") ? name.slice(6) : undefined;
}
