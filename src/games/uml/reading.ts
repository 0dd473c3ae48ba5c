// Reads a UML file that applies the profile. Tools put much more into it than a game needs.
import { count, type Diagnostic, error, note, quote, type SourceText } from "../../diagnostics/index.js";
import {
  type AnyClass,
  allContents,
  contentsOf,
  describeObject,
  type EObject,
  type EPackage,
  findBuiltIn,
  positionOf,
  readStored,
  tableOf,
} from "../../ecore/index.js";
import { formatNamed, type ReadContext } from "../../formats/index.js";
import { LEFT_OUT } from "../../workspace/index.js";
import { BoardGame } from "../generated/board-game.js";
import { STEREOTYPES } from "../stereotypes.js";
import { isBase, isProfileNamespace, PROFILE_NAMESPACE, profilePackage, umlSubset } from "./profile.js";
import { PROFILE_FILE } from "./profile-file.js";

/** Eclipse UML2 and the OMG each have a namespace for every version. */
export const ANY_UML = /^https?:\/\/(www\.eclipse\.org\/uml2\/[\d.]+\/UML|(www|schema)\.omg\.org\/spec\/UML\/[\d.]+)$/;
/** What content outside the subset leads to. */
const OUTSIDE_SUBSET = ["unknown-class", "unknown-namespace", "unknown-feature", "broken-link"];
const PARTS_OF_PROPERTIES = ["type", "lowerValue", "upperValue"];
const MOST_LISTED = 20;
const LONGEST_TAG = 2000;

export const isApplication = (object: EObject): boolean => object.$table.eClass.ePackage?.nsURI === PROFILE_NAMESPACE;

function storedIn(object: EObject, name: string): unknown {
  const slot = object.$table.slotNamed(name);
  return slot && readStored(object, slot);
}

function baseOf(application: EObject): EObject | undefined {
  return (storedIn(application, application.$table.slots.find(isBase)?.name ?? "") as EObject | null) ?? undefined;
}

/** Each part of a game is one element with one stereotype. Any other application would be lost. */
function strayApplications(roots: readonly EObject[]): Diagnostic[] {
  const stereotypes = new Map<EObject, string>();
  return roots.filter(isApplication).flatMap((application) => {
    const { name, slots } = application.$table;
    const base = baseOf(application);
    const earlier = base && stereotypes.get(base);
    if (base) stereotypes.set(base, earlier ?? name);
    if (base && !earlier) return [];
    const message = base
      ? `${describeObject(base)} is already a «${earlier}», so it cannot also be a «${name}».`
      : `This «${name}» is applied to no ${slots.find(isBase)?.name.replace("base_", "")} of this file.`;
    return [error("stray-stereotype", message, positionOf(application))];
  });
}

/** Whether a part of a game with one stereotype can link to, or hold, one with another. */
function canLink(from: string, to: string): boolean {
  const classOf = (stereotype: string): AnyClass => {
    const [name = "GameElement"] = STEREOTYPES.find(([, other]) => other === stereotype) ?? [];
    return BoardGame[name === "Goal" ? "SubGoal" : name];
  };
  return classOf(from).eAllReferences.some(({ eType }) => tableOf(classOf(to)).conformsTo(eType));
}

/** The outermost UML elements that were read, but of which the game gets nothing. */
function unusedIn(roots: readonly EObject[]): EObject[] {
  const stereotypes = new Map<EObject, string>();
  for (const application of roots.filter(isApplication)) {
    const base = baseOf(application);
    if (base) stereotypes.set(base, application.$table.name);
  }
  const containers = new Set<EObject>();
  const used = new Set<unknown>();
  for (const [base, stereotype] of stereotypes) {
    for (let above: EObject | null = base; above && !containers.has(above); above = above.$container)
      containers.add(above);
    for (const child of contentsOf(base)) {
      const target = stereotypes.get(storedIn(child, "type") as EObject);
      if (target && canLink(stereotype, target)) used.add(child).add(storedIn(child, "association"));
      if (child.$table.name === "Comment") used.add(child);
    }
  }
  return [...roots.filter((root) => !isApplication(root)), ...[...containers].flatMap(contentsOf)].filter(
    (object) => !containers.has(object) && !used.has(object) && object.$table.name !== "ProfileApplication",
  );
}

