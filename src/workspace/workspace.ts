import { type Diagnostic, inputError, type MddError, note, quote, SourceText } from "../diagnostics/index.js";
import {
  allPackages,
  type DynamicObject,
  describeObject,
  type EClass,
  Ecore,
  type EObject,
  type EPackage,
  isA,
  namespaceOf,
  positionOf,
  Resource,
  type ResourceOwner,
  refuseOtherCopy,
  resourceOf,
  type SaveOptions,
} from "../ecore/index.js";
import { fileNameOf, resolveUri } from "../formats/index.js";
import { attachBodies } from "../ocl/index.js";
import { ConstraintFiles } from "./constraints.js";
import type { Domain } from "./domain.js";
import type { Host } from "./host.js";
import { LinkResolver } from "./link-resolver.js";
import { Locator } from "./locator.js";
import { MemoryHost } from "./memory-host.js";
import { PackageFinder } from "./package-finder.js";
import { readInto, type Surroundings } from "./reading.js";
import { UriMapper } from "./uri-mapper.js";
import { checkOverwritable, companionFiles, outputFile, serialize } from "./writing.js";

/** Where a workspace finds its files, and what it applies to all of them. */
export interface WorkspaceOptions {
  /** The files. By default the file system in `mdd`, and an empty `MemoryHost` in `mdd/core`. */
  readonly host?: Host | undefined;
  /** Subjects that bring their own metamodels, models, transformations and templates. */
  readonly domains?: readonly Domain[] | undefined;
  /** From URI prefixes to folders, for links that name no local file. */
  readonly map?: Readonly<Record<string, string>> | undefined;
  /** Complete OCL files that hold for every model. */
  readonly constraints?: readonly string[] | undefined;
  /** Hears the notes and warnings that belong to no result, such as that a bundled model was taken. */
  readonly onNote?: ((note: Diagnostic) => void) | undefined;
}

/** How a file is read. */
export interface LoadOptions<Root extends EObject = DynamicObject> {
  /** Loads what can be loaded, and lists the rest in the resource's `diagnostics`. */
  readonly lenient?: boolean | undefined;
  /** The class that the roots must have. It gives them their TypeScript type, and a generated one is registered. */
  readonly root?: EClass<Root> | undefined;
}

const workspaces = new WeakMap<ResourceOwner, Workspace>();

/** The workspace that opened a resource. Built-in metamodels have none. */
export function workspaceOf(resource: Resource<EObject>): Workspace | undefined {
  return resource.owner ? workspaces.get(resource.owner) : undefined;
}

/** @internal */
export function notAMetamodel({ name }: Resource<EObject>): MddError {
  const hint = "A metamodel's root is an EPackage.";
  return inputError("not-a-metamodel", "This is a model, where a metamodel is needed.", { file: name }, hint);
}

/** Open models and their metamodels. Workspaces share nothing that can change. */
export class Workspace {
  /** @internal */
  readonly host: Host;
  /** @internal */
  readonly options: WorkspaceOptions;
  /** @internal */
  readonly locator: Locator;
  /** @internal */
  readonly links: LinkResolver;
  /** @internal */
  readonly constraints = new ConstraintFiles(this);
  readonly #packages: PackageFinder;
  readonly #resources = new Map<string, Resource<EObject>>();
  readonly #owner: ResourceOwner;

