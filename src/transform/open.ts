import { usageError } from "../diagnostics/index.js";
import type { Workspace } from "../workspace/index.js";
import { AtlTransformation } from "./atl-transformation.js";
import { isCodeFile, locateTransformation } from "./files.js";
import type { Setting, Transformation } from "./transformation.js";
import { Rules } from "./typescript/rules.js";

/** @internal Reads a file of ATL, or runs one of TypeScript to get its rules. */
export async function openTransformation(
  workspace: Workspace,
  given: string | Rules,
  setting: Setting,
): Promise<Transformation> {
  if (typeof given !== "string" && !(given instanceof Rules))
    throw usageError("wrong-call", "'with' takes the name of a file, or what defineRules gives.");
  const found = typeof given === "string" ? locateTransformation(workspace, given) : given;
  if (typeof found === "string" && !isCodeFile(found)) return new AtlTransformation(workspace, found, setting);
  const { RulesTransformation } = await import("./typescript/transformation.js");
  return typeof found === "string"
    ? RulesTransformation.open(workspace, found, setting)
    : new RulesTransformation(workspace, found, setting);
}