/** `Activity 'Setup'`, or `visibility of Class 'Camel'`. Undefined for what only belongs to a part that is named anyway. */
function describeAt(text: string, offset: number): string | undefined {
  const start = text.lastIndexOf("<", offset);
  const near = text.slice(start, start + LONGEST_TAG);
  const [tag = "", tagName = ""] = /^<([^\s/>]+)[^>]*/.exec(near) ?? [];
  const [type = tagName, name] = [/\s\w+:type="([^"]*)"/, /\sname="([^"]*)"/].map((pattern) => pattern.exec(tag)?.[1]);
  const attribute = /^[\w.-]+(?=\s*=)/.exec(near.slice(offset - start))?.[0];
  if (PARTS_OF_PROPERTIES.includes(attribute ?? tagName)) return undefined;
  return `${attribute ? `${attribute} of ` : ""}${type.replace(/^uml:/, "")}${name === undefined ? "" : ` ${quote(name)}`}`;
}

/** It is written anew whenever the model is saved. */
function isOwnProfileApplication(text: string, offset: number): boolean {
  const [element = ""] =
    /^<profileApplication\b.*?<\/profileApplication>/s.exec(text.slice(offset, offset + LONGEST_TAG)) ?? [];
  return element.includes(`${PROFILE_FILE}#`);
}

function ignoredNote(source: SourceText, skipped: readonly number[], unused: readonly EObject[]): Diagnostic {
  const parts = [
    ...skipped.map((offset) => ({ offset, what: describeAt(source.text, offset) })),
    ...unused.map((object) => ({ offset: object.$offset, what: describeObject(object) })),
  ].filter(({ what }) => what !== undefined);
  const details = parts
    .sort((a, b) => a.offset - b.offset)
    .slice(0, MOST_LISTED)
    .map(({ offset, what }) => `line ${source.positionAt(offset).line}: ${what}`);
  if (parts.length > MOST_LISTED) details.push(`… and ${parts.length - MOST_LISTED} more`);
  const what = parts.length > 0 ? `${count(parts.length, "part")} of the UML model` : "the bounds of properties";
  const [code, hint] =
    skipped.length > 0
      ? [LEFT_OUT, "To read and save all of UML, pass Eclipse UML2's UML.ecore with -m."]
      : ["unused-uml"];
  return { ...note(code, `Ignored for the game: ${what}.`, { file: source.file }, hint), details };
}

/** A link into a library of UML has lost its class with the subset, and would only be reported as broken. */
function dropForeignTypes(roots: readonly EObject[]): void {
  for (const object of allContents(roots.filter((root) => !isApplication(root)))) {
    if ((storedIn(object, "type") as EObject | null)?.$proxy)
      object.$values[object.$table.requireSlot("type").index] = undefined;
  }
}

export function readUml(source: SourceText, context: ReadContext, registered: readonly EPackage[]): void {
  const { resource } = context;
  const problems: Diagnostic[] = [];
  let usesSubset = false;
  formatNamed("xml").read(source, {
    ...context,
    report: (problem) => problems.push(problem),
    findPackage(namespace, clues) {
      if (isProfileNamespace(namespace)) return profilePackage();
      const isSubset = ANY_UML.test(namespace) && !registered.some(({ nsURI }) => nsURI === namespace);
      usesSubset ||= isSubset;
      // Any other profile builds on the whole of UML.
      return isSubset ? umlSubset() : usesSubset ? findBuiltIn(namespace) : context.findPackage(namespace, clues);
    },
  });

  const skipped = usesSubset ? Array.from(source.text.matchAll(/<xmi:Extension\b/g), ({ index }) => index) : [];
  for (const problem of problems) {
    const offset = problem.at ? source.offsetOf(problem.at) : 0;
    const root = resource.roots.findLast(({ $offset }) => $offset <= offset);
    const isOfBase = problem.code === "broken-link" && root && isApplication(root) && !baseOf(root);
    if (isOfBase) continue;
    // A tagged value is part of the game, so a mistake in one is not passed over.
    const codes = root && isApplication(root) ? ["unknown-namespace"] : OUTSIDE_SUBSET;
    if (!usesSubset || !codes.includes(problem.code)) context.report(problem);
    else if (!isOwnProfileApplication(source.text, offset)) skipped.push(offset);
  }
  if (usesSubset) {
    // It speaks of the file's namespaces, which the subset does not have.
    resource.layout = undefined;
    if (skipped.length > 0) dropForeignTypes(resource.roots);
    const hint = "Apply that stereotype to the component that stands for the game.";
    if (!resource.roots.some((root) => root.$table.name === "BGEngine"))
      context.report(error("no-engine", "No component is a «BGEngine».", { file: source.file }, hint));
  }
  const strays = strayApplications(resource.roots);
  for (const stray of strays) context.report(stray);
  const unused = strays.length > 0 ? [] : unusedIn(resource.roots);
  if (skipped.length + unused.length > 0) context.report(ignoredNote(source, skipped, unused));
}
