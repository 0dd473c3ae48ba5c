import { formatPosition, isError, MddError, quote } from "../diagnostics/index.js";
import {
  type EObject,
  type EPackage,
  FragmentResolver,
  findBuiltIn,
  isA,
  type Link,
  type Resource,
  resourceOf,
} from "../ecore/index.js";
import { hasScheme, splitFragment } from "../formats/index.js";
import type { PackageFinder } from "./package-finder.js";

/** What a location in a link stands for. `ePackage` is set where it is a namespace. */
interface Destination {
  readonly resource: Resource<EObject> | null;
  readonly ePackage?: EPackage;
}

/** Follows links from one file into another. */
export class LinkResolver {
  readonly #destinations = new WeakMap<Resource<EObject>, Map<string, Destination | MddError>>();

  constructor(
    readonly packages: PackageFinder,
    /** Gives a file that is open, or that exists only in memory. */
    readonly opened: (reference: string, base: string) => Resource<EObject> | undefined,
  ) {}

  /** Undefined where there is no such file or namespace. The errors of a broken file are thrown. */
  destination(location: string, base: string): Destination | undefined {
    const { packages } = this;
    const byNamespace = (ePackage: EPackage | undefined): Destination | undefined =>
      ePackage && { resource: resourceOf(ePackage), ePackage };
    const builtIn = byNamespace(findBuiltIn(location));
    if (builtIn) return builtIn;
    const open = this.opened(location, base);
    if (open) return { resource: open };
    const file = packages.mapper.fileFor(location, base);
    if (file !== undefined) return { resource: packages.openMetamodel(file) };
    return byNamespace(packages.find(location, base));
  }

  /** The packages that an import names, by their file, namespace or name. */
  packagesAt(reference: string, base: string): EPackage[] {
    const found = this.destination(splitFragment(reference).location, base);
    return found?.ePackage ? [found.ePackage] : (found?.resource?.roots.filter((root) => isA(root, "EPackage")) ?? []);
  }

  #destinationOf({ written, from }: Link): Destination | MddError | undefined {
    const { location } = splitFragment(written);
    if (location === "") return { resource: from };
    const known = this.#destinations.get(from) ?? new Map<string, Destination | MddError>();
    this.#destinations.set(from, known);
    let found = known.get(location);
    try {
      found ??= this.destination(location, from.uri) ?? { resource: null };
    } catch (problem) {
      if (!(problem instanceof MddError)) throw problem;
      found = problem;
    }
    known.set(location, found);
    return found;
  }

  /** Lets links that led nowhere try again, after a file or a metamodel has been added. */
  forgetFailures(resources: readonly Resource<EObject>[]): void {
    for (const resource of resources) this.#destinations.delete(resource);
  }

  resolve(link: Link): EObject | undefined {
    const destination = this.#destinationOf(link);
    if (!destination || destination instanceof MddError) return undefined;
    const { resource, ePackage } = destination;
    const { location, fragment } = splitFragment(link.written);
    const inPackage =
      ePackage && ePackage !== resource?.roots[0] ? new FragmentResolver([ePackage]).resolve(fragment) : undefined;
    const target = inPackage ?? resource?.find(fragment || "/");
    if (target && resource) link.from.linkSpellings.set(resource, location);
    return target;
  }

  /** Why a link leads nowhere, and what to try. */
  explain(link: Link): { reason: string; hint?: string } {
    const destination = this.#destinationOf(link);
    const { location, fragment } = splitFragment(link.written);
    if (destination instanceof MddError) {
      const { at, message } = destination.diagnostics.find(isError) ?? { message: "" };
      return {
        reason: `${quote(location)} cannot be loaded`,
        hint: `${at ? `${formatPosition(at)}: ` : ""}${message}`,
      };
    }
    if (destination?.resource)
      return { reason: `${quote(destination.resource.name)} has nothing at ${quote(fragment)}` };
    const hint = hasScheme(location)
      ? "Name its metamodel with -m, or say where it lies with --map PREFIX=DIR."
      : undefined;
    return { reason: `${quote(location)} was not found`, hint };
  }
}
