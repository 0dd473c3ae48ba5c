import { type Diagnostic, inputError, type Position, quote } from "../diagnostics/index.js";
import { type Change, deliver, listen, recordOn, revision } from "./changes.js";
import { checkContainable } from "./checks.js";
import { checkClassName } from "./class-names.js";
import { allContents, resourceOf, walk } from "./contents.js";
import { intrinsicId } from "./describe.js";
import type { FeatureTable } from "./feature-table.js";
import { FragmentResolver } from "./fragment-resolver.js";
import { noteStep } from "./journal.js";
import { detach } from "./links.js";
import type { EClass, EPackage, EStructuralFeature } from "./metaclasses.js";
import type { DynamicObject, EObject } from "./object.js";

/** How a model is written. */
export interface SaveOptions {
  /**
   * One of these, or a domain's own such as `game`. By default the file's extension decides, and failing that the format
   * that the model was read in.
   */
  readonly format?: "xml" | "json" | "emfatic" | (string & {}) | undefined;
  /** Also write the attributes that have their default value. */
  readonly defaults?: boolean | undefined;
}

/** What a resource needs from its workspace. */
export interface ResourceOwner {
  readonly resources: readonly Resource<EObject>[];
  /** `near` is the URI of the file that asks. */
  findPackage(namespace: string, near?: string): EPackage | undefined;
  /** The packages in the file or namespace that a metamodel's OCL imports. */
  importPackages(reference: string, base: string): readonly EPackage[];
  resolveLink(link: Link): EObject | undefined;
  save(resource: Resource<EObject>, path: string | undefined, options: SaveOptions): Promise<void>;
  toText(resource: Resource<EObject>, options: SaveOptions): string;
}

/** A link into another file, as the file `from` spells it. */
export class Link {
  constructor(
    readonly written: string,
    readonly from: Resource<EObject>,
  ) {}

  /** Loads the other file if need be. */
  resolve(): EObject | undefined {
    return this.from.owner?.resolveLink(this);
  }
}

/** Objects are no instances of a generated class if they were loaded with their metamodel's file instead. */
export function refuseOtherCopy(table: FeatureTable, type: EClass<EObject>, at: Position | undefined): void {
  const isTwin = ({ name, ePackage }: EClass<EObject>): boolean =>
    name === type.name && ePackage?.nsURI === type.ePackage?.nsURI && ePackage?.name === type.ePackage?.name;
  if (!resourceOf(type)?.isShared || !resourceOf(type)?.owner || ![...table.lineage].some(isTwin)) return;
  const message = `This model was loaded with another copy of the metamodel, so it has no instance of this ${quote(type.name)}.`;
  const hint = "When it is first loaded, give load() a generated class as root, or register() the generated ePackage.";
  throw inputError("other-metamodel", message, at, hint);
}

/** The contents of one file. */
export class Resource<Root extends EObject = DynamicObject> {
  /** The warnings from reading it, which after a lenient load say what was skipped. */
  readonly diagnostics: readonly Diagnostic[] = [];
  /** @internal The format that it was read in. */
  format: SaveOptions["format"];
  /** @internal How the file was spelt, in the terms of its format, so that saving changes little. */
  layout: unknown;
  /** @internal How it names the other resources that its links have reached. */
  readonly linkSpellings = new Map<Resource<EObject>, string>();
  /** @internal The transient features that its file gave values all the same. */
  readonly storedTransients = new Set<EStructuralFeature>();
  /** @internal Parts of its file were skipped. */
  isPartial = false;
  /** @internal A built-in metamodel, which all workspaces share and none may change. */
  isShared = false;
  /** @internal */
  readonly owner: ResourceOwner | null;
  readonly #roots: Root[] = [];
  #resolver: { revision: number; resolver: FragmentResolver } | undefined;

  /** @internal */
  constructor(
    readonly uri: string,
    /** The name that messages show. */
    readonly name: string,
    owner: ResourceOwner | null,
  ) {
    this.owner = owner;
  }

  get roots(): readonly Root[] {
    return this.#roots;
  }

