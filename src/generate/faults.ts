// Puts a template's JavaScript faults into the terms of the model.
import { type Diagnostic, didYouMean, error, type Position, quote, sentenceOf } from "../diagnostics/index.js";
import { classesOf, EObject, type EPackage } from "../ecore/index.js";
import { lastStepOf } from "./tags.js";

export const IMPORT_HINT = "Import it in helpers.mjs. The template sees whatever that exports.";

const BUILT_INS = [Array.prototype, String.prototype, EObject.prototype, Object, JSON, Math];

/** Whether JavaScript makes more of it than `undefined`, a function's code, or `[object Object]`. */
export function isPrintable(value: unknown): boolean {
  if (Array.isArray(value)) return value.every(isPrintable);
  if (typeof value !== "object" || value === null) return value !== undefined && typeof value !== "function";
  return typeof value.toString === "function" && value.toString !== Object.prototype.toString;
}

/** For a value that cannot be printed. `owner` is what the last step of a plain navigation was taken from. */
export function unprintable(
  expression: string,
  value: unknown,
  owner: unknown,
  at: Position,
  metamodel: readonly EPackage[],
): Diagnostic {
  if (typeof value === "function")
    return error("template-value", `${quote(expression)} is a function.`, at, "Call it, with ( ).");
  if (value instanceof Promise)
    return error("template-value", `${quote(expression)} is a promise.`, at, "A helper cannot be async.");
  if (Array.isArray(value))
    return error("template-value", `${quote(expression)} is a list with an item that has no text.`, at);
  if (value !== undefined) {
    const hint = "Print one of its properties, or use JSON.stringify.";
    return error("template-value", `${quote(expression)} is an object that has no text.`, at, hint);
  }
  const step = lastStepOf(expression);
  if (step === undefined || owner === null || owner === undefined) {
    const hint = mistypedFeature(expression, metamodel) ?? "To print nothing, give null or ''.";
    return error("template-value", `${quote(expression)} is undefined.`, at, hint);
  }
  if (owner instanceof EObject) {
    const { name, slots } = owner.$table;
    const features = slots.map((slot) => slot.name);
    return error(
      "template-value",
      `Class ${quote(name)} has no feature ${quote(step)}.`,
      at,
      didYouMean(step, features),
    );
  }
  const hint = Array.isArray(owner)
    ? `It is read from a list. Loop over that, or use .map((item) => item.${step}).`
    : didYouMean(step, Object.keys(owner));
  return error("template-value", `${quote(expression)} is undefined.`, at, hint);
}

/** A suggestion for the first `.name` in a line of code that neither the metamodel nor JavaScript knows. */
function mistypedFeature(line: string, metamodel: readonly EPackage[]): string | undefined {
  const features = new Set(classesOf(metamodel).flatMap((type) => type.eAllStructuralFeatures.map(({ name }) => name)));
  return Array.from(line.matchAll(/\.([A-Za-z_$][\w$]*)/g), ([, name = ""]) => name)
    .filter((name) => !features.has(name) && !BUILT_INS.some((holder) => name in holder))
    .map((name) => didYouMean(name, features))
    .find(Boolean);
}

/** For whatever a template's code threw. `locals` are the names that it could use. */
export function thrownFault(
  problem: unknown,
  at: Position,
  locals: readonly string[],
  metamodel: readonly EPackage[],
): Diagnostic {
  const message = sentenceOf(problem);
  const unknownName = problem instanceof ReferenceError ? /^(\S+) is not defined/.exec(message)?.[1] : undefined;
  const fault = (hint: string | undefined): Diagnostic => error("template-fault", message, at, hint);
  if (unknownName === "require") return fault(IMPORT_HINT);
  if (!(problem instanceof TypeError)) return fault(unknownName && didYouMean(unknownName, locals));
  if (message.includes("properties of null")) return fault("A feature that is not set is null. Read past it with ?.");
  return fault(mistypedFeature(at.excerpt?.text ?? "", metamodel));
}
