import type { Operations } from "../../../ocl/index.js";
import type { Context } from "../context.js";
import { collectionOperations } from "./collections.js";
import { modelOperations } from "./models.js";
import { numberOperations } from "./numbers.js";
import { resolutionOperations } from "./resolution.js";
import { stringOperations } from "./strings.js";
import { textOperations } from "./text.js";

/** The operations that ATL adds to OCL's, or defines otherwise. */
export function atlLibrary(context: Context): Operations[] {
  const { machine } = context.program;
  return [
    numberOperations(machine),
    stringOperations(machine),
    collectionOperations(machine),
    modelOperations(context),
    resolutionOperations(context),
    textOperations(context),
  ];
}
