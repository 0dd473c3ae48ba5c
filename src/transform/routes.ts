// Finding the transformations that lead from one metamodel to another.
import {
  type Diagnostic,
  didYouMean,
  error,
  inputError,
  MddError,
  quote,
  quoteList,
  warning,
} from "../diagnostics/index.js";
import type { EObject, Resource } from "../ecore/index.js";
import { extensionOf, fileNameOf, stemOf } from "../formats/index.js";
import type { Workspace } from "../workspace/index.js";
import { type MetamodelName, skimEnds } from "./atl/index.js";
import { isCodeFile, locateTransformation, scatteredAtlFiles, transformationFiles } from "./files.js";
import {
  findMetamodel,
  isMetamodelFile,
  isSameName,
  metamodelFiles,
  namesOfMetamodel,
  packagesOfModel,
} from "./metamodels.js";
import { openTransformation } from "./open.js";
import type { Setup, Transformation } from "./transformation.js";

const MOST_ROUTES = 1000;
const MOST_LISTED = 8;
const MOST_STEPS_LISTED = 30;

/** All that one metamodel is called, the name to show first. */
type Names = readonly string[];

/** A transformation with one input and one output. */
export interface Step<End = Names> {
  readonly uri: string;
  readonly from: End;
  readonly to: End;
  open(setup: Setup): Promise<Transformation>;
}

type Route = readonly Step[];

function isSame(a: Names, b: Names): boolean {
  return a.some((name) => b.some((other) => isSameName(name, other)));
}

function spelt({ name, nsURI, path }: MetamodelName): Names {
  return [name, nsURI, path && stemOf(path)].filter((known) => known !== undefined);
}

/** All the shortest routes to each metamodel that can be reached, the shortest first. */
function routesFrom(start: Names, steps: readonly Step[]): Route[] {
  const routes: Route[] = [];
  let unused = steps;
  for (let latest: Route[] = [[]]; latest.length > 0; routes.push(...latest)) {
    latest = latest
      .flatMap((route) =>
        unused.filter(({ from }) => isSame(from, route.at(-1)?.to ?? start)).map((step) => [...route, step]),
      )
      .slice(0, MOST_ROUTES);
    const used = new Set(latest.flat());
    unused = unused.filter((step) => !used.has(step));
  }
  return routes;
}

/** An ATL file is only skimmed. One in TypeScript must be run, which is done only if it seems to define rules. */
async function stepIn(workspace: Workspace, uri: string): Promise<Step<MetamodelName> | undefined> {
  if (extensionOf(uri) === ".atl") {
    const ends = skimEnds(workspace.locator.peek(uri));
    return ends && { uri, ...ends, open: (setup) => openTransformation(workspace, uri, setup) };
  }
  if (!isCodeFile(uri) || !workspace.locator.peek(uri).includes("defineRules")) return undefined;
  const { importRules, RulesTransformation } = await import("./typescript/transformation.js");
  const rules = await importRules(workspace, uri);
  if (!rules) return undefined;
  const open = async (setup: Setup) => new RulesTransformation(workspace, rules, setup, uri);
  const opened = await open({});
  return { uri, from: opened.metamodelName("from"), to: opened.metamodelName("to"), open };
}

/** A file that does not load matters only if no route is found without it. Its problems go to `broken`. */
async function stepsIn(
  workspace: Workspace,
  uris: readonly string[],
  broken: Map<string, readonly Diagnostic[]>,
): Promise<Step<MetamodelName>[]> {
  const steps: Step<MetamodelName>[] = [];
  for (const uri of uris) {
    try {
      const step = await stepIn(workspace, uri);
      if (step) steps.push(step);
    } catch (problem) {
      if (!(problem instanceof MddError)) throw problem;
      broken.set(uri, problem.diagnostics);
    }
  }
  return steps;
}

/** Such a file might have given a route that wins. */
function warnOfBroken({ options }: Workspace, broken: ReadonlyMap<string, readonly Diagnostic[]>): void {
  for (const [uri, [cause]] of broken) {
    const message = `${quote(fileNameOf(uri))} does not load, and was left out of the search: ${cause?.message}`;
    options.onNote?.(warning("broken-transformation", message, cause?.at, cause?.hint));
  }
}