  /** The first root. */
  get root(): Root {
    const [root] = this.#roots;
    if (!root) throw inputError("empty-model", "The model is empty.", { file: this.name });
    return root;
  }

  /** Makes `object` a root, taking it from where it was. */
  add(object: Root): void {
    if (object.$resource === this) return;
    checkContainable(null, object);
    detach(object);
    object.$resource?.dropRoot(object);
    this.putRoot(object, this.#roots.length);
    deliver();
  }

  /** @internal */
  putRoot(object: EObject, index: number): void {
    object.$resource = this;
    if (index === this.#roots.length) this.#roots.push(object as Root);
    else this.#roots.splice(index, 0, object as Root);
    noteStep({ kind: "add-root", object, resource: this, index });
    recordOn(this, { kind: "add", object: null, feature: null, value: object, oldValue: undefined, index });
  }

  /** Takes a root away. Links to it stay. */
  remove(object: Root): void {
    this.dropRoot(object);
    deliver();
  }

  /** @internal */
  dropRoot(object: EObject): void {
    const index = this.#roots[0] === object ? 0 : this.#roots.lastIndexOf(object as Root);
    if (index < 0) return;
    this.#roots.splice(index, 1);
    this.#noteDropped(object, index);
  }

  /** @internal For a reader that has put roots into containers. To drop many one by one would take very long. */
  dropContainedRoots(): void {
    for (const root of this.#roots.splice(0)) {
      if (root.$container) this.#noteDropped(root, this.#roots.length);
      else this.#roots.push(root);
    }
  }

  #noteDropped(object: EObject, index: number): void {
    object.$resource = null;
    noteStep({ kind: "remove-root", object, resource: this, index });
    recordOn(this, { kind: "remove", object: null, feature: null, value: undefined, oldValue: object, index });
  }

  /** Every object, in document order. */
  all(): DynamicObject[] {
    return allContents(this.#roots) as DynamicObject[];
  }

  /** The instances of a class and of its subclasses, in document order. A name that no class has is refused. */
  allOf<T extends EObject = DynamicObject>(type: EClass<T> | string): T[] {
    const found: T[] = [];
    const matches = new Map<FeatureTable, boolean>();
    walk(this.#roots, (object) => {
      const table = object.$table;
      if (!matches.has(table)) {
        const isMatch =
          typeof type === "string" ? [...table.lineage].some(({ name }) => name === type) : table.conformsTo(type);
        if (!isMatch && typeof type !== "string") refuseOtherCopy(table, type, { file: this.name });
        matches.set(table, isMatch);
      }
      if (matches.get(table)) found.push(object as T);
    });
    if (found.length === 0 && typeof type === "string" && matches.size > 0)
      checkClassName(type, matches.keys(), this.owner?.resources ?? []);
    return found;
  }

  /** The object with an ID, or at a path such as `//@books.0`. */
  find(fragment: string): DynamicObject | undefined {
    if (this.#resolver?.revision !== revision()) {
      // Most edits leave an ID where it was, and indexing all of them again after each would be quadratic.
      const known = fragment.startsWith("/") ? undefined : this.#resolver?.resolver.ids.get(fragment);
      const hasId = known && (known.$id ?? intrinsicId(known)) === fragment;
      if (hasId && resourceOf(known) === this) return known as DynamicObject;
      this.#resolver = { revision: revision(), resolver: new FragmentResolver(this.#roots) };
    }
    return this.#resolver.resolver.resolve(fragment) as DynamicObject | undefined;
  }

  /** Reports each change to the model. Returns the function that stops it. */
  onChange(listener: (change: Change) => void): () => void {
    return listen(this, listener);
  }

  /** Writes the whole file or nothing: to `path`, or else to where it came from. */
  async save(path?: string, options: SaveOptions = {}): Promise<void> {
    return this.#requireOwner().save(this, path, options);
  }

  toText(options: SaveOptions = {}): string {
    return this.#requireOwner().toText(this, options);
  }

  #requireOwner(): ResourceOwner {
    if (this.owner) return this.owner;
    throw inputError("read-only", `${quote(this.name)} is built in.`, undefined, "Save a copy() of its root.");
  }
}
