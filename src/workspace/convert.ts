import type { Resource, SaveOptions } from "../ecore/index.js";
import type { Workspace } from "./workspace.js";

/** How `convert` reads and writes. */
export interface ConvertOptions extends SaveOptions {
  /** Loads what can be loaded, and lists the rest in the model's `diagnostics`. */
  readonly lenient?: boolean | undefined;
}

/** Saves a model in the format of `output`'s extension. Gives the model, whose `diagnostics` hold any warnings. */
export async function convert(
  workspace: Workspace,
  input: string,
  output: string,
  options: ConvertOptions = {},
): Promise<Resource> {
  const model = await workspace.load(input, { lenient: options.lenient });
  await model.save(output, options);
  return model;
}
