// Reads a UML file that applies the profile. Tools put much more into it than a game needs.
import {
  byPosition,
  count,
  type Diagnostic,
  error,
  isError,
  note,
  quote,
  type SourceText,
} from "../../diagnostics/index.js";
import { contentsOf, describeObject, type EObject, type EPackage, positionOf, read } from "../../ecore/index.js";
import { formatNamed, type ReadContext } from "../../formats/index.js";
import { LEFT_OUT } from "../../workspace/index.js";
import { isBase, PROFILE_NAMESPACE, profilePackage, umlSubset } from "./profile.js";

/** Eclipse UML2 and the OMG each have a namespace for every version. */
const ANY_UML = /^https?:\/\/(www\.eclipse\.org\/uml2\/[\d.]+\/UML|(www|schema)\.omg\.org\/spec\/UML\/[\d.]+)$/;
/** What content outside the subset leads to. */
const UNKNOWN_PARTS = ["unknown-class", "unknown-namespace", "unknown-feature", "broken-link"];
const MOST_LISTED = 20;

export const isApplication = (object: EObject): boolean => object.$table.eClass.ePackage?.nsURI === PROFILE_NAMESPACE;

function valueNamed(object: EObject, name: string): unknown {
  const slot = object.$table.slotNamed(name);
  return slot && read(object, slot);
}

function baseOf(application: EObject): EObject | null {
  const slot = application.$table.slots.find(isBase);
  return slot ? (read(application, slot) as EObject | null) : null;
}

/** The outermost UML elements that were read, but of which the game gets nothing. */
function unusedIn(roots: readonly EObject[]): EObject[] {
  const bases = new Set<unknown>(roots.filter(isApplication).map(baseOf));
  const used = new Set<unknown>();
  for (const base of bases as Set<EObject | null>) {
    for (let above = base; above && !used.has(above); above = above.$container) used.add(above);
    for (const child of base ? contentsOf(base) : []) {
      if (child.$table.name === "Comment") used.add(child);
      if (bases.has(valueNamed(child, "type"))) used.add(child).add(valueNamed(child, "association"));
    }
  }
  const containers = [...used].filter(
    (some): some is EObject => !!some && (some as EObject).$table.name !== "Association",
  );
  return [...roots.filter((root) => !isApplication(root)), ...containers.flatMap(contentsOf)].filter(
    (object) => !used.has(object) && object.$table.name !== "ProfileApplication",
  );
}

/** `Activity 'Setup'` or `visibility`, from the text at a place. */
function describeAt(text: string, offset: number): string {
  const tag = /^<([^\s/>]+)[^>]*/.exec(text.slice(offset, offset + 2000));
  if (!tag) return /^[^\s=]*/.exec(text.slice(offset, offset + 100))?.[0] ?? "";
  const [type = tag[1] ?? "", name] = [/\s\w+:type="([^"]*)"/, /\sname="([^"]*)"/].map(
    (pattern) => pattern.exec(tag[0])?.[1],
  );
  return `${type.replace(/^uml:/, "")}${name === undefined ? "" : ` ${quote(name)}`}`;
}

function listOf(ignored: readonly Diagnostic[]): string[] {
  const lines = ignored.toSorted(byPosition).map(({ at, message }) => `line ${at?.line}: ${message}`);
  return lines.length > MOST_LISTED
    ? [...lines.slice(0, MOST_LISTED), `… and ${lines.length - MOST_LISTED} more`]
    : lines;
}

export function readUml(source: SourceText, context: ReadContext, registered: readonly EPackage[]): void {
  const { resource } = context;
  const problems: Diagnostic[] = [];
  let usesSubset = false;
  formatNamed("xml").read(source, {
    ...context,
    report: (problem) => problems.push(problem),
    findPackage(namespace, clues) {
      if (namespace === PROFILE_NAMESPACE) return profilePackage();
      const isOurs = ANY_UML.test(namespace) && !registered.some(({ nsURI }) => nsURI === namespace);
      usesSubset ||= isOurs;
      if (isOurs) return umlSubset();
      // Another profile would be read against the subset, and fail.
      return clues?.location?.includes(".uml#") && registered.length === 0
        ? undefined
        : context.findPackage(namespace, clues);
    },
  });
  if (usesSubset) resource.layout = undefined;

  const skipped: Diagnostic[] = [];
  for (const problem of problems) {
    const offset = problem.at ? source.offsetOf(problem.at) : 0;
    const root = resource.roots.findLast(({ $offset }) => $offset <= offset);
    // A tagged value is part of the game, so a mistake in one is not passed over.
    const isForeign =
      root && isApplication(root) ? problem.code === "unknown-namespace" : UNKNOWN_PARTS.includes(problem.code);
    const what = describeAt(source.text, offset);
    if (!usesSubset || !isError(problem) || !isForeign) context.report(problem);
    else if (!/^ProfileApplication|^profileApplication/.test(what)) skipped.push({ ...problem, message: what });
  }
  if (!resource.roots.some((root) => root.$table.name === "BGEngine") && usesSubset) {
    const hint = "Apply that stereotype to the component that stands for the game.";
    context.report(error("no-engine", "No component is a «BGEngine».", { file: source.file }, hint));
  }
  const unused = unusedIn(resource.roots).map((object) => note("", describeObject(object), positionOf(object)));
  const ignored = [...skipped, ...unused];
  if (ignored.length === 0) return;
  const message = `Ignored for the game: ${count(ignored.length, "part")} of the UML model.`;
  const hint = skipped.length > 0 ? "To read and save all of UML, pass Eclipse UML2's UML.ecore with -m." : undefined;
  context.report({
    ...note(skipped.length > 0 ? LEFT_OUT : "unused-uml", message, { file: source.file }, hint),
    details: listOf(ignored),
  });
}