/** Of the routes to one metamodel the shortest, and of those the one with most files of the project's own. */
function choose({ host }: Workspace, routes: readonly Route[], goal: string): Route {
  const own = (route: Route): number =>
    route.filter(({ uri }) => uri.startsWith(`${host.folder}transformations/`)).length;
  const order = (a: Route, b: Route): number => a.length - b.length || own(b) - own(a);
  const best = routes.toSorted(order).filter((route, _, [first = route]) => order(route, first) === 0);
  if (best.length === 1) return best[0] as Route;
  const details = best.slice(0, MOST_LISTED).map((route) => route.map(({ uri }) => host.toPath(uri)).join(", then "));
  const hint =
    "Name the file with --with, one step at a time, or keep only the one that you mean in ./transformations.";
  const problem = error(
    "ambiguous-route",
    `${best.length} routes lead to ${quote(goal)}, and none is shorter.`,
    undefined,
    hint,
  );
  throw new MddError([{ ...problem, details }], "usage");
}

function noRoute(
  workspace: Workspace,
  model: Resource<EObject>,
  start: Names,
  goal: Names,
  steps: readonly Step[],
): MddError {
  const [[own = ""], [wanted = ""]] = [start, goal];
  const reachable = [...new Set(routesFrom(start, steps).map((route) => route.at(-1)?.to[0]?.toLowerCase() ?? ""))];
  const known = [
    ...steps.flatMap(({ from, to }) => [...from, ...to]),
    ...metamodelFiles(workspace, model.uri).map(stemOf),
  ];
  const message = isSame(known, goal)
    ? `No transformation leads from ${quote(own)} to ${quote(wanted)}.`
    : `There is no metamodel ${quote(wanted)}.`;
  const choices =
    reachable.length > 0
      ? `This model can be transformed to ${quoteList(reachable)}.`
      : `Put a transformation from ${quote(own)} into ./transformations, or name one with --with.`;
  const hint = [didYouMean(wanted, reachable), choices].filter(Boolean).join(" ");
  const lines = steps.map(({ uri, from, to }) => `${fileNameOf(uri)} leads from ${from[0]} to ${to[0]}`);
  const rest = lines.splice(MOST_STEPS_LISTED).length;
  const details = rest > 0 ? [...lines, `… and ${rest} more`] : lines;
  return new MddError([{ ...error("no-route", message, undefined, hint), details }], "usage");
}

/** The transformations that lead to `goal`. There are none if the model is of that metamodel already. */
export async function findRoute(
  workspace: Workspace,
  model: Resource<EObject>,
  goal: string,
  setup: Setup,
): Promise<Route> {
  const packages = packagesOfModel(model);
  if (!packages)
    throw inputError("empty-model", "The model is empty, so its metamodel is not known.", { file: model.name });
  const start = namesOfMetamodel(workspace, packages);
  const wanted = [goal, ...(isMetamodelFile(goal) ? [stemOf(goal)] : [])];
  const layers = (setup.superimpose ?? []).map((path) => locateTransformation(workspace, path));
  const resolved = async (end: MetamodelName, uri: string): Promise<Names> => {
    try {
      const metamodel = await findMetamodel(workspace, end, uri);
      return [...spelt(end), ...(metamodel ? namesOfMetamodel(workspace, metamodel) : [])];
    } catch (problem) {
      // Any project under the working folder may have a broken metamodel, which is none of this run's business.
      if (problem instanceof MddError && !transformationFiles(workspace).includes(uri)) return spelt(end);
      throw problem;
    }
  };
  const found: Step<MetamodelName>[] = [];
  const broken = new Map<string, readonly Diagnostic[]>();
  let steps: Step[] = [];
  for (const filesOf of [transformationFiles, scatteredAtlFiles]) {
    const uris = filesOf(workspace).filter((uri) => !layers.includes(uri));
    found.push(...(await stepsIn(workspace, uris, broken)));
    // Names alone nearly always show the way, which spares opening the metamodels.
    for (const name of [async (end: MetamodelName) => spelt(end), resolved]) {
      steps = [];
      for (const step of found)
        steps.push({ ...step, from: await name(step.from, step.uri), to: await name(step.to, step.uri) });
      const routes = routesFrom(start, steps).filter((route) => isSame(route.at(-1)?.to ?? [], wanted));
      const isThere = isSame(start, wanted) && routes[0]?.length !== 1;
      if (!isThere && routes.length === 0) continue;
      warnOfBroken(workspace, broken);
      return isThere ? [] : choose(workspace, routes, goal);
    }
  }
  const failure = noRoute(workspace, model, start, wanted, steps);
  throw broken.size > 0 ? new MddError([...[...broken.values()].flat(), ...failure.diagnostics]) : failure;
}
