import { type Diagnostic, diagnosticsOf, inputError, usageError } from "../diagnostics/index.js";
import type { Workspace } from "../workspace/index.js";
import { placeOf } from "./atl/index.js";
import { AtlTransformation } from "./atl-transformation.js";
import { isCodeFile, locateTransformation } from "./files.js";
import type { Setup, Transformation } from "./transformation.js";
import { Rules } from "./typescript/rules.js";

/** What lies beside ATL files in Eclipse projects, and what to name instead. */
const OTHER_KINDS: readonly [extension: RegExp, what: string, hint: string][] = [
  [/\.(?:asm|emftvm)$/, "compiled ATL", "Name the .atl file: mdd needs no compiled one."],
  [/\.launch$/, "a launch configuration", "Only the command reads those. Name the .atl file."],
  [/\.(?:ecore|emf|xsd)$/, "a metamodel", "Name the .atl file with --with, or the metamodel to end at with --to."],
  [/\.(?:xmi|xml|json)$/, "a model", "The model comes first: mdd transform MODEL --with FILE.atl."],
  [/\.(?:qvt[orc]?|etl|eol|henshin)$/, "in a language that mdd does not run", "Write the rules in ATL or TypeScript."],
];

function refuseOtherKinds({ host }: Workspace, uri: string): void {
  const [, what, hint] = OTHER_KINDS.find(([extension]) => extension.test(uri)) ?? [];
  if (what) throw usageError("not-runnable", `This file is ${what}.`, hint, { file: host.toPath(uri) });
}

/** @internal Reads a file of ATL, or runs one of TypeScript to get its rules. */
export async function openTransformation(
  workspace: Workspace,
  given: string | Rules,
  setup: Setup,
): Promise<Transformation> {
  if (typeof given !== "string" && !(given instanceof Rules))
    throw usageError("wrong-call", "'with' takes the name of a file, or what defineRules gives.");
  const found = typeof given === "string" ? locateTransformation(workspace, given) : given;
  if (typeof found === "string" && !isCodeFile(found)) {
    refuseOtherKinds(workspace, found);
    const transformation = new AtlTransformation(workspace, found, setup);
    const { main } = transformation.program;
    if (main.kind !== "library") return transformation;
    throw inputError(
      "not-runnable",
      "A library cannot be run.",
      placeOf(main),
      "Run the module or the query that uses it.",
    );
  }
  const { RulesTransformation } = await import("./typescript/transformation.js");
  return typeof found === "string"
    ? RulesTransformation.open(workspace, found, setup)
    : new RulesTransformation(workspace, found, setup);
}

/** @internal What is wrong with a file of ATL, as far as that can be told without an input. */
export async function checkAtlFile(workspace: Workspace, path: string, setup: Setup): Promise<readonly Diagnostic[]> {
  try {
    return await new AtlTransformation(workspace, locateTransformation(workspace, path), setup).check();
  } catch (problem) {
    return diagnosticsOf(problem);
  }
}
