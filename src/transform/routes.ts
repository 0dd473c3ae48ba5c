// Finding the transformations that lead from one metamodel to another.
import { didYouMean, inputError, quote, quoteList, usageError } from "../diagnostics/index.js";
import type { EObject, Resource } from "../ecore/index.js";
import { extensionOf } from "../formats/index.js";
import type { Workspace } from "../workspace/index.js";
import { type MetamodelName, skimEnds } from "./atl/index.js";
import { findMetamodel, isSameName, metamodelFiles, namesOfMetamodel, packagesOfModel, stemOf } from "./metamodels.js";

/** All that one metamodel is called, the name to show first. */
type Names = readonly string[];

interface Step {
  readonly uri: string;
  readonly from: Names;
  readonly to: Names;
}

function isSame(a: Names, b: Names): boolean {
  return a.some((name) => b.some((other) => isSameName(name, other)));
}

function spelt({ name, nsURI, path }: MetamodelName): Names {
  return [name, nsURI, path && stemOf(path)].filter((known) => known !== undefined);
}

/** The shortest route to each metamodel that can be reached. Of two as short, the one with earlier steps. */
function routesFrom(start: Names, steps: readonly Step[]): Step[][] {
  const routes: Step[][] = [[]];
  const unused = new Set(steps);
  for (const route of routes) {
    for (const step of unused) {
      if (!isSame(step.from, route.at(-1)?.to ?? start)) continue;
      unused.delete(step);
      routes.push([...route, step]);
    }
  }
  return routes.slice(1);
}

async function stepsIn(
  workspace: Workspace,
  name: (end: MetamodelName, uri: string) => Promise<Names>,
): Promise<Step[]> {
  const { locator } = workspace;
  const steps: Step[] = [];
  for (const uri of locator.library("transformations").flatMap((folder) => locator.filesIn(folder))) {
    const ends = extensionOf(uri) === ".atl" ? skimEnds(locator.peek(uri)) : undefined;
    if (ends) steps.push({ uri, from: await name(ends.from, uri), to: await name(ends.to, uri) });
  }
  return steps;
}

/** The files of the transformations that lead to `goal`. There are none if the model is of that metamodel already. */
export async function findRoute(workspace: Workspace, model: Resource<EObject>, goal: string): Promise<string[]> {
  const packages = packagesOfModel(model);
  if (!packages)
    throw inputError("empty-model", "The model is empty, so its metamodel is not known.", { file: model.name });
  const start = namesOfMetamodel(workspace, packages);
  const resolved = async (end: MetamodelName, uri: string): Promise<Names> => {
    const found = await findMetamodel(workspace, end, uri);
    return [...spelt(end), ...(found ? namesOfMetamodel(workspace, found) : [])];
  };
  const wanted = [goal, ...(/\.(ecore|emf|xsd)$/i.test(goal) ? [stemOf(goal)] : [])];
  let steps: Step[] = [];
  // Names alone nearly always show the way, which spares opening the metamodels.
  for (const name of [async (end: MetamodelName) => spelt(end), resolved]) {
    steps = await stepsIn(workspace, name);
    const route = routesFrom(start, steps).find((some) => isSame(some.at(-1)?.to ?? [], wanted));
    if (isSame(start, wanted) && route?.length !== 1) return [];
    if (route) return route.map(({ uri }) => uri);
  }
  const reachable = [...new Set(routesFrom(start, steps).map((route) => route.at(-1)?.to[0]?.toLowerCase() ?? ""))];
  const known = [
    ...steps.flatMap(({ from, to }) => [...from, ...to]),
    ...metamodelFiles(workspace, model.uri).map(stemOf),
  ];
  const message = isSame(known, wanted)
    ? `No transformation leads from ${quote(start[0] ?? "")} to ${quote(goal)}.`
    : `There is no metamodel ${quote(goal)}.`;
  const choices =
    reachable.length > 0
      ? `This model can be transformed to ${quoteList(reachable)}.`
      : `Put a transformation from ${quote(start[0] ?? "")} into ./transformations, or name one with --with.`;
  throw usageError("no-route", message, [didYouMean(goal, reachable), choices].filter(Boolean).join(" "));
}
