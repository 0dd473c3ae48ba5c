import { XML_NAMESPACE } from "../../../ecore/index.js";
import { rebase } from "../../uris.js";
import { XMI_NAMESPACE, XSI_NAMESPACE } from "../binding.js";
import { declaredPrefix } from "../scan/namespaces.js";
import type { XmlAttribute } from "../scan/scanner.js";

/** Gives names their prefixes: the file's own where it has them, and otherwise new ones, declared on the root. */
export class Prefixes {
  /** By prefix, as they stand at the element that is being written. */
  readonly #inForce = new Map<string, string>([["xml", XML_NAMESPACE]]);
  readonly #undo: { depth: number; prefix: string; was: string | undefined }[] = [];
  readonly #added: XmlAttribute[] = [];
  readonly #known = new Map<string, string>();
  readonly #taken = new Set<string>(["xml", "xmlns", "xsi", "xmi"]);
  #deepest = -1;
  /** Grows whenever a name may come to need another prefix. */
  version = 0;

  /** `from` and `to` are where the file was read and where it is written. */
  constructor(
    readonly header: readonly XmlAttribute[],
    readonly from: string,
    readonly to: string,
  ) {
    this.enter(0, header);
    for (const { name } of header) this.standard(name);
  }

  get defaultNamespace(): string {
    return this.#inForce.get("") ?? "";
  }

  enter(depth: number, attributes: readonly XmlAttribute[]): void {
    for (const { name, value } of attributes) {
      const prefix = declaredPrefix(name);
      if (prefix === undefined) continue;
      this.#undo.push({ depth, prefix, was: this.#inForce.get(prefix) });
      this.#inForce.set(prefix, value);
      this.#taken.add(prefix);
      this.#forget();
    }
  }

  leave(depth: number): void {
    if (depth > this.#deepest) return;
    for (let last = this.#undo.at(-1); last && last.depth >= depth; last = this.#undo.at(-1)) {
      if (last.was === undefined) this.#inForce.delete(last.prefix);
      else this.#inForce.set(last.prefix, last.was);
      this.#undo.pop();
      this.#forget();
    }
  }

  #forget(): void {
    this.#deepest = this.#undo.at(-1)?.depth ?? -1;
    this.#known.clear();
    this.version++;
  }

  /** `preferred` is the prefix to declare if there is none yet. The default namespace does not serve attributes. */
  qualify(namespace: string, local: string, preferred: string | null | undefined, isAttribute = false): string {
    if (namespace === "" || (!isAttribute && namespace === this.defaultNamespace)) return local;
    let prefix = this.#known.get(namespace);
    if (prefix === undefined) {
      prefix =
        [...this.#inForce].find(([key, value]) => key !== "" && value === namespace)?.[0] ??
        this.#add(namespace, preferred);
      this.#known.set(namespace, prefix);
    }
    return `${prefix}:${local}`;
  }

  /** Makes sure that the prefix of `xsi:…` or `xmi:…` is declared. */
  standard(name: string): string {
    if (name.startsWith("xsi:") && !this.#inForce.has("xsi")) this.#declare("xsi", XSI_NAMESPACE);
    if (name.startsWith("xmi:") && !this.#inForce.has("xmi")) this.#declare("xmi", XMI_NAMESPACE);
    return name;
  }

  #add(namespace: string, preferred: string | null | undefined): string {
    const base = preferred && /^[\p{L}_][\p{L}\d_.-]*$/u.test(preferred) ? preferred : "ns";
    let prefix = base;
    for (let number = 1; this.#taken.has(prefix); number++) prefix = `${base}_${number}`;
    this.#declare(prefix, namespace);
    return prefix;
  }

  #declare(prefix: string, namespace: string): void {
    this.#inForce.set(prefix, namespace);
    this.#taken.add(prefix);
    this.#added.push({ name: `xmlns:${prefix}`, value: namespace });
  }

  relocate(attribute: XmlAttribute): XmlAttribute {
    return relocate(attribute, this.from, this.to);
  }

  /** The root's declarations, old and new, in EMF's order. */
  declarations(): XmlAttribute[] {
    const header = this.header.map((attribute) => this.relocate(attribute));
    const rank = ({ name }: XmlAttribute): string =>
      ({ "xmi:version": "0", "xmlns:xmi": "1", "xmlns:xsi": "2" })[name] ??
      (name.startsWith("xmlns") ? `3${name}` : "4");
    for (const added of this.#added) {
      const at = header.findIndex((other) => rank(other) > rank(added));
      header.splice(at < 0 ? header.length : at, 0, added);
    }
    return header;
  }
}

/** Keeps the schemas' locations right when a file is saved to another folder. */
export function relocate(attribute: XmlAttribute, from: string, to: string): XmlAttribute {
  const { name, value } = attribute;
  if (name === "xsi:noNamespaceSchemaLocation") return { name, value: rebase(value.trim(), from, to) };
  if (name !== "xsi:schemaLocation") return attribute;
  return {
    name,
    value: value.replace(/(\S+\s+)(\S+)/g, (_, namespace, location) => namespace + rebase(location, from, to)),
  };
}