  constructor(options: WorkspaceOptions = {}) {
    this.options = options;
    this.host = options.host ?? new MemoryHost();
    this.locator = new Locator(this.host, options.domains ?? []);
    const open = (): Resource<EObject>[] => [...this.#resources.values()];
    const mapper = new UriMapper(this.locator, options.map ?? {});
    this.#packages = new PackageFinder(this.locator, mapper, (uri) => this.#metamodelAt(uri), open);
    this.links = new LinkResolver(this.#packages, (reference, base) =>
      this.#resources.get(resolveUri(reference, base)),
    );
    this.#owner = {
      get resources() {
        return open();
      },
      findPackage: (namespace, near) => this.#packages.find(namespace, near ?? this.host.folder),
      importPackages: (reference, base) => this.links.packagesAt(reference, base),
      resolveLink: (link) => this.links.resolve(link),
      save: (resource, path, saveOptions) => this.#save(resource, path, saveOptions),
      toText: (resource, saveOptions) => serialize(resource, resource.uri, saveOptions).join(""),
    };
    workspaces.set(this.#owner, this);
  }

  /** All that is open, with the metamodels and linked files that were opened on the way. */
  get resources(): readonly Resource[] {
    return this.#owner.resources as Resource[];
  }

  /** Opens a file, or gives the resource that is open for it. A bare name may be that of a bundled model. */
  async load<Root extends EObject = DynamicObject>(
    path: string,
    options: LoadOptions<Root> = {},
  ): Promise<Resource<Root>> {
    const unsaved = this.#resources.get(this.locator.uriOf(path));
    const uri = unsaved?.uri ?? this.locator.locate(path);
    if (this.locator.isBundled(uri) && uri !== this.locator.uriOf(path)) {
      this.options.onNote?.(note("bundled-model", `Taking the bundled ${fileNameOf(uri)}.`));
    }
    this.#adopt(options.root);
    return typed(this.#open(uri, options.lenient), options.root);
  }

  /** Reads a model from text. `name` is what messages call it, and where its relative links start. */
  parse<Root extends EObject = DynamicObject>(
    text: string,
    options: LoadOptions<Root> & { readonly name?: string | undefined } = {},
  ): Resource<Root> {
    const name = options.name ?? this.#unusedName();
    const source = new SourceText(name, text.replace(/^\ufeff/, ""));
    this.#adopt(options.root);
    return typed(this.#read(this.locator.uriOf(name), source, options.lenient), options.root);
  }

  /** A new model, which is not on disk until it is saved. */
  create<Root extends EObject = DynamicObject>(path: string, roots: readonly Root[] = []): Resource<Root> {
    const resource = new Resource<Root>(this.locator.uriOf(path), path, this.#owner);
    for (const root of roots) resource.add(root);
    this.#adopt(roots[0]?.$table.eClass);
    this.#resources.set(resource.uri, resource);
    return resource;
  }

  /** Opens a metamodel and registers its packages. `ecore` is Ecore itself. */
  async loadMetamodel(path: string): Promise<Resource<EPackage>> {
    const isEcore = path.toLowerCase() === "ecore" && !this.locator.isFile(this.locator.uriOf(path));
    const uri = isEcore ? undefined : (this.#resources.get(this.locator.uriOf(path))?.uri ?? this.locator.locate(path));
    const resource =
      uri === undefined ? (resourceOf(Ecore.ePackage) as Resource<EObject>) : (this.#shared(uri) ?? this.#open(uri));
    const packages = allPackages(resource.roots);
    if (packages.length === 0) throw notAMetamodel(resource);
    this.#register(packages);
    return resource as Resource<EPackage>;
  }

  /** Makes a package, with those nested in it or generated with it, the metamodel of its namespace. */
  register(ePackage: EPackage): void {
    const generated = generatedWith(ePackage);
    // Generated packages have their bodies, and `implement` may have replaced some.
    if (!generated) attachBodies([ePackage]);
    this.#register(generated ?? allPackages([ePackage]));
  }

  /** The package of a namespace, which is searched for if it is not known yet. */
  findPackage(namespace: string): EPackage | undefined {
    return this.#packages.find(namespace, this.host.folder);
  }

  /** Forgets a resource, so that its memory can be freed and its file read again. */
  close(resource: Resource<EObject>): void {
    if (this.#resources.get(resource.uri) === resource) this.#resources.delete(resource.uri);
  }

  /** @internal The packages that were named or registered, the latest first. */
  get registered(): readonly EPackage[] {
    return this.#packages.registered;
  }

  /** @internal Runs `work`, and forgets the metamodels that it has registered. */
  async tentatively<T>(work: () => Promise<T>): Promise<T> {
    const { registered } = this.#packages;
    const before = registered.length;
    try {
      return await work();
    } finally {
      registered.splice(0, registered.length - before);
    }
  }

  /** @internal The text of a file that is no model, such as constraints. */
  readSource(path: string): { uri: string; source: SourceText } {
    const uri = this.locator.locate(path);
    return { uri, source: this.locator.readSource(uri) };
  }

  /** @internal The file of a metamodel, also where it is shared and so has its namespace for a URI. */
  fileOf(ePackage: EPackage): string | undefined {
    const resource = resourceOf(ePackage);
    if (!resource?.isShared) return resource?.uri;
    const domain = this.locator.domains.find(({ metamodels = {} }) => resource.name in metamodels);
    return domain && `${domain.folder}metamodel/${resource.name}`;
  }

  #register(packages: readonly EPackage[]): void {
    this.#packages.registered.unshift(...packages);
    this.links.forgetFailures(this.resources);
  }

  /** So that what is loaded is an instance of the generated classes, and not of those in a file that lies about. */
  #adopt(eClass: EClass<EObject> | undefined): void {
    const ePackage = eClass?.ePackage;
    if (!ePackage || !generatedWith(ePackage)) return;
    // A domain's metamodels are found without that.
    if (this.#shared(this.fileOf(ePackage) ?? "") === resourceOf(ePackage)) return;
    if (this.registered.find((one) => namespaceOf(one) === namespaceOf(ePackage)) !== ePackage) this.register(ePackage);
  }

  /** The metamodel that a link or a search leads to. Registered code stands in for the file that it was generated from. */
  #metamodelAt(uri: string): Resource<EObject> {
    const resource = this.#shared(uri) ?? this.#open(uri);
    const [root] = resource.roots;
    const twin = isA(root, "EPackage") && this.registered.find((one) => namespaceOf(one) === namespaceOf(root));
    return (twin && resource.roots.length === 1 && generatedWith(twin) && twin.$resource) || resource;
  }

  #unusedName(): string {
    let number = this.#resources.size + 1;
    while (this.#resources.has(this.host.toUri(`text-${number}`))) number++;
    return `text-${number}`;
  }

  #shared(uri: string): Resource<EObject> | undefined {
    const name = fileNameOf(uri);
    const ePackage = this.locator.domains
      .find(({ folder }) => uri === `${folder}metamodel/${name}`)
      ?.metamodels?.[name]?.();
    return (ePackage && resourceOf(ePackage)) ?? undefined;
  }

  #open(uri: string, lenient?: boolean): Resource<EObject> {
    return this.#resources.get(uri) ?? this.#read(uri, this.locator.readSource(uri), lenient);
  }

  #read(uri: string, source: SourceText, lenient = false): Resource<EObject> {
    const resource = new Resource<EObject>(uri, source.file, this.#owner);
    const replaced = this.#resources.get(uri);
    this.#resources.set(uri, resource);
    try {
      readInto(resource, source, this.#surroundings(uri), lenient);
    } catch (problem) {
      if (replaced) this.#resources.set(uri, replaced);
      else this.close(resource);
      throw problem;
    }
    attachBodies(resource.roots);
    // Complete OCL files may give the model's features their bodies.
    if (this.options.constraints?.length && !resource.roots[0]?.$table.isMeta) this.constraints.for(resource);
    return resource;
  }

  #surroundings(uri: string): Surroundings {
    return {
      findPackage: (namespace, clues) => this.#packages.find(namespace, uri, clues),
      knownPackages: (wanted) => this.#packages.known(uri, wanted),
      importMetamodel: (reference) => this.links.destination(reference, uri)?.resource ?? undefined,
      readSource: (reference, base) => {
        const file = this.#packages.mapper.fileFor(reference, base);
        return file === undefined ? undefined : { uri: file, source: this.locator.readSource(file) };
      },
    };
  }

  async #save(resource: Resource<EObject>, path: string | undefined, options: SaveOptions): Promise<void> {
    const uri = path === undefined ? resource.uri : this.locator.uriOf(path);
    if (uri === resource.uri) checkOverwritable(resource, this.locator, path !== undefined);
    await this.host.write([outputFile(resource, uri, options), ...companionFiles(resource, uri, options)]);
    // What was read from that file, or found by searching, may no longer hold.
    if (uri !== resource.uri) this.#resources.delete(uri);
    this.#packages.forgetSearches();
    this.links.forgetFailures(this.resources);
  }
}

/** For a package of generated code, all that were generated with it. */
function generatedWith(ePackage: EPackage): EPackage[] | undefined {
  const resource = resourceOf(ePackage);
  const family = resource?.isShared ? resource.owner?.resources : undefined;
  return family && allPackages(family.flatMap(({ roots }) => roots));
}

function typed<Root extends EObject>(resource: Resource<EObject>, root: EClass<Root> | undefined): Resource<Root> {
  const stranger = root && resource.roots.find((object) => !object.$table.conformsTo(root));
  if (!stranger) return resource as Resource<Root>;
  const at = positionOf(stranger);
  refuseOtherCopy(stranger.$table, root, at);
  throw inputError("wrong-class", `The root is ${describeObject(stranger)}, not a ${quote(root.name)}.`, at);
}
